"""Reads a stage of thousands of envs, by a few of them. Importing this imports the host's `pxr`."""

from __future__ import annotations

import re
from collections import Counter
from typing import Any, Dict, Iterable, Iterator, Mapping, Sequence, Tuple

import numpy as np

from simadvisor.errors import Unrecognised
from simadvisor.frameworks.hook import BuiltStage
from simadvisor.scene.assets.usd import read_open_stage
from simadvisor.scene.assets.usd.prims import Scope
from simadvisor.scene.built import assemble
from simadvisor.scene.capture import EnvKind
from simadvisor.scene.spec import ENV_PRIM, SceneSpec

_GROUPS = "/World/collisions"  # Where the cloners put one collision group per env.
NEIGHBOURS = 256  # Enough to hold the first env's nearest one in any grid, since the next env is beside it.

_COMPARED_ENVS = 256
_MOST_KINDS = 64  # That are read.
_SHAPING = frozenset(("typeName", "active", "references", "payload", "variantSelection"))

Kinds = Dict[Tuple[str, ...], float]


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


def grid_pitch(origins: Any) -> float | None:
    """The same, for an array or a tensor with the origins of all envs."""
    return pitch(origins[:NEIGHBOURS].tolist())


def find_kinds(usd: Any, paths: Sequence[str], spec: SceneSpec) -> tuple[list[int], Kinds, int]:
    """Returns the numbers of the envs to read, the kinds of env, and how many of the config's assets were not found.

    It is for a stage that holds all envs and comes with no plan of them. A kind names the first of each set of equal
    prims, so a robot that all envs have is read once.
    """
    signatures = _Signatures(usd)
    first: dict[tuple[object, ...], tuple[int, str]] = {}
    counts: Counter[tuple[tuple[int, str], ...]] = Counter()
    for number, path in enumerate(paths[:_COMPARED_ENVS]):
        if usd.GetPrimAtPath(path):  # An env that was cloned in Fabric alone is a copy of the first.
            own = members(usd, path)
            counts[tuple(first.setdefault(signatures.of(prim), (number, prim)) for prim in own)] += 1
    kept = dict(counts.most_common(_MOST_KINDS))
    distinct = {member for kind in kept for member in kind}
    kinds = {tuple(prim for _, prim in kind): float(count) for kind, count in kept.items()}
    unseen = _not_found(spec, [prim for _, prim in distinct])
    return sorted({0, *(number for number, _ in distinct)}), kinds, max(unseen, len(first) - len(distinct))


class _Signatures:
    """Tells prims apart by what was spawned there, which is far less than what that brings in from files."""

    def __init__(self, usd: Any) -> None:
        self._usd, self._layer = usd, usd.GetRootLayer()
        self._known: dict[object, tuple[object, ...]] = {}  # By the spec, which clones inherit from the first env.

    def of(self, path: str) -> tuple[object, ...]:
        specs = [spec for spec in self._usd.GetPrimAtPath(path).GetPrimStack() if spec.layer == self._layer]
        for spec in specs:
            if spec.path not in self._known:
                self._known[spec.path] = tuple(_facts(spec))
        return (path.rpartition("/")[2], *(self._known[spec.path] for spec in specs))


def _facts(spec: Any) -> Iterator[object]:
    """Sizes and colours are left out: envs that differ only in those are sized alike."""
    if not _SHAPING.isdisjoint(spec.ListInfoKeys()):  # Most specs only set properties of a prim from a file.
        arcs = (*spec.referenceList.GetAddedOrExplicitItems(), *spec.payloadList.GetAddedOrExplicitItems())
        points = spec.attributes.get("points")
        yield spec.name, spec.typeName, spec.active, len(points.default or ()) if points else 0
        yield from ((arc.assetPath, arc.primPath) for arc in arcs)
        yield from spec.variantSelections.items()
    for child in spec.nameChildren:
        yield from _facts(child)


def _not_found(spec: SceneSpec, prims: Sequence[str]) -> int:
    found = Counter(prim.rpartition("/")[2] for prim in prims)
    missing = 0
    for actor in spec.actors:
        if actor.choices and (actor.prim or "").startswith(f"{ENV_PRIM}/"):
            unlike = {(one.path, one.primitive and one.primitive.kind) for one in actor.choices}
            missing += max(len(unlike) - found.get(str(actor.prim).split("/")[1], len(unlike)), 0)
    return missing
