"""Isaac Lab 3 tasks that need no asset but this repository's own."""
