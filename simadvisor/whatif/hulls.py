"""Simpler shapes in place of one actor's convex hulls."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from typing import Dict, List

import numpy as np

from simadvisor.cooking import approximations, hulls
from simadvisor.cooking.colliders import Collider
from simadvisor.findings.model import leaf, listed
from simadvisor.whatif.proposal import Case, Proposal, Variant

_MANY = 4  # Hulls on one link.
_VERTICES = 64
_ROUND = 0.7  # A hull whose two shorter sides are this alike becomes a capsule.

HullsByBody = Dict[int, List[Collider]]


def fewer(case: Case) -> Proposal | None:
    """One hull for each link that has many, unless it holds an object, as a drawer does."""
    many = {body: found for body, found in _hulls(case).items() if len(found) >= _MANY}
    chosen = _of_busiest_actor(case, {body: found for body, found in many.items() if not _holds(case, body, found)})
    if not chosen:
        return None

    def make() -> Variant:
        merged = [
            replace(approximations.hull(_points(found), _VERTICES, f"merged/{body}"), shape=found[0].shape, body=body)
            for body, found in chosen.items()
        ]
        return case.scene, _swapped(case, chosen, merged)

    links = listed([leaf(case.scene.model.bodies[body].name) for body in chosen])
    count = sum(map(len, chosen.values()))
    return Proposal(
        "fewer-hulls",
        f"Use one hull {'each ' if len(chosen) > 1 else ''}for {links} ({count:,} hulls now)",
        "their hollows are filled in",
        _share(case, chosen) * (1 - len(chosen) / count),
        make,
    )


def as_primitives(case: Case) -> Proposal | None:
    """A capsule or a box for each hull. Where a link has many, `fewer` is the change to make."""
    chosen = _of_busiest_actor(case, {body: found for body, found in _hulls(case).items() if len(found) < _MANY})
    if not chosen:
        return None
    bodies = [case.scene.model.bodies[body] for body in chosen]
    return Proposal(
        "primitives-for-hulls",
        f"Use capsules or boxes for the hulls of {listed([leaf(body.name) for body in bodies])}",
        "contact surfaces are rougher, which matters for grasping",
        _share(case, chosen) / 2,  # A capsule makes about half the contacts of a hull.
        lambda: (case.scene, _swapped(case, chosen, [_primitive(one) for found in chosen.values() for one in found])),
    )


def _hulls(case: Case) -> HullsByBody:
    found: HullsByBody = {}
    model = case.scene.model
    for one in case.colliders:
        # An old engine makes hulls of cylinders, which are primitives already.
        if one.kind == "convex_hull" and model.shapes[one.shape].kind == "mesh" and not model.bodies[one.body].shared:
            found.setdefault(one.body, []).append(one)
    return found


def _of_busiest_actor(case: Case, candidates: HullsByBody) -> HullsByBody:
    """Returns the links of the actor whose candidates cause the most demand, the busiest first."""
    bodies = case.scene.model.bodies
    weights: dict[tuple[str, str], float] = defaultdict(float)
    for one in case.figures.sources:
        weights[one.actor, one.link] += one.contacts + one.shape_pairs
    by_body = {body: weights[bodies[body].actor, bodies[body].name] for body in candidates}
    by_actor: dict[str, float] = defaultdict(float)
    for body, weight in by_body.items():
        by_actor[bodies[body].actor] += weight
    actor = max(by_actor, key=by_actor.__getitem__, default=None)
    ordered = sorted(by_body, key=lambda body: -by_body[body])
    return {body: candidates[body] for body in ordered if bodies[body].actor == actor}


def _share(case: Case, chosen: HullsByBody) -> float:
    bodies = case.scene.model.bodies
    names = {(bodies[body].actor, bodies[body].name) for body in chosen}
    # A pair of two moving shapes counts only half to each, and goes with either.
    return min(2 * case.share(lambda one: (one.actor, one.link) in names), 1.0)


def _holds(case: Case, body: int, found: list[Collider]) -> bool:
    bodies, points = case.scene.model.bodies, _points(found)
    others = [one.pose[:3, 3] for one in bodies if one.motion == "dynamic" and one.actor != bodies[body].actor]
    pose = bodies[body].pose
    local = (np.reshape(others, (-1, 3)) - pose[:3, 3]) @ pose[:3, :3]
    return bool(((points.min(axis=0) < local) & (local < points.max(axis=0))).all(axis=1).any())


def _points(found: list[Collider]) -> np.ndarray:
    """Returns the hulls' vertices in their body's frame."""
    return np.concatenate([one.points @ one.pose[:3, :3].T + one.pose[:3, 3] for one in found])


def _primitive(hull: Collider) -> Collider:
    points = _points([hull])
    axes, extents = hulls.principal_box(points)
    pose = np.eye(4)
    pose[:3, 3] = ((points @ axes.T).min(axis=0) + extents / 2) @ axes
    order = np.argsort(extents)
    pose[:3, :3] = axes[order].T
    pose[:3, 0] *= np.sign(np.linalg.det(pose[:3, :3]))
    thin, wide, long = (extents[order] / 2).tolist()
    if thin < _ROUND * wide:
        return Collider(hull.shape, hull.body, "box", pose, (thin, wide, long))
    radius = (thin + wide) / 2
    return Collider(hull.shape, hull.body, "capsule", pose, (radius, radius, max(long - radius, 1e-3 * radius)))


def _swapped(case: Case, old: HullsByBody, new: list[Collider]) -> list[Collider]:
    gone = {one for found in old.values() for one in found}
    return sorted([*(one for one in case.colliders if one not in gone), *new], key=lambda one: one.shape)
