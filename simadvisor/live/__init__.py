"""What runs inside a simulator: it reads the scene that was built, and guards the run. One file a framework or engine.

Nothing here imports a simulator's module that the job has not imported itself.
"""
