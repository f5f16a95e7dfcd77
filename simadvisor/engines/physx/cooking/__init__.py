"""From the shapes that a file authors to those that PhysX simulates."""
