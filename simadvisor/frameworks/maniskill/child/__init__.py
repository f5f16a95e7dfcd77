"""What runs in the Python that has ManiSkill. It imports nothing else of simadvisor, which that Python may lack.

`main.py` takes a request and writes an answer, both as JSON. `scene/sapien.py` makes a scene of the answer's envs.
"""
