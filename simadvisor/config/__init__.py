"""Reads and writes any config: YAML, Hydra folders, interpolations and Python objects. It knows no framework."""
