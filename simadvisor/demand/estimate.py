"""From a scene and its colliders to its figures."""

from __future__ import annotations

import functools
from dataclasses import replace
from typing import Sequence

import numpy as np

from simadvisor.cooking.colliders import Collider
from simadvisor.demand import breakdown, stand_ins
from simadvisor.demand.collision.broadphase import TopLevel
from simadvisor.demand.collision.filters import Filters
from simadvisor.demand.collision.shapes import Posed, Shapes
from simadvisor.demand.constants import budgets, chosen, fitted
from simadvisor.demand.crowding import Crowd
from simadvisor.demand.figures import MEASURES, Figures, Load, Rate, Ring, load
from simadvisor.demand.inventory import take_inventory
from simadvisor.demand.motion.episode import Episode
from simadvisor.demand.tally import Tally
from simadvisor.errors import AdvisorError
from simadvisor.physx.pairs import SDF_PATCHES
from simadvisor.scene.model import Scene


class Estimate:
    """Poses a scene once. `figures` is the result."""

    def __init__(self, scene: Scene, colliders: Sequence[Collider]) -> None:
        self._scene, self._colliders = scene, colliders
        self.figures, self._poses, self._typical = _Survey(scene, colliders).run()

    def variant(self, scene: Scene, colliders: Sequence[Collider]) -> Figures:
        """Returns the figures of a scene with the same bodies but other shapes, filters, offsets or layout.

        Both scenes are counted in the same few poses and the full figures are scaled by the ratio. That is ten times
        quicker than a new episode, and a difference is never the chance of how things happened to fall.
        """
        before, after, full = self._replayed, self._replay(scene, colliders), self.figures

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
        return self._replay(self._scene, self._colliders)

    def _replay(self, scene: Scene, colliders: Sequence[Collider]) -> Figures:
        return _Survey(scene, colliders).replay(self._poses, self._typical)


class _Survey:
    """Counts one scene's demand, in an episode of its own or in the poses of another's."""

    def __init__(self, scene: Scene, colliders: Sequence[Collider]) -> None:
        if not colliders:
            raise AdvisorError("The scene holds no collision shapes, so there is nothing to estimate.")
        self._scene, self._colliders = scene, colliders
        self._shapes = Shapes(scene, colliders)
        self._filters = Filters(scene, self._shapes)
        self._top = TopLevel(self._filters, scene.layout.isolation == "env_ids" and scene.layout.env_id_bits > 0)
        self._episode = Episode(scene, self._shapes, self._filters)
        self._profiled, self._profiled_sources = stand_ins.demand(scene, colliders)

    def run(self) -> tuple[Figures, list[np.ndarray], int]:
        """Runs the episode. Returns the figures, then the arguments with which `replay` repeats a few of its frames."""
        scene, shapes, typical = self._scene, self._shapes, self._episode.typical
        tally = Tally(shapes, self._filters, self._top, scene.dt / chosen.STEP, typical)
        kept, poses, steps = [], [], 0
        for steps, frame in enumerate(self._episode.frames(), 1):
            tally.add(frame)
            if steps == 1 or steps % budgets.KEPT_EVERY == 0:
                kept.append(frame.posed)
                poses.append(frame.bodies)

        figures = self._figures(tally, kept, cut_short=steps < chosen.SHORT_EPISODE)
        parts, (expected, _) = tally.parts(), tally.peaks()
        sources = breakdown.sources(scene, shapes, parts, expected) + self._profiled_sources
        sketches = breakdown.sketches(scene, shapes, parts, kept[0])
        return replace(figures, sources=sources, sketches=sketches), poses, typical

    def replay(self, poses: Sequence[np.ndarray], typical: int) -> Figures:
        """Counts the scene in these poses of its bodies. They are too far apart in time to show churn in motion."""
        tally = Tally(self._shapes, self._filters, self._top, 0.0, typical)
        kept = []
        for frame in self._episode.replay(poses):
            tally.add(frame)
            kept.append(frame.posed)
        return self._figures(tally, kept, cut_short=False)

    def _figures(self, tally: Tally, kept: Sequence[Posed], cut_short: bool) -> Figures:
        """`kept` holds the spawn frame, and then some of the others."""
        scene = self._scene
        expected, busy = self._within_env(tally)
        usual_rings, busy_rings = self._between_envs(expected, kept, tally.typical)
        pairs, aggregate_pairs = self._top.ceiling()
        return Figures(
            expected=Rate(expected, usual_rings),
            busy=Rate(busy, busy_rings),
            ceiling=load(found_lost_pairs=pairs, total_aggregate_pairs=aggregate_pairs),
            spawn_points=scene.layout.spawn_points,
            doubt=_doubt(scene, self._colliders, cut_short),
            inventory=take_inventory(scene, self._shapes, self._top, tally.kinds_met, expected["collision_stack"] > 0),
        )

    def _within_env(self, tally: Tally) -> tuple[Load, Load]:
        """Returns one env's expected and busy load: what was posed, and what profiles stand in for."""
        expected, busy = tally.peaks()
        gripping = _sum(self._profiled, load(collision_stack=stand_ins.gripped_stack(self._scene)))
        busy = _mated(_with_top_level(_sum(busy, gripping)), self._scene, self._colliders)
        return _sum(expected, self._profiled), busy

    def _between_envs(
        self, expected: Load, kept: Sequence[Posed], typical: int
    ) -> tuple[tuple[Ring, ...], tuple[Ring, ...]]:
        """Returns what pairs of envs add as they are laid out, and if their robots wander far."""
        scene, layout = self._scene, self._scene.layout
        contacts = expected["contacts"] / expected["patches"] if expected["patches"] else fitted.CONTACTS_POLYTOPES
        crowd = Crowd(layout, self._filters, self._top, stand_ins.weights(scene, self._colliders), contacts)
        usual, far = (layout.wander, max(layout.wander, chosen.BUSY_WANDER)) if _walks(scene) else (0.0, 0.0)
        rings = {wander: crowd.rings(kept[0], kept[1:] or kept, typical, wander) for wander in {usual, far}}
        return rings[usual], rings[far]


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
        "contacts": max(busy["contacts"], fitted.CONTACTS_SDF * patches),
    }


def _walks(scene: Scene) -> bool:
    profiles = [actor.profile for actor in scene.stand_ins if actor.profile and actor.profile.articulated]
    return any(not tree.fixed for tree in scene.model.articulations) or any(one.motion == "free" for one in profiles)


def _doubt(scene: Scene, colliders: Sequence[Collider], cut_short: bool) -> float:
    """The largest doubt about the actors counts in full, beside those about the rest."""
    actors = [chosen.DOUBT_GUESSED_HULLS if any(one.guessed for one in colliders) else 1.0]
    for actor in scene.stand_ins:
        if actor.source == "guess":
            actors.append(chosen.DOUBT_GUESS)
        elif actor.profile and actor.profile.checked:
            actors.append(chosen.DOUBT_CHECKED_PROFILE)
        else:
            actors.append(chosen.DOUBT_UNCHECKED_PROFILE)
    if any(note.code == "missing-collider" for note in scene.model.notes):
        actors.append(chosen.DOUBT_MISSING_PART)
    if not scene.complete:
        actors.append(chosen.DOUBT_UNLISTED_ACTORS)
    return max(actors) * (chosen.DOUBT_SHORT_EPISODE if cut_short else 1.0)
