"""The demand of actors that are known only by a profile. Such an actor is posed as one box."""

from __future__ import annotations

from dataclasses import replace
from typing import Iterator, Mapping, NamedTuple, Sequence

import numpy as np

from simadvisor.engines.physx import costs
from simadvisor.engines.physx.constants import chosen, fitted, tolerances
from simadvisor.engines.physx.cooking.colliders import Collider
from simadvisor.engines.physx.demand.allowances import Addition
from simadvisor.engines.physx.demand.arrays import length
from simadvisor.engines.physx.demand.canonical import CanonicalEnv
from simadvisor.engines.physx.demand.collision.shapes import Posed
from simadvisor.engines.physx.demand.figures import Load, PairKind, Source, added, load
from simadvisor.engines.physx.demand.scenery import terrain_cell
from simadvisor.scene.model import Scene
from simadvisor.scene.placing import lowest_point
from simadvisor.scene.profiles import Profile, Rates


class _Reach(NamedTuple):
    """What stands within the reach of a profiled robot."""

    pairs: float  # The top-level boxes that it can come to overlap, beside those that it does at spawn.
    likely_pairs: float  # Those of them that it is expected to: the nearer, the likelier.
    fixture: bool  # Whether it can hit something that never moves, such as a table.


def profile_demand(scene: Scene, colliders: Sequence[Collider], env: CanonicalEnv, spawn: Posed) -> Addition:
    """Returns what the profiles add to one env. In a busy one, robots stretch out fully and grip what they can."""
    reach = _within_reach(env, spawn)
    expected, sources = _expected(scene, colliders, reach)
    stretched = added(expected, _pair_load(sum(near.pairs - near.likely_pairs for near in reach.values())))
    return Addition(expected, added(stretched, load(collision_stack=_gripped_stack(scene))), sources)


def _expected(
    scene: Scene, colliders: Sequence[Collider], reach: Mapping[str, _Reach]
) -> tuple[Load, tuple[Source, ...]]:
    total = dict(_pair_load(sum(near.likely_pairs for near in reach.values())))
    likely = {name: near.likely_pairs for name, near in reach.items() if near.likely_pairs}
    sources = [Source(name, "", "object", 0.0, 0.0, pairs, 0.0, pairs, pairs) for name, pairs in likely.items()]
    cell = terrain_cell(scene, colliders) if scene.stand_ins else None
    for name, profile, kind, rates in _rates(scene, reach):
        triangles = 0.0
        if kind == "ground" and cell and profile.motion == "free":
            rough = fitted.ROUGH_GROUND
            rates = replace(rates, contacts=rough * rates.contacts, patches=rough * rates.patches)
            triangles = fitted.PROFILE_STACK_SHARE * rates.pairs * 2 * np.square(profile.shape_size / cell + 1).item()
        more = {
            "contacts": rates.contacts,
            "patches": rates.patches,
            "found_lost_aggregate_pairs": rates.shape_pairs,
            "collision_stack": costs.STACK_PER_TRIANGLE * triangles,
            "pairs": rates.pairs,
            "manifold_bytes": rates.pairs * (costs.MESH_MANIFOLD if triangles else costs.CONVEX_MANIFOLD),
            "link_patches": rates.patches if profile.articulated else 0.0,
            "static_patches": rates.patches if kind == "ground" else 0.0,
            "self_patches": rates.patches if kind == "self" else 0.0,
        }
        for measure, value in more.items():
            total[measure] += value
        sources.append(Source(name, "", kind, rates.contacts, rates.patches, rates.shape_pairs, triangles))
    if scene.layout.isolation == "env_ids" and scene.layout.env_id_bits:
        shared = sum(scene.model.bodies[one.body].shared for one in colliders)
        robots = [actor.profile for actor in scene.stand_ins if actor.profile and actor.profile.articulated]
        total["found_lost_aggregate_pairs"] += shared * sum(sum(robot.shapes.values()) for robot in robots)
    return total, tuple(sources)


