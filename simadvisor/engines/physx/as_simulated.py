"""The parts of a scene that only some versions of PhysX act on."""

from __future__ import annotations

from dataclasses import replace

from simadvisor.engines.physx.versions import Version
from simadvisor.scene.model import Scene


def as_simulated(scene: Scene, engine: Version) -> Scene:
    """Returns the scene to estimate: with what this engine honours, and without what makes no difference in it."""
    if engine.reads_newton_attributes:
        trees = tuple(
            replace(tree, self_collision=False) if tree.newton_self_collision is False else tree
            for tree in scene.model.articulations
        )
        scene = replace(scene, model=replace(scene.model, articulations=trees))
    if not engine.bounds_bits_pair_all:
        scene = replace(scene, layout=replace(scene.layout, env_id_bits=0))
    return scene
