"""Sizes PhysX's GPU buffers before the simulator starts."""
