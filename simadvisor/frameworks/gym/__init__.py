"""Isaac Gym: IsaacGymEnvs and legged_gym, with the buffer settings and the reading of Python source that they share.

`trace.py` follows a task's code without running it, and `actors.py` makes a scene's actors of what that found.
"""
