"""Robots that do not collide with themselves."""

from __future__ import annotations

from dataclasses import replace

from simadvisor.findings.model import listed
from simadvisor.whatif.proposal import Case, Proposal, Variant


def turned_off(case: Case) -> Proposal | None:
    names = list(dict.fromkeys(one.actor for one in case.figures.sources if one.kind == "self"))
    if not names:
        return None

    def make() -> Variant:
        scene = case.scene
        trees = tuple(
            replace(tree, self_collision=False) if scene.model.bodies[tree.root].actor in names else tree
            for tree in scene.model.articulations
        )
        actors = tuple(replace(actor, self_collision=False) for actor in scene.actors)
        return replace(scene, model=replace(scene.model, articulations=trees), actors=actors), case.colliders

    return Proposal(
        "self-collision-off",
        f"Turn self-collision off on {listed(names)}",
        "links pass through one another",
        case.share(lambda one: one.kind == "self"),
        make,
    )
