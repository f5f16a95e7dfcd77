"""Runs a scene on real PhysX, through NVIDIA's `ovphysx`. It knows nothing of the estimate."""
