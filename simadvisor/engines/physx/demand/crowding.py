"""What envs add by overlapping one another, where no env IDs keep them apart."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Sequence

import numpy as np

from simadvisor.engines.physx.constants import budgets, chosen, fitted, tolerances
from simadvisor.engines.physx.cooking.exact import sine_and_cosine
from simadvisor.engines.physx.costs import CONVEX_MANIFOLD
from simadvisor.engines.physx.demand.canonical import CanonicalEnv
from simadvisor.engines.physx.demand.collision.shapes import Posed
from simadvisor.engines.physx.demand.figures import Load, Ring, load, maximum


def rings_between_envs(
    env: CanonicalEnv, poses: Sequence[Posed], typical: int, expected: Load
) -> tuple[tuple[Ring, ...], tuple[Ring, ...]]:
    """Returns what pairs of envs add as they are laid out, and at their worst.

    `poses` starts with the spawn frame, and only the first `typical` copies of each are used.
    """
    layout = env.scene.layout
    if layout.isolation == "env_ids" or env.filters.shared.all():
        return (), ()
    contacts = expected["contacts"] / expected["patches"] if expected["patches"] else fitted.CONTACTS_POLYTOPES
    crowd = _Crowd(env, contacts)
    walks = any(not tree.fixed for tree in env.scene.model.articulations)
    wander, far = (layout.wander, max(layout.wander, chosen.BUSY_WANDER)) if walks else (0.0, 0.0)
    spawn, later = (crowd.collect(frames, poses[0], typical) for frames in (poses[:1], poses[1:] or poses))
    usual = [(spawn, 0.0), (later, 0.0), (later, wander)]  # An untrained policy falls on the spot.
    # All envs start together, so they also sprawl together, and a reset may part them just then.
    moments = [(crowd.collect([frame], poses[0], typical), 0.0) for frame in poses[1:] if walks]
    return crowd.rings(usual), crowd.rings([*usual, *moments, (later, far)])


@dataclass(frozen=True)
class _Boxes:
    """The boxes of some copies, without the shared things."""

    low: np.ndarray  # (copies, boxes, 3)
    high: np.ndarray

    def meet(self, a: np.ndarray, b: np.ndarray, offset: np.ndarray) -> np.ndarray:
        """Returns (samples, boxes, boxes): whether a box of copy `a` overlaps one of copy `b` moved by `offset`."""
        met = np.ones((len(a), self.low.shape[1], self.low.shape[1]), dtype=bool)
        for axis in range(3):
            low, high, moved = self.low[..., axis], self.high[..., axis], offset[:, axis, None]
            met &= low[a, :, None] <= (high[b] + moved + tolerances.TOUCH)[:, None]
            met &= high[a, :, None] >= (low[b] + moved - tolerances.TOUCH)[:, None]
        return met


class _Crowd:
    """Overlays posed copies of the env at the offsets that the layout gives."""

    def __init__(self, env: CanonicalEnv, contacts: float) -> None:
        """`contacts` is the mean number in a patch."""
        filters, top = env.filters, env.top
        self._layout, self._top, self._contacts = env.scene.layout, top, contacts
        _, first, tree = np.unique(filters.tree, return_index=True, return_inverse=True)
        self._leader = first[tree]  # For each shape on a robot, that robot's first shape.
        scatter = np.array([body.scatter for body in env.scene.model.bodies])[filters.tree] * [1, 1, 0]
        self._scattered = (scatter > 0) & filters.link[:, None] & (self._layout.spawn_jitter > 0)
        rng = np.random.default_rng(chosen.SEED)
        shapes, boxes = np.flatnonzero(~filters.shared), np.flatnonzero(~top.shared)
        self._shapes = rng.permutation(shapes)[: budgets.CROWD_SHAPES]
        self._boxes = rng.permutation(boxes)[: budgets.CROWD_SHAPES]

        def pairs(static: np.ndarray, weight: np.ndarray) -> np.ndarray:
            return ~np.outer(static, static) * np.outer(weight, weight)

        def either(flag: np.ndarray) -> np.ndarray:
            return flag[:, None] | flag

        share = len(boxes) / max(len(self._boxes), 1)
        self._box_pairs = pairs(top.group[self._boxes] == -1, top.stands_for[self._boxes] * share)
        self._aggregate_pairs = self._box_pairs * either(top.is_aggregate[self._boxes])
        share = len(shapes) / len(self._shapes)
        self._shape_pairs = pairs(filters.group[self._shapes] == -1, env.shapes.stands_for[self._shapes] * share)
        self._inner_pairs = self._shape_pairs * either(filters.aggregate[self._shapes] >= 0)
        immovable = filters.anchored[self._shapes]
        self._colliding_pairs = self._shape_pairs * ~np.outer(immovable, immovable)

    def rings(self, states: Sequence[tuple[tuple[_Boxes, _Boxes], float]]) -> tuple[Ring, ...]:
        """Returns the most load of a pair of envs by how far apart their cells are. A state is poses and a wander."""
        boxes, wander = [state[0] for state, _ in states], max(drift for _, drift in states)
        span = max(np.ptp(np.concatenate([one.low, one.high], axis=1)[..., :2], axis=(0, 1)).max() for one in boxes)
        reach = (span + 2 * self._layout.spawn_jitter + 2 * wander) / max(self._layout.spacing, tolerances.SMALL)
        rings, inner, outer = [], 0, 0
        while inner <= min(reach, budgets.WIDEST_GRID):
            ring = maximum(*(self._pair(*state, inner, outer, drift) for state, drift in states))
            if any(ring.values()):
                rings.append(Ring(inner, outer, ring))
            inner, outer = outer + 1, max(budgets.RING_GROWTH * outer, 1)
        return tuple(rings)

    def collect(self, frames: Sequence[Posed], spawn: Posed, typical: int) -> tuple[_Boxes, _Boxes]:
        """The layout's jitter is the scatter of a robot's resets, so a scattered robot is put back on its spot."""
        top, shapes = [], []
        for posed in frames:
            place = posed.body_pose[:, :3, 3].reshape(posed.copies, -1, 3)[:, self._leader]
            back = (spawn.body_pose[self._leader, :3, 3] - place) * self._scattered
            corners = np.array([posed.low, posed.high]).reshape(2, *back.shape) + back
            shapes.append(corners[:, :typical, self._shapes])
            top.append((np.array(self._top.boxes(posed)) + back[:, self._top.leader])[:, :typical, self._boxes])
        return _Boxes(*np.concatenate(top, axis=1)), _Boxes(*np.concatenate(shapes, axis=1))

    def _pair(self, top: _Boxes, shapes: _Boxes, inner: int, outer: int, wander: float) -> Load:
        layout, rng = self._layout, np.random.default_rng(outer)
        cells = rng.integers(-outer, outer + 1, (budgets.RING_OFFSETS, 2))
        cells = cells[np.abs(cells).max(axis=1) >= inner]
        count = len(cells)
        jitter = rng.uniform(-1, 1, (2, count, 2)) * layout.spawn_jitter
        heading = np.stack(sine_and_cosine(2 * np.pi * rng.random((2, count))), axis=-1)
        moved = jitter + wander * np.sqrt(rng.random((2, count, 1))) * heading
        offset = np.pad(cells * layout.spacing + moved[0] - moved[1], ((0, 0), (0, 1)))
        a, b = rng.integers(len(top.low), size=(2, count))
        whole = _Boxes(top.low.min(axis=1, keepdims=True), top.high.max(axis=1, keepdims=True))
        met = np.flatnonzero(whole.meet(a, b, offset))
        if not len(met):
            return load()
        sample = met[: max(budgets.RING_MEETINGS, budgets.RING_SHAPE_PAIRS // len(self._shapes) ** 2)]
        boxes, near = (
            one.meet(a[sample], b[sample], offset[sample]).mean(axis=0) * len(met) / count for one in (top, shapes)
        )
        aggregates = float((boxes * self._aggregate_pairs).sum())
        pairs = float((near * self._colliding_pairs).sum()) if layout.isolation == "none" else 0.0
        patches = chosen.TOUCHING_SHARE * pairs
        return load(
            found_lost_pairs=float((boxes * self._box_pairs).sum()),
            total_aggregate_pairs=aggregates,
            found_lost_aggregate_pairs=max(aggregates, float((near * self._inner_pairs).sum())),
            pairs=pairs,
            manifold_bytes=pairs * CONVEX_MANIFOLD,
            patches=patches,
            link_patches=patches if aggregates > 0 else 0.0,
            contacts=patches * self._contacts,
        )
