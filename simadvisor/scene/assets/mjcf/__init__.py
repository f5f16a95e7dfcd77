"""Reads MuJoCo's MJCF."""
