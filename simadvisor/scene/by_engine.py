"""The parts of a scene that only some versions of PhysX act on."""

from __future__ import annotations

from dataclasses import replace

from simadvisor.physx import Engine
from simadvisor.scene.model import Scene


def as_simulated(scene: Scene, engine: Engine) -> Scene:
    """Returns the scene to estimate: with what this engine honours, and without what makes no difference in it."""
    if not engine.bounds_bits_pair_all:
        scene = replace(scene, layout=replace(scene.layout, env_id_bits=0))
    return scene
