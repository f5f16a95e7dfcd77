"""Reads a stage of thousands of envs, by a few of them. Importing this imports the host's `pxr`."""

from __future__ import annotations

import re
from typing import Any, Iterable, Mapping, Sequence

import numpy as np

from simadvisor.frameworks.hook import BuiltStage, Unrecognised
from simadvisor.scene.assets.usd.reader import read_open_stage
from simadvisor.scene.assets.usd.walk import Scope
from simadvisor.scene.built import assemble
from simadvisor.scene.capture import EnvKind
from simadvisor.scene.spec import SceneSpec

_GROUPS = "/World/collisions"  # Where the cloners put one collision group per env.


def read_built(built: BuiltStage, spec: SceneSpec) -> tuple[tuple[EnvKind, ...], list[str]]:
    """Returns the scene of each kind of env, and the files on this disk that the stage is composed of."""
    with np.errstate(all="ignore"):  # The host may have told numpy to raise on harmless underflows.
        kinds = assemble(read_open_stage(built.stage, built.scope), built.envs, spec)
    paths = (layer.realPath for layer in built.stage.GetUsedLayers())
    return kinds, sorted(path for path in paths if path and "://" not in path)


def scope_of(stage: Any, envs: Mapping[int, str], kinds: Iterable[Sequence[str]] = ()) -> Scope:
    """Returns a scope of these envs, given by their numbers and prims, and of all that is outside every env.

    With `kinds`, the prims that each kind of env holds, it leaves out those of the envs' members that no kind needs.
    """
    for path in envs.values():
        if not stage.GetPrimAtPath(path):
            raise Unrecognised(f"there is no env at {path}")
    parent, _, name = next(iter(envs.values())).rpartition("/")
    prefix = name.rstrip("0123456789")
    siblings = "\n".join(stage.GetPrimAtPath(parent or "/").GetChildrenNames())
    beside = re.sub(rf"(?m)^{re.escape(prefix)}\d+$", "", siblings).split()
    children = {parent: [*(path.rpartition("/")[2] for path in envs.values()), *beside]}
    needed = {f"{prim}/" for prims in kinds for prim in prims}
    for env in envs.values() if needed else ():
        kept = (one for one in members(stage, env) if any(prim.startswith(f"{one}/") for prim in needed))
        children[env] = [one.rpartition("/")[2] for one in kept]
    groups = [f"group{number}" for number in envs] if has_env_groups(stage) else []
    if groups:
        # The group of the shared things lists every env. A shape in no group meets all others, which is the same.
        children[_GROUPS] = groups
    return Scope(frozenset(envs.values()), children, frozenset(f"{_GROUPS}/{name}" for name in groups))


def has_env_groups(stage: Any) -> bool:
    return bool(stage.GetPrimAtPath(f"{_GROUPS}/group0"))


def members(stage: Any, env: str) -> tuple[str, ...]:
    return tuple(f"{env}/{name}" for name in stage.GetPrimAtPath(env).GetChildrenNames())


def pitch(origins: Sequence[Sequence[float]]) -> float | None:
    """Returns how far the first env is from the nearest of the others, or None if it is alone."""
    (x, y, *_), *others = origins
    return min((round(((x - one[0]) ** 2 + (y - one[1]) ** 2) ** 0.5, 3) for one in others), default=None)
