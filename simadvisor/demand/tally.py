"""Counts, frame by frame, what one env puts in each buffer, and finds the peaks."""

from __future__ import annotations

import numpy as np

from simadvisor.demand import constants
from simadvisor.demand.collision.broadphase import TopLevel
from simadvisor.demand.collision.filters import Filters
from simadvisor.demand.collision.shapes import BOX, CAPSULE, HULL, MESH, PLANE, ROUND, SDF, Shapes
from simadvisor.demand.figures import MEASURES, Load
from simadvisor.demand.motion.episode import Frame
from simadvisor.physx import pairs as cost

_MANIFOLD = np.zeros((SDF + 1, SDF + 1))
_MANIFOLD[HULL, : HULL + 1] = _MANIFOLD[PLANE, BOX : HULL + 1] = _MANIFOLD[BOX, CAPSULE] = cost.CONVEX_MANIFOLD
_MANIFOLD[MESH:, : HULL + 1] = _MANIFOLD[MESH:, PLANE] = cost.MESH_MANIFOLD
_MANIFOLD = np.maximum(_MANIFOLD, _MANIFOLD.T)


class _Churn:
    """Counts the pairs found or lost in a step: at spawn, in motion, and in a reset back to the spawn state."""

    def __init__(self, share_of_step: float) -> None:
        self._share = share_of_step
        self._spawn: np.ndarray | None = None
        self._last = np.zeros(0, dtype=int)

    def count(self, keys: np.ndarray, keys_a_copy: int, copies: int) -> np.ndarray:
        def missing(some: np.ndarray, others: np.ndarray) -> np.ndarray:
            return np.bincount(some[~np.isin(some, others, assume_unique=True)] // keys_a_copy, minlength=copies)

        last, self._last = self._last, keys
        if self._spawn is None:
            self._spawn = keys
            return missing(keys, last)
        moving = self._share * np.maximum(missing(keys, last), missing(last, keys))
        return np.maximum(moving, missing(keys, self._spawn))  # What a reset finds is never more than at spawn.


class Tally:
    """`series` is (frames, measures, copies)."""

    def __init__(self, shapes: Shapes, filters: Filters, top: TopLevel, share_of_step: float) -> None:
        """`share_of_step` is the engine's time step over the time between frames."""
        self._shapes, self._filters, self._top = shapes, filters, top
        self._churns = [_Churn(min(share_of_step, 1.0)) for _ in range(2)]
        self._series: list[np.ndarray] = []
        self._parts: list[np.ndarray] = []
        self.kinds_met = np.zeros((SDF + 1, SDF + 1), dtype=bool)
        # With bounds bits, each shape of an aggregate is paired with each shared shape from the first step on.
        self._boundless = top.boundless[top.box_of]
        real = ~filters.marker & ~filters.shared
        self._standing = np.count_nonzero(self._boundless) * np.array(
            [(real & (filters.aggregate >= 0)).sum(), real.sum()]
        )

    def add(self, frame: Frame, typical: int) -> None:
        shapes, filters, top, copies = self._shapes, self._filters, self._top, frame.posed.copies
        a, b = frame.posed.shape[frame.first], frame.posed.shape[frame.second]
        copy = frame.first // shapes.count
        own = ~(filters.shared[a] & filters.shared[b])

        def total(values: np.ndarray) -> np.ndarray:
            return np.bincount(copy, values * own, copies)

        first, second = top.pairs(frame.posed)
        keys = first * top.count + second % top.count
        with_aggregate = top.is_aggregate[first % top.count] | top.is_aggregate[second % top.count]
        inside = (np.maximum(filters.aggregate[a], filters.aggregate[b]) >= 0) & ~filters.marker[a] & ~filters.marker[b]
        bounded = ~self._boundless[a] & ~self._boundless[b]
        counted = inside & own & bounded
        found_shapes = self._churns[0].count((frame.first * shapes.count + b)[counted], shapes.count**2, copies)
        found_shapes = found_shapes + self._standing[0] * (not self._series)

        kind = shapes.kind
        convex = np.minimum(kind[a], kind[b])
        on_mesh = frame.passed & (np.maximum(kind[a], kind[b]) >= MESH) & (convex < ROUND)
        stack = on_mesh * (cost.STACK_PER_TRIANGLE * frame.triangles + cost.STACK_PER_PAIR)
        static = (filters.group[a] == -1) | (filters.group[b] == -1)
        link = filters.link[a] | filters.link[b]
        itself = filters.link[a] & filters.link[b] & (filters.tree[a] == filters.tree[b])
        values = {
            "contacts": total(frame.contacts),
            "patches": total(frame.patches),
            "found_lost_pairs": self._churns[1].count(keys, top.count**2, copies),
            "found_lost_aggregate_pairs": found_shapes,
            "total_aggregate_pairs": np.bincount(first[with_aggregate] // top.count, minlength=copies),
            # Round and flat-sided shapes take their turns on the stack.
            "collision_stack": np.maximum(total(stack * (convex <= CAPSULE)), total(stack * (convex > CAPSULE))),
            "pairs": total(frame.passed & bounded) + self._standing[1],
            "manifold_bytes": total(frame.passed * _MANIFOLD[kind[a], kind[b]]),
            "link_patches": total(frame.patches * link),
            "static_patches": total(frame.patches * (link & static)),
            "self_patches": total(frame.patches * itself),
        }
        self._series.append(np.array([values[name] for name in MEASURES], dtype=float))
        self.kinds_met[kind[a[frame.passed]], kind[b[frame.passed]]] = True

        pair_kind = np.where(itself, 0, np.where(filters.shared[a] | filters.shared[b], 1, 2))
        first_share = np.where(filters.group[a] == -1, 0.0, np.where(filters.group[b] == -1, 1.0, 0.5))
        weight, size = own * (copy < typical) / typical, 3 * shapes.count
        parts = [
            np.bincount(3 * a + pair_kind, amount * weight * first_share, size)
            + np.bincount(3 * b + pair_kind, amount * weight * (1 - first_share), size)
            for amount in (frame.contacts, frame.patches, inside, frame.triangles)
        ]
        self._parts.append(np.array(parts, dtype=np.float32).reshape(4, -1, 3))

    def peaks(self, typical: int) -> tuple[Load, Load]:
        """Returns the expected peak of the mean env, and the peak if all envs were as the busy copies."""
        series = np.array(self._series)
        expected = _windows(series[..., :typical].mean(axis=2)).max(axis=0)
        # A busy copy starts from an artificial pose, so only its later frames count.
        settled = series[len(series) // 3 :]
        busy = np.maximum(
            settled[..., typical:].mean(axis=(0, 2)), np.quantile(settled[..., :typical], 0.8, axis=(0, 2))
        )
        return dict(zip(MEASURES, expected.tolist())), dict(zip(MEASURES, np.maximum(busy, expected).tolist()))

    def parts(self) -> np.ndarray:
        """Returns (contacts, patches, shape pairs, triangles) by shape and kind of pair, each around its own peak."""
        parts = _windows(np.array(self._parts))
        return np.array([parts[at, measure] for measure, at in enumerate(parts.sum(axis=(2, 3)).argmax(axis=0))])


def _windows(series: np.ndarray) -> np.ndarray:
    """Returns the spawn frame, in which all envs agree, and moving means of the rest."""
    width = min(constants.PEAK_WINDOW, len(series) - 1)
    if not width:
        return series
    sums = np.cumsum(series, axis=0)
    return np.concatenate([sums[:1], (sums[width:] - sums[:-width]) / width])
