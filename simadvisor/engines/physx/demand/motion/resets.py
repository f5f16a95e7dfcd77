"""The poses that a task puts its envs in: as authored before the first reset, and scattered at each reset."""

from __future__ import annotations

import numpy as np

from simadvisor.engines.physx.demand.collision.touches import Contacts
from simadvisor.engines.physx.demand.constants import chosen
from simadvisor.engines.physx.demand.motion.dynamics import Dynamics
from simadvisor.scene.assets.model import Asset


class Resets:
    """Resets the first `typical` copies, each when its task would end its episode."""

    def __init__(self, model: Asset, dynamics: Dynamics, typical: int) -> None:
        rig, self._dynamics, self._typical = dynamics.rig, dynamics, typical
        self._roots, self._positions = dynamics.roots.copy(), dynamics.positions.copy()
        self._authored_shift = np.array([body.authored_shift for body in model.bodies])
        self._root_scatter = np.array([body.scatter for body in model.bodies])
        self._joint_scatter = rig.table(lambda axis: axis.scatter, 0.0)
        self._lowest = np.array([-np.inf if body.lowest is None else body.lowest for body in model.bodies])
        self._fatal = np.array([body.fatal for body in model.bodies])

    def authored(self) -> np.ndarray:
        """Returns the bodies' poses before the first reset."""
        dynamics, roots = self._dynamics, self._roots.copy()
        roots[..., :3, 3] += self._authored_shift
        positions = dynamics.rig.table(lambda axis: axis.position if axis.authored is None else axis.authored, 0.0)
        positions = np.clip(positions, dynamics.lower, dynamics.upper)
        return dynamics.rig.pose(roots, np.broadcast_to(positions, self._positions.shape))[0]

    def scatter(self, rng: np.random.Generator) -> None:
        """Makes the first reset. The first copy stays as it is, since the scene is drawn and described from it."""
        if self._root_scatter.any() or self._joint_scatter.any():
            self._reset(np.arange(1, self._typical), rng)

    def end_episodes(self, contacts: Contacts, rng: np.random.Generator) -> None:
        """`contacts` are those of the step that was just taken."""
        dynamics, bodies = self._dynamics, len(self._fatal)
        ended = np.count_nonzero(dynamics.bodies[..., 2, 3] < self._lowest, axis=1) > 0
        first, second = contacts.first % bodies, contacts.second % bodies
        foreign = dynamics.rig.tree[first] != dynamics.rig.tree[second]
        struck = foreign & (contacts.gap < chosen.STRIKING_GAP) & (self._fatal[first] | self._fatal[second])
        ended[contacts.first[struck] // bodies] = True
        if ended[: self._typical].any():
            self._reset(np.flatnonzero(ended[: self._typical]), rng)

    def _reset(self, copies: np.ndarray, rng: np.random.Generator) -> None:
        dynamics, roots, positions = self._dynamics, self._roots[copies], self._positions[copies]
        roots[..., :3, 3] += self._root_scatter * _spread(rng, (*roots.shape[:2], 3))
        scattered = positions + self._joint_scatter * _spread(rng, positions.shape)
        within = np.clip(scattered, dynamics.lower, dynamics.upper)
        dynamics.restart(copies, roots, np.where(self._joint_scatter > 0, within, positions))


def _spread(rng: np.random.Generator, shape: tuple[int, ...]) -> np.ndarray:
    """Returns even draws from -1 to 1. Each copy gets a part of that range to itself, so a few stand well for many."""
    parts = rng.random(shape).argsort(axis=0, kind="stable")
    return 2 * (parts + rng.random(shape)) / max(shape[0], 1) - 1
