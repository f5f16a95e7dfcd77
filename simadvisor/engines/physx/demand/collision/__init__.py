"""Finds the shapes that come near one another, and what PhysX would output for them."""
