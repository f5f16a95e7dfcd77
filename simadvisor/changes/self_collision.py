"""Robots that do not collide with themselves."""

from __future__ import annotations

from dataclasses import replace

from simadvisor.changes import codes
from simadvisor.changes.proposal import Case, Proposal, Variant
from simadvisor.planning.analysis import Change
from simadvisor.report.findings.model import listed


def turned_off(case: Case) -> Proposal | None:
    sources = [one for one in case.figures.sources if one.kind == "self" and case.wishes.allows(one.actor)]
    names = tuple(dict.fromkeys(one.actor for one in sorted(sources, key=lambda one: -one.contacts - one.shape_pairs)))
    if not names:
        return None

    def make() -> Variant:
        scene = case.scene
        trees = tuple(
            replace(tree, self_collision=False) if scene.model.bodies[tree.root].actor in names else tree
            for tree in scene.model.articulations
        )
        actors = tuple(replace(one, self_collision=False) if one.name in names else one for one in scene.actors)
        return replace(scene, model=replace(scene.model, articulations=trees), actors=actors), case.colliders

    change = Change(
        codes.SELF_COLLISION_OFF,
        f"Turn self-collision off on {listed(names)}",
        "links pass through one another",
        names,
        case.links(names),
        {"self_collision": False},
    )
    return Proposal(change, case.share(lambda one: one.kind == "self"), make)
