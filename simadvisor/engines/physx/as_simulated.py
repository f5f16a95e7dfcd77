"""The parts of a scene that only some versions of PhysX act on."""

from simadvisor.engines.physx.versions import as_simulated as as_simulated
