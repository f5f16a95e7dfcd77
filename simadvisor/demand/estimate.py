"""From a scene and its colliders to its figures."""

from __future__ import annotations

import functools
from dataclasses import replace
from typing import Sequence

import numpy as np

from simadvisor.cooking.colliders import Collider
from simadvisor.demand import breakdown, constants, stand_ins
from simadvisor.demand.collision.broadphase import TopLevel
from simadvisor.demand.collision.filters import Filters
from simadvisor.demand.collision.shapes import Posed, Shapes
from simadvisor.demand.crowding import Crowd
from simadvisor.demand.figures import MEASURES, Figures, Load, Rate, load
from simadvisor.demand.inventory import take_inventory
from simadvisor.demand.motion.episode import Episode
from simadvisor.demand.tally import Tally
from simadvisor.errors import AdvisorError
from simadvisor.physx.pairs import SDF_PATCHES
from simadvisor.scene.model import Scene

_KEPT_EVERY = 12  # Frames between those that are kept, for overlaying envs and for trying changes.


class Estimate:
    """Poses a scene once. `figures` is the result."""

    def __init__(self, scene: Scene, colliders: Sequence[Collider]) -> None:
        self._scene, self._colliders = scene, colliders
        self._poses: list[np.ndarray] = []
        self._typical = 0
        self.figures = self._measure(scene, colliders)

    def variant(self, scene: Scene, colliders: Sequence[Collider]) -> Figures:
        """Returns the figures of a scene with the same bodies but other shapes, filters, offsets or layout.

        Both scenes are counted in the same few poses and the full figures are scaled by the ratio. That is ten times
        quicker than a new episode, and a difference is never the chance of how things happened to fall.
        """
        before, after, full = self._replayed, self._measure(scene, colliders), self.figures

        def scaled(whole: Rate, old: Rate, new: Rate) -> Rate:
            each = {
                name: whole.each[name] * new.each[name] / old.each[name]
                if old.each[name]
                else whole.each[name] + new.each[name]
                for name in MEASURES
            }
            return Rate(each, new.rings)

        expected, busy = (
            scaled(full.expected, before.expected, after.expected),
            scaled(full.busy, before.busy, after.busy),
        )
        return replace(after, expected=expected, busy=busy, doubt=full.doubt * after.doubt / before.doubt)

    @functools.cached_property
    def _replayed(self) -> Figures:
        return self._measure(self._scene, self._colliders)

    def _measure(self, scene: Scene, colliders: Sequence[Collider]) -> Figures:
        """Runs the episode if no poses are kept yet, else replays them."""
        if not colliders:
            raise AdvisorError("The scene holds no collision shapes, so there is nothing to estimate.")
        layout, replaying = scene.layout, bool(self._poses)
        shapes = Shapes(scene, colliders)
        filters = Filters(scene, shapes)
        top = TopLevel(filters, layout.isolation == "env_ids" and layout.env_id_bits > 0)
        episode = Episode(scene, shapes, filters)
        typical = self._typical = self._typical or episode.typical
        tally = Tally(shapes, filters, top, 0.0 if replaying else scene.dt / constants.STEP)
        kept: list[Posed] = []
        steps = 0
        for steps, frame in enumerate(episode.replay(self._poses) if replaying else episode.frames(), 1):
            tally.add(frame, typical)
            if replaying or steps == 1 or steps % _KEPT_EVERY == 0:
                kept.append(frame.posed)
                self._poses += [] if replaying else [frame.bodies]

        posed, busy = tally.peaks(typical)
        profiled, profiled_sources = stand_ins.demand(scene, colliders)
        gripping = _sum(profiled, load(collision_stack=stand_ins.gripped_stack(scene)))
        expected, busy = _sum(posed, profiled), _mated(_with_top_level(_sum(busy, gripping)), scene, colliders)
        contacts = expected["contacts"] / expected["patches"] if expected["patches"] else constants.CONTACTS_POLYTOPES
        crowd = Crowd(layout, filters, top, stand_ins.weights(scene, colliders), contacts)
        usual, far = (layout.wander, max(layout.wander, constants.BUSY_WANDER)) if _walks(scene) else (0.0, 0.0)
        rings = {wander: crowd.rings(kept[0], kept[1:] or kept, typical, wander) for wander in {usual, far}}
        pairs, aggregate_pairs = top.ceiling()
        figures = Figures(
            expected=Rate(expected, rings[usual]),
            busy=Rate(busy, rings[far]),
            ceiling=load(found_lost_pairs=pairs, total_aggregate_pairs=aggregate_pairs),
            spawn_points=layout.spawn_points,
            doubt=_doubt(scene, colliders, cut_short=not replaying and steps < constants.STEPS // 2),
            inventory=take_inventory(scene, shapes, top, tally.kinds_met, expected["collision_stack"] > 0),
        )
        if replaying:
            return figures
        parts = tally.parts()
        sources = breakdown.sources(scene, shapes, parts, posed) + profiled_sources
        return replace(figures, sources=sources, sketches=breakdown.sketches(scene, shapes, parts, kept[0]))


def _sum(first: Load, second: Load) -> Load:
    return {name: first[name] + second[name] for name in MEASURES}


def _with_top_level(busy: Load) -> Load:
    """An aggregate's new top-level pairs pass through its found/lost buffer too, though PhysX's peak omits them."""
    top_level = min(busy["found_lost_pairs"], busy["total_aggregate_pairs"])
    return {**busy, "found_lost_aggregate_pairs": max(busy["found_lost_aggregate_pairs"], top_level)}


def _mated(busy: Load, scene: Scene, colliders: Sequence[Collider]) -> Load:
    """Allows each moving SDF mesh a full set of patches with another mesh, as assembling parts can reach."""
    bodies = scene.model.bodies
    profiled = {actor.name: actor.profile.shapes for actor in scene.stand_ins if actor.profile}
    meshes = [
        (kind, bodies[one.body].motion)
        for one in colliders
        for kind in profiled.get(bodies[one.body].actor, [one.kind])
        if kind in ("sdf", "triangle_mesh") and not bodies[one.body].shared
    ]
    moving = meshes.count(("sdf", "dynamic"))
    patches = SDF_PATCHES * min(moving, max(len(meshes) - 1, 0))
    return {
        **busy,
        "patches": max(busy["patches"], patches),
        "contacts": max(busy["contacts"], constants.CONTACTS_SDF * patches),
    }


def _walks(scene: Scene) -> bool:
    profiles = [actor.profile for actor in scene.stand_ins if actor.profile and actor.profile.articulated]
    return any(not tree.fixed for tree in scene.model.articulations) or any(one.motion == "free" for one in profiles)


def _doubt(scene: Scene, colliders: Sequence[Collider], cut_short: bool) -> float:
    """The largest doubt about the actors counts in full, beside those about the rest."""
    actors = [constants.DOUBT_GUESSED_HULLS if any(one.guessed for one in colliders) else 1.0]
    for actor in scene.stand_ins:
        if actor.source == "guess":
            actors.append(constants.DOUBT_GUESS)
        elif actor.profile and actor.profile.checked:
            actors.append(constants.DOUBT_CHECKED_PROFILE)
        else:
            actors.append(constants.DOUBT_UNCHECKED_PROFILE)
    if any(note.code == "missing-collider" for note in scene.model.notes):
        actors.append(constants.DOUBT_MISSING_PART)
    if not scene.complete:
        actors.append(constants.DOUBT_UNLISTED_ACTORS)
    return max(actors) * (constants.DOUBT_SHORT_EPISODE if cut_short else 1.0)
