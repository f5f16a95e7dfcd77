"""Finds which envs differ, on a stage that holds them all and comes with no plan of them."""

from __future__ import annotations

from collections import Counter
from typing import Any, Dict, Iterator, Sequence, Tuple

from simadvisor.frameworks.common import built_stage
from simadvisor.scene.spec import ENV_PRIM, SceneSpec

_SURVEYED_ENVS = 256
_MOST_KINDS = 64  # That are read.
_SHAPING = frozenset(("typeName", "active", "references", "payload", "variantSelection"))

Kinds = Dict[Tuple[str, ...], float]


def survey(usd: Any, paths: Sequence[str], spec: SceneSpec) -> tuple[list[int], Kinds, int]:
    """Returns the numbers of the envs to read, the kinds of env, and how many of the config's assets were not found.

    A kind is made of the first of each prim's look-alikes, so a robot that all envs have is read once.
    """
    signatures = _Signatures(usd)
    first: dict[tuple[object, ...], tuple[int, str]] = {}
    counts: Counter[tuple[tuple[int, str], ...]] = Counter()
    for number, path in enumerate(paths[:_SURVEYED_ENVS]):
        if usd.GetPrimAtPath(path):  # An env that was cloned in Fabric alone is a copy of the first.
            own = built_stage.members(usd, path)
            counts[tuple(first.setdefault(signatures.of(prim), (number, prim)) for prim in own)] += 1
    kept = dict(counts.most_common(_MOST_KINDS))
    members = {member for kind in kept for member in kind}
    kinds = {tuple(prim for _, prim in kind): float(count) for kind, count in kept.items()}
    unseen = _not_found(spec, [prim for _, prim in members])
    return sorted({0, *(number for number, _ in members)}), kinds, max(unseen, len(first) - len(members))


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
