"""Simpler shapes in place of one actor's convex hulls."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from typing import Collection, NamedTuple, Sequence

import numpy as np

from simadvisor.changes import codes, fitting
from simadvisor.changes.case import Case, link_of
from simadvisor.changes.sparing import Sparing
from simadvisor.changes.task_edits import is_lone_mesh
from simadvisor.engines.physx.cooking.colliders import Collider
from simadvisor.scene.assets.model import Asset
from simadvisor.scene.spec import Change
from simadvisor.support.findings import leaf, listed

_MANY = 4  # Hulls on one link.
_IN_A_STAGE = "/World/envs/"
_NAMED = 4  # Links in a sentence. The rest are in the change's `links`.


class Link(NamedTuple):
    """The hulls of one material on a link whose meshes are all collided as hulls."""

    name: str
    actor: str
    body: int
    material: str
    hulls: Sequence[Collider]

    @property
    def points(self) -> np.ndarray:
        return np.concatenate([fitting.placed(one) for one in self.hulls])


class _Choice(NamedTuple):
    links: list[Link]  # The busiest first. Actors that share a file each have theirs.
    spared: dict[str, str]

    @property
    def parts(self) -> list[Link]:
        """Those of one of the actors."""
        return list({(link.name, link.material): link for link in self.links}.values())

    @property
    def actors(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(link.actor for link in self.links))


def fewer(case: Case) -> Change | None:
    """One hull for each material of a link that has several of it."""
    chosen = _choose(case, codes.FEWER_HULLS)
    if not chosen.links:
        return None

    change = Change(codes.FEWER_HULLS, "", "their hollows are filled in", chosen.actors, spared=chosen.spared)
    promise = _share(case, chosen) * (1 - len(chosen.parts) / sum(len(link.hulls) for link in chosen.parts))
    return described(replace(change, promise=promise), chosen.parts, len(chosen.parts))


def as_primitives(case: Case) -> Change | None:
    """A primitive for each hull."""
    lone = {actor.name for actor in case.scene.actors if is_lone_mesh(actor.path)}
    chosen = _choose(case, codes.PRIMITIVES, lone)
    if not chosen.links:
        return None
    actor = next(one for one in case.scene.actors if one.name == chosen.actors[0])
    kinds = ("box", "sphere", "capsule") if _has_capsules(actor.path) else ("box", "sphere")

    cost = "contact surfaces are rougher, which matters for grasping"
    change = Change(codes.PRIMITIVES, "", cost, chosen.actors, parameters={"kinds": kinds}, spared=chosen.spared)
    promise = _share(case, chosen) / 2  # A capsule makes about half the contacts of a hull.
    return described(replace(change, promise=promise), chosen.parts, 0)


def suits(code: str, link: Link) -> bool:
    """Where a link has many hulls, `fewer` is the change to make, and not `as_primitives`."""
    return len(link.hulls) > 1 if code == codes.FEWER_HULLS else len(link.hulls) < _MANY


def described(change: Change, parts: Sequence[Link], hulls: int) -> Change:
    """Returns a change of shapes as made to these parts of links, given the hulls of all afterwards."""
    names, before = tuple(dict.fromkeys(link.name for link in parts)), sum(len(link.hulls) for link in parts)
    links = listed([leaf(name) for name in names], _NAMED)
    links = links if len(names) <= _NAMED else f"{len(names):,} links of {listed(change.actors)}"
    if change.code == codes.PRIMITIVES:
        capsules = "capsules, " if "capsule" in change.parameters["kinds"] else ""
        return replace(change, action=f"Use {capsules}spheres or boxes for the hulls of {links}", links=names)
    amount = f"{hulls:,} hulls" if hulls > len(names) else "one hull each" if hulls > 1 else "one hull"
    action = f"Use {amount} for {links} ({before:,} hulls now)"
    return replace(change, action=action, links=names, parameters={"hulls": hulls, "old_hulls": before})


def changeable(model: Asset, colliders: Sequence[Collider]) -> list[Link]:
    """Returns the links whose mesh colliders can all be replaced by others with the same filters, by material."""
    named: dict[int, list[int]] = defaultdict(list)
    for number, side in enumerate(side for sides in model.filters for side in sides):
        for index in side:
            named[index].append(number)
    found: dict[tuple[int, str], list[Collider]] = defaultdict(list)
    for one in colliders:
        shape = model.shapes[one.shape]
        if shape.kind == "mesh" and not shape.generated:
            found[one.body, link_of(model, shape)].append(one)
    incomplete = {note.where for note in model.notes if note.code == "missing-collider"}
    # The engine drops the primitives among merged meshes, and would not once those are gone.
    primitives = {shape.body for shape in model.shapes if shape.mesh is None}
    incomplete |= {link_of(model, shape) for shape in model.shapes if shape.merge_group and shape.body in primitives}

    def material_of(hull: Collider) -> str:
        return model.shapes[hull.shape].material

    def is_fit(body: int, name: str, hulls: list[Collider]) -> bool:
        shapes, owner = [model.shapes[one.shape] for one in hulls], model.bodies[body]
        is_no_body = owner.motion == "static" and shapes[0].name == owner.name
        is_instance = name.startswith("/") and any("[" in shape.name for shape in shapes)
        return (
            all(one.kind == "convex_hull" for one in hulls)
            and len({tuple(named.get(one.shape, ())) for one in hulls}) == 1
            and not (owner.shared or is_no_body or is_instance or name in incomplete)
            and not any(shape.trigger for shape in shapes)
        )

    return [
        Link(name, model.bodies[body].actor, body, material, [one for one in hulls if material_of(one) == material])
        for (body, name), hulls in found.items()
        if is_fit(body, name, hulls)
        for material in dict.fromkeys(map(material_of, hulls))
    ]


def _has_capsules(path: str | None) -> bool:
    """URDF has none."""
    return not (path or "").lower().endswith(".urdf")


def _choose(case: Case, code: str, skipped: Collection[str] = ()) -> _Choice:
    """Returns the links of the file whose links cause the most demand."""
    actors = {one.name: one for one in case.scene.actors if one.name not in skipped}
    links = [link for link in changeable(case.scene.model, case.colliders) if link.actor in actors]
    wholes: dict[tuple[int, str], list[Collider]] = defaultdict(list)
    for link in links:
        wholes[link.body, link.name] += link.hulls
    links = [link for link in links if suits(code, link)]
    if not links:
        return _Choice([], {})

    def origin(link: Link) -> tuple[str, str]:
        """Actors that are loaded from one file change together, but those of one stage each by itself."""
        path = actors[link.actor].path or ""
        return path, link.actor if not path or link.name.startswith(_IN_A_STAGE) else ""

    sparing, spared = Sparing(case), {}
    for link in links:
        reason = sparing.reason(link.body, link.name, link._replace(hulls=wholes[link.body, link.name]).points)
        if reason:
            spared[origin(link), link.name] = reason
    weights: dict[tuple[str, str], float] = defaultdict(float)
    for one in case.figures.sources:
        weights[one.actor, one.link] += one.contacts + one.shape_pairs

    def weight(link: Link) -> float:
        return weights[link.actor, case.scene.model.bodies[link.body].name]

    links = [link for link in sorted(links, key=lambda link: -weight(link)) if (origin(link), link.name) not in spared]
    totals: dict[tuple[str, str], float] = defaultdict(float)
    for link in links:
        if case.wishes.allows(link.actor):
            totals[origin(link)] += weight(link)
    best = max(totals, key=totals.__getitem__, default=None)
    return _Choice(
        [link for link in links if origin(link) == best],
        {name: reason for (where, name), reason in spared.items() if where == best},
    )


def _share(case: Case, chosen: _Choice) -> float:
    names = {(link.actor, case.scene.model.bodies[link.body].name) for link in chosen.links}
    # A pair of two moving shapes counts only half to each, and goes with either.
    return min(2 * case.share(lambda one: (one.actor, one.link) in names), 1.0)
