"""Filtered pairs and collision groups, as sets of shapes that never touch."""

from __future__ import annotations

from itertools import combinations_with_replacement
from typing import Collection, Iterator, Mapping, Sequence

from pxr import Usd

from simadvisor.scene.assets import limits
from simadvisor.scene.assets.draft import Draft
from simadvisor.scene.assets.usd import prims
from simadvisor.scene.assets.usd.walk import Visit


def add_filtered_pairs(
    visits: Mapping[str, Visit], bodies: Mapping[str, int], links: Mapping[str, set[int]], draft: Draft
) -> None:
    """Either side of a pair may be a collider, a body or an articulation."""
    below: dict[str, set[int]] = {}
    on_body: dict[int, set[int]] = {}
    for number, shape in enumerate(draft.shapes):
        on_body.setdefault(shape.body, set()).add(number)
        for path in prims.lineage(shape.name):
            below.setdefault(path, set()).add(number)

    def shapes_of(path: str) -> set[int]:
        members = [bodies[path]] if path in bodies else links.get(path)
        return {shape for body in members for shape in on_body.get(body, ())} if members else below.get(path, set())

    for visit in visits.values():
        if "PhysicsFilteredPairsAPI" in visit.schemas:
            for target in prims.targets(visit.prim, "physics:filteredPairs"):
                draft.add_filter(shapes_of(visit.name), shapes_of(target))


class Groups:
    """A stage's collision groups. With `inverted`, a scene-wide setting, they touch only the groups that they list."""

    def __init__(
        self, groups: Sequence[Visit], shape_paths: Sequence[str], inverted: bool, draft: Draft, as_one: Collection[str]
    ) -> None:
        merged = {visit.name: prims.value(visit.prim, "physics:mergeGroup") or visit.name for visit in groups}
        merged.update({path: min(as_one) for path in as_one if path in merged})
        members: dict[str, set[int]] = {name: set() for name in merged.values()}
        listed: dict[str, set[str]] = {name: set() for name in merged.values()}
        for visit in groups:
            holds = Usd.CollectionAPI(visit.prim, "colliders").ComputeMembershipQuery().IsPathIncluded
            members[merged[visit.name]] |= {shape for shape, path in enumerate(shape_paths) if holds(path)}
            named = {merged[path] for path in prims.targets(visit.prim, "physics:filteredGroups") if path in merged}
            if not inverted and prims.value(visit.prim, "physics:invertFilteredGroups", False):
                named = set(members) - named
            listed[merged[visit.name]] |= named
        self._members = {name: shapes for name, shapes in members.items() if shapes}
        if len(self._members) > limits.COLLISION_GROUPS:
            raise draft.error(f"over the limit of {limits.COLLISION_GROUPS:,} collision groups with members.")
        self._shunned = {
            name: {other for other in self._members if (other in listed[name] or name in listed[other]) != inverted}
            for name in self._members
        }

    def in_engine(self) -> Iterator[tuple[set[int], set[int]]]:
        """Yields the filters that hold whichever one of its groups the engine gives a shape: its releases differ."""
        held: dict[int, list[str]] = {}
        for name, shapes in self._members.items():
            for shape in shapes:
                held.setdefault(shape, []).append(name)
        alike: dict[frozenset[str], set[int]] = {}
        for shape, names in held.items():
            alike.setdefault(frozenset(names), set()).add(shape)
        kept = list(alike)[: limits.COLLISION_GROUPS]  # Any further shapes are taken to touch everything.
        shunned = {names: set.intersection(*(self._shunned[name] for name in names)) for names in kept}
        for first, second in combinations_with_replacement(kept, 2):
            if second <= shunned[first]:
                yield alike[first], alike[second]
