"""Filtered pairs and collision groups, as sets of shapes that never touch."""

from __future__ import annotations

from itertools import combinations_with_replacement
from typing import Mapping, Sequence

from pxr import Usd

from simadvisor.assets import limits
from simadvisor.assets.draft import Draft
from simadvisor.assets.usd import prims
from simadvisor.assets.usd.walk import Visit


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


def add_groups(groups: Sequence[Visit], shape_paths: Sequence[str], inverted: bool, draft: Draft) -> None:
    """With `inverted`, a scene-wide setting, groups touch only the groups that they list."""
    merged = {visit.name: prims.value(visit.prim, "physics:mergeGroup") or visit.name for visit in groups}
    members: dict[str, set[int]] = {name: set() for name in merged.values()}
    listed: dict[str, set[str]] = {name: set() for name in merged.values()}
    for visit in groups:
        query = Usd.CollectionAPI(visit.prim, "colliders").ComputeMembershipQuery()
        members[merged[visit.name]] |= {shape for shape, path in enumerate(shape_paths) if query.IsPathIncluded(path)}
        named = {merged[path] for path in prims.targets(visit.prim, "physics:filteredGroups") if path in merged}
        if not inverted and prims.value(visit.prim, "physics:invertFilteredGroups", False):
            named = set(members) - named
        listed[merged[visit.name]] |= named
    filled = [name for name in members if members[name]]
    if len(filled) > limits.COLLISION_GROUPS:
        raise draft.error(f"over the limit of {limits.COLLISION_GROUPS:,} collision groups with members.")
    for first, second in combinations_with_replacement(filled, 2):
        if (second in listed[first] or first in listed[second]) != inverted:
            draft.add_filter(members[first], members[second])