def _gripped_stack(scene: Scene) -> float:
    """Returns the stack that one env needs if a robot grips the finest of its loose, profiled SDF parts."""
    profiles = [actor.profile for actor in scene.stand_ins if actor.profile]
    parts = [one for one in profiles if "sdf" in one.shapes and one.motion == "free"]
    robot = bool(scene.model.articulations) or any(one.articulated for one in profiles)
    finest = max((one.collision_triangles for one in parts), default=0)
    return costs.STACK_PER_TRIANGLE * min(finest, chosen.GRIPPED_TRIANGLES) if robot else 0


def _rates(scene: Scene, reach: Mapping[str, _Reach]) -> Iterator[tuple[str, Profile, PairKind, Rates]]:
    model = scene.model
    if not scene.stand_ins:
        return
    solid = {model.bodies[shape.body] for shape in model.shapes}
    links = {model.bodies[tree.root] for tree in model.articulations}
    links |= {model.bodies[model.joints[index].child] for tree in model.articulations for index in tree.joints}
    objects = sum(body.motion == "dynamic" for body in solid - links)
    boxes = [(model.bodies[one.body], one) for one in model.shapes if not model.bodies[one.body].shared]
    lowest = {body.actor: lowest_point(shape, body.pose) for body, shape in boxes if shape.kind == "box"}
    for actor in scene.stand_ins:
        profile = actor.profile
        if profile is None or actor.name not in lowest:
            continue
        if not profile.articulated:
            yield actor.name, profile, "object", profile.on_object
            continue
        if lowest[actor.name] < chosen.GROUND_CLEARANCE or (actor.name in reach and reach[actor.name].fixture):
            yield actor.name, profile, "ground", profile.on_ground
        if actor.self_collision:
            yield actor.name, profile, "self", profile.on_self
        if objects:
            held = min(objects, profile.holds)
            yield actor.name, profile, "object", Rates(*(held * value for value in vars(profile.on_object).values()))


def _pair_load(pairs: float) -> Load:
    return load(found_lost_pairs=pairs, found_lost_aggregate_pairs=pairs, total_aggregate_pairs=pairs)


def _within_reach(env: CanonicalEnv, spawn: Posed) -> dict[str, _Reach]:
    """Returns the reach of each profiled robot, by its name."""
    filters, top = env.filters, env.top
    markers = np.flatnonzero(filters.marker).tolist()
    low, high = (corners[0] for corners in top.boxes(spawn))
    actors = {actor.name: actor for actor in env.scene.stand_ins}
    found, counted = {}, set()
    for row in markers:
        name, own = env.owners[row].actor, top.box_of[row]
        profile = actors[name].profile
        # A robot sweeps the space about its base, or about its middle if it is free to fall.
        pivot = spawn.centre[row] if profile and profile.motion == "free" else spawn.body_pose[row, :3, 3]
        radius = length(spawn.points[row].T - pivot).max()
        start = np.minimum(spawn.low[row], pivot - radius * np.array([1.0, 1.0, chosen.REACH_BELOW]))
        end = np.maximum(spawn.high[row], pivot + radius)
        near = _meeting(low, high, start, end)
        others = np.flatnonzero(near & ~_meeting(low, high, low[own], high[own])).tolist()
        others = [other for other in others if (other, own) not in counted]  # Two robots make one pair.
        counted |= {(own, other) for other in others}
        fixtures = _meeting(spawn.low[: len(filters.group)], spawn.high[: len(filters.group)], start, end)
        distance = length(np.clip(pivot, low[others], high[others]) - pivot) / radius
        likely = np.clip((1 - distance) / (1 - chosen.EASY_REACH), 0.0, 1.0).sum()
        found[name] = _Reach(len(others), float(likely), bool((fixtures & filters.anchored & ~filters.marker).any()))
    return found


def _meeting(low: np.ndarray, high: np.ndarray, start: np.ndarray, end: np.ndarray) -> np.ndarray:
    return ((low <= end + tolerances.TOUCH) & (high >= start - tolerances.TOUCH)).all(axis=1)
