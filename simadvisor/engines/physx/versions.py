"""What differs between versions of PhysX."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from simadvisor.scene.model import Scene

MEASURED_VERSION = (5, 9, 0)


@dataclass(frozen=True)
class Version:
    """One version of PhysX. `origin` says how we came by it, such as "Isaac Sim 4.5 is installed"."""

    version: tuple[int, int, int]
    origin: str = ""
    gym_preview: bool = False

    @property
    def name(self) -> str:
        return "Isaac Gym Preview" if self.gym_preview else "PhysX " + ".".join(map(str, self.version))

    @property
    def measured(self) -> bool:
        """Whether the GPU code is public and like that on which the model was measured."""
        return self.version >= (5, 6, 0)

    @property
    def has_env_ids(self) -> bool:
        return self.version >= (5, 5, 0)

    @property
    def has_bounds_bits(self) -> bool:
        return self.version >= (5, 6, 0)

    @property
    def bounds_bits_pair_all(self) -> bool:
        """Whether, with bounds bits, what has no env ID is paired with everything. In runs on 5.11 it was not."""
        return self.has_bounds_bits and self.version < (5, 11, 0)

    @property
    def reads_newton_attributes(self) -> bool:
        """Whether its USD layer falls back on `newton:selfCollisionEnabled`."""
        return self.version >= (5, 9, 0)

    @property
    def has_convex_cores(self) -> bool:
        """Whether cylinders and cones are exact shapes on the GPU."""
        return self.version >= (5, 5, 0)

    @property
    def has_friction_patches(self) -> bool:
        return self.version >= (5, 4, 0)

    @property
    def temp_buffer_grows(self) -> bool:
        return self.version >= (5, 3, 1)

    @property
    def oblong_hulls_on_cpu(self) -> bool:
        return self.version >= (5, 3, 0)

    @property
    def overflow_can_crash(self) -> bool:
        """PhysX 5.12 mends illegal memory accesses when the contact buffers overflow."""
        return self.version < (5, 12, 0)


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
