"""Reads a USD stage as omni.physx does. Every module here imports `pxr`: go through `assets.read`."""
