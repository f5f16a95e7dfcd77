"""What runs in the Python that has ManiSkill. It imports nothing else of simadvisor, which that Python may lack.

`main.py` answers a request with plain data, of whose envs `../scene.py` makes a scene.
"""
