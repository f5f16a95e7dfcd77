"""Writes a layer over a USD file. It imports `pxr`, so it runs in the child process of `assets.process`."""
