"""Carries out changes to a scene: writes cheaper assets into a new folder, and never touches the originals."""
