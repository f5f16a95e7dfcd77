"""New shapes that stay within a distance of the old ones."""

from __future__ import annotations

import heapq
from typing import NamedTuple, Sequence

import numpy as np

from simadvisor.changes import fitting
from simadvisor.changes.asset_edit import Shaper
from simadvisor.changes.fix import solids
from simadvisor.changes.fix.solids import Solid
from simadvisor.changes.hulls import Link
from simadvisor.engines.physx.cooking.colliders import Collider


class _Group(NamedTuple):
    """Old hulls that have become one."""

    hull: Solid
    members: tuple[Solid, ...]


class WithinError(Shaper):
    def __init__(self, metres: float) -> None:
        self._metres = metres

    def hulls(self, link: Link, points: np.ndarray) -> Sequence[np.ndarray] | None:
        """Joins the link's hulls two at a time, first those that add the least volume, while the error allows."""
        old = [solids.of_collider(one) for one in link.hulls]
        corners = fitting.one_hull(points)
        if self._is_close([Solid(corners)], Solid(points).vertices, old):
            return [corners]
        groups: dict[int, _Group] = {}
        waiting: list[tuple[float, int, int]] = []

        def add(number: int, group: _Group) -> None:
            for other, neighbour in groups.items():
                if self._are_near(group.hull, neighbour.hull):
                    joined = Solid(np.concatenate([group.hull.vertices, neighbour.hull.vertices]))
                    heapq.heappush(waiting, (joined.volume - group.hull.volume - neighbour.hull.volume, other, number))
            groups[number] = group

        for number, solid in enumerate(old):
            add(number, _Group(solid, (solid,)))
        while waiting:
            _, first, second = heapq.heappop(waiting)
            if first in groups and second in groups:
                members = groups[first].members + groups[second].members
                covered = np.concatenate([one.vertices for one in members])
                hull = Solid(fitting.one_hull(covered))
                if self._is_close([hull], covered, old):
                    number = max(groups) + 1
                    del groups[first], groups[second]
                    add(number, _Group(hull, members))
        return [np.round(group.hull.vertices, 6) for group in groups.values()] if len(groups) < len(old) else None

    def primitives(self, link: Link, fitted: list[fitting.Fitted]) -> Sequence[fitting.Fitted] | None:
        old = [solids.of_collider(one) for one in link.hulls]
        new = [solids.of_collider(Collider(0, link.body, one.kind, one.pose, one.half_extents)) for one in fitted]
        return fitted if self._is_close(new, solids.surface(old), old) else None

    def _is_close(self, new: Sequence[Solid], replaced: np.ndarray, whole: Sequence[Solid]) -> bool:
        """What is new may reach into other parts of the `whole` link, and must cover the points that it `replaced`."""
        limit = self._metres
        return solids.is_within(solids.surface(new), whole, limit) and solids.is_within(replaced, new, limit)

    def _are_near(self, first: Solid, second: Solid) -> bool:
        """A hull across a wider gap would have its middle too far from both."""
        low = np.maximum(first.vertices.min(axis=0), second.vertices.min(axis=0))
        high = np.minimum(first.vertices.max(axis=0), second.vertices.max(axis=0))
        return bool((low - high).max() <= 2 * self._metres)
