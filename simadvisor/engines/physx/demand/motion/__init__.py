"""Moves a few copies of one env through an episode, with coarse rigid-body dynamics."""
