"""From a scene's demand to the capacities and env count for a GPU."""
