"""Readers for USD, URDF, MJCF and mesh files. Importing this package imports neither numpy nor pxr."""
