"""Makes the scene of each kind of env from a stage that a framework has built, and from what only its config knows."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, replace
from typing import Mapping, Sequence

from simadvisor.errors import AdvisorError
from simadvisor.scene import parts, placing, terrain
from simadvisor.scene.assets import urls
from simadvisor.scene.assets.model import Asset
from simadvisor.scene.build import DEFAULT_DT
from simadvisor.scene.capture import MOST_KINDS, EnvKind
from simadvisor.scene.model import Actor, Scene
from simadvisor.scene.spec import ENV_PRIM, ActorSpec, Layout, Point, SceneSpec
from simadvisor.support.notes import Note

_TO_READ_ALL = "Capture the scene with at least one env per asset."


@dataclass(frozen=True)
class Envs:
    """What a framework knows of its envs that their prims do not show."""

    roots: tuple[str, ...]  # The prims of the envs that were read.
    kinds: Mapping[tuple[str, ...], float]  # The prims that an env holds, and the share of envs that hold just those.
    layout: Layout
    sites: tuple[Point, ...] = ()  # Where on a shared terrain the envs spawn.
    unseen: int = 0  # Assets that some env of a larger run would hold, and that were not read.


def assemble(stage: Asset, envs: Envs, spec: SceneSpec) -> tuple[EnvKind, ...]:
    """Returns the kinds of env, the most intricate first. `stage` holds the prims of all kinds, and what they share."""
    owners = [_owner(body.name, body.actor, envs.roots, spec.actors) for body in stage.bodies]
    bodies = tuple(replace(body, actor=owner.name) for body, owner in zip(stage.bodies, owners))
    stage, sites, left_out = terrain.cropped(replace(stage, bodies=bodies), envs.sites)
    if envs.unseen:
        unread = f"{envs.unseen:,} of the assets that envs choose among were not read"
        note = Note("assumed", f"{unread}, and are taken to be like the rest.", _TO_READ_ALL)
        stage = replace(stage, notes=(*stage.notes, note))
    actors = {owner.name: owner for owner in owners}
    kinds = []
    for share, model in representatives([(share, _env(stage, prims)) for prims, share in envs.kinds.items()]):
        if not model.shapes:
            raise AdvisorError("The built scene holds no collision shapes, so there is nothing to estimate.")
        rows: tuple[Actor, ...] = ()
        for name in dict.fromkeys(body.actor for body in model.bodies):
            model, path = placing.as_reset(model, actors[name]), actors[name].path
            rows += (Actor(name, "capture", path and urls.redacted(path), triangles_left_out=left_out[name]),)
        dt = spec.dt or model.dt or DEFAULT_DT
        scene = Scene(model, rows, envs.layout, dt, complete=not envs.unseen, sites=sites, episodes=spec.episodes)
        kinds.append(EnvKind(share, scene))
    return tuple(kinds)


def _owner(path: str, prim_name: str, roots: Sequence[str], actors: Sequence[ActorSpec]) -> ActorSpec:
    """Returns the config's actor that a body is part of, or one that only has the name of the body's prim."""
    root = next((root for root in roots if path.startswith(f"{root}/")), None)
    path = ENV_PRIM + path[len(root) :] if root else path
    prims = ((actor, actor.prim.replace(ENV_PRIM, re.escape(ENV_PRIM))) for actor in actors if actor.prim)
    placed = [actor for actor, pattern in prims if placing.matches(f"(?:{pattern})(?:/.*)?", [path])]
    named = [actor for actor in actors if not actor.prim and actor.name.lower() == prim_name.lower()]
    unknown = f"{prim_name}_prim" if any(actor.name == prim_name for actor in actors) else prim_name
    if placed:
        return max(placed, key=lambda actor: len(actor.prim or ""))
    return named[0] if named else ActorSpec(unknown)


def _env(stage: Asset, prims: Sequence[str]) -> Asset:
    """Returns what is shared and what is under `prims`. A prim that is named twice is there twice."""

    def under(prefixes: Sequence[str]) -> set[int]:
        starts = tuple(f"{prefix}/" for prefix in prefixes)
        return {index for index, body in enumerate(stage.bodies) if f"{body.name}/".startswith(starts)}

    shared = {index for index, body in enumerate(stage.bodies) if body.shared}
    repeats = [prim for index, prim in enumerate(prims) if prim in prims[:index]]
    return parts.join(
        [parts.subset(stage, shared | under(prims)), *(parts.subset(stage, under([one])) for one in repeats)]
    )


def representatives(kinds: list[tuple[float, Asset]]) -> list[tuple[float, Asset]]:
    """Sorts many kinds into a few groups, for each of which its most intricate member stands."""
    alike: dict[tuple[object, ...], list[tuple[float, Asset]]] = {}
    for kind in sorted(kinds, key=lambda kind: parts.intricacy(kind[1]), reverse=True):
        alike.setdefault(parts.outline(kind[1]), []).append(kind)
    runs = list(alike.values())
    size, total = math.ceil(len(runs) / MOST_KINDS), sum(share for share, _ in kinds)
    groups = [[kind for run in runs[start : start + size] for kind in run] for start in range(0, len(runs), size)]
    return [(min(sum(share for share, _ in group) / total, 1.0), group[0][1]) for group in groups]
