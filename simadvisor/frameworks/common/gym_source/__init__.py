"""The scene that an Isaac Gym task builds, read from its Python without running it."""
