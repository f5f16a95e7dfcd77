"""The physics engines. Each has a folder, and gives the rest what `base.py` asks for."""

from simadvisor.engines.physx import PhysX

ENGINES = (PhysX,)
BUFFERS = {name: buffer for engine in ENGINES for name, buffer in engine.buffers.items()}
