"""Which kinds of env Isaac Lab has made, and where it puts them."""

from __future__ import annotations

import sys
from dataclasses import replace
from typing import Any

import numpy as np

from simadvisor.frameworks.common import built_stage
from simadvisor.frameworks.common.built_stage import Kinds
from simadvisor.scene.built import Envs
from simadvisor.scene.spec import Layout, Point, SceneSpec

_MOST_ENVS = 64  # That are read, where the clone plan says which ones differ.


def read(sim: Any, env: Any, usd: Any, package: str, spec: SceneSpec) -> tuple[dict[int, str], Envs]:
    """Returns the prims of the envs to read, by their numbers. `spec` is the config's scene."""
    paths, layout = env.scene.env_prim_paths, spec.layout
    plan = sim.get_clone_plan() if hasattr(sim, "get_clone_plan") else None
    if plan is not None:
        numbers, kinds, unseen = _planned(plan, usd, paths, sys.modules[f"{package}.cloner.clone_plan"].path)
    else:
        # With replicated physics the engine copies the first env, whatever the others hold.
        differing = paths[:1] if env.cfg.scene.replicate_physics else paths
        numbers, kinds, unseen = built_stage.find_kinds(usd, differing, spec)
    terrain = _terrain(env)
    sites: tuple[Point, ...] = ()
    if terrain is None:
        origins = plan.positions if plan is not None and plan.positions is not None else env.scene.env_origins
        pitch = None if origins is None else built_stage.grid_pitch(origins)
        layout = replace(layout, spacing=layout.spacing if pitch is None else pitch, spawn_points=None)
    else:
        layout, sites = _on_terrain(terrain, layout)
    roots = {number: paths[number] for number in numbers}
    return roots, Envs(tuple(roots.values()), kinds, layout, sites, unseen)


def _planned(plan: Any, usd: Any, paths: list[str], query: Any) -> tuple[list[int], Kinds, int]:
    """Isaac Lab 3 spawns each asset in the first env that holds it, and the engine copies it from there."""
    topology, sources = plan.topology, query.get_asset_prototype_paths(plan)
    starts, assets = topology.world_prototype_starts.tolist(), topology.world_prototypes.tolist()
    counts = np.bincount(topology.world_prototype_layout)
    prefix = plan.env_template.partition("{}")[0]

    def env_of(source: str) -> int | None:
        number = source[len(prefix) :].partition("/")[0]
        return int(number) if source.startswith(prefix) and number.isdecimal() else None

    planned = [one for one in sources if one and env_of(one) is not None]
    # What code has put in the first env, beside the plan, is taken to be in all.
    members = built_stage.members(usd, paths[0])
    loose = [one for one in members if not any(f"{source}/".startswith(f"{one}/") for source in planned)]
    numbers, kinds = {0: None}, {}
    present = np.flatnonzero(counts)
    for kind in present[np.unique(np.linspace(0, len(present) - 1, _MOST_ENVS).astype(int))].tolist():
        own = [sources[asset] for asset in assets[starts[kind + 1] : starts[kind + 2]]]
        own = [one for one in own if one in planned and usd.GetPrimAtPath(one)]
        numbers.update(dict.fromkeys(env_of(one) or 0 for one in own))
        kinds[(*own, *loose)] = float(counts[kind])
    unread = {None, *planned}.difference(*kinds)
    spawning = {one for one in assets[starts[1] :] if getattr(plan.asset_cfgs[one], "spawn", None) is not None}
    return list(numbers), kinds, sum(sources[one] in unread for one in spawning)


def _terrain(env: Any) -> Any:
    """Returns the importer of a terrain with tiles to spawn on. A Direct task keeps it under any name."""
    held = (getattr(env.scene, "terrain", None), *vars(env).values())
    return next((one for one in held if getattr(one, "__dict__", {}).get("terrain_origins") is not None), None)


def _on_terrain(terrain: Any, layout: Layout) -> tuple[Layout, tuple[Point, ...]]:
    """Robots start on the tiles up to a level. The config knows better how far a curriculum then crowds them."""
    rows = terrain.terrain_origins.tolist()
    level = terrain.cfg.max_init_terrain_level
    sites = tuple((x, y, z) for row in rows[: None if level is None else level + 1] for x, y, z in row)
    pitch = built_stage.pitch(sites) or layout.spacing
    return replace(layout, spacing=pitch, spawn_points=min(layout.spawn_points or len(sites), len(sites))), sites
