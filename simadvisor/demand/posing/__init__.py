"""Poses a few copies of one env with coarse rigid-body dynamics, and finds the shapes that come near."""
