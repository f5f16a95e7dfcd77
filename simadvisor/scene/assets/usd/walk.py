"""Visits a stage's prims with all that each inherits from its ancestors."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Iterator, Mapping, Sequence

import numpy as np
from pxr import Usd, UsdGeom

from simadvisor.scene.assets import limits, poses
from simadvisor.scene.assets.draft import Draft
from simadvisor.scene.assets.usd import prims

ENVS = "/World/envs"
FIRST_ENV = f"{ENVS}/env_0"
OTHER_ENV = re.compile(r"env_(?!0$)\d+")


@dataclass(frozen=True)
class Scope:
    """Which prims of a stage are read, and which of them are envs. Each env is read in its own frame."""

    envs: frozenset[str] = frozenset({FIRST_ENV})
    children: Mapping[str, Sequence[str]] = field(default_factory=dict)  # The only ones to visit, by their parent.
    env_groups: frozenset[str] = frozenset()  # The envs' collision groups. They count as one, since envs lend prims.


@dataclass(frozen=True, eq=False)
class Visit:
    """A prim in one place. A point instancer's prototype is visited once for each instance."""

    prim: Usd.Prim
    name: str  # The prim's path; under a point instancer, with the instance's number.
    schemas: frozenset[str]
    affine: np.ndarray  # To the asset's frame, with scale.
    origin: np.ndarray  # The same for the stage's origin.
    parent: Visit | None = None
    depth: int = 0
    drawn: bool = True
    actor: str | None = None  # None outside the envs.

    def nearest(self, *schemas: str) -> Visit | None:
        """Returns this visit or its closest ancestor that has one of `schemas`."""
        visit: Visit | None = self
        while visit is not None and visit.schemas.isdisjoint(schemas):
            visit = visit.parent
        return visit


def walk(stage: Usd.Stage, origin: np.ndarray, scope: Scope, draft: Draft) -> Iterator[Visit]:
    """Yields each prim before its children. `origin` takes the stage's units and axes to ours."""
    pending = [_children(Visit(stage.GetPseudoRoot(), "", frozenset(), origin, origin), scope, draft)]
    count = 0
    while pending:
        visit = next(pending[-1], None)
        if visit is None:
            pending.pop()
            continue
        count += 1
        if count > limits.USD_PRIMS:
            raise draft.error(f"over the limit of {limits.USD_PRIMS:,} prims.")
        if visit.depth > limits.NESTING:
            raise draft.error(
                f"prims are nested over the limit of {limits.NESTING} deep, or a point instancer instances itself."
            )
        yield visit
        pending.append(_children(visit, scope, draft))


def _children(parent: Visit, scope: Scope, draft: Draft) -> Iterator[Visit]:
    if parent.prim.IsA(UsdGeom.PointInstancer):
        yield from _instances(parent, scope, draft)
        return
    if parent.name in scope.children:
        children = [prim for prim in map(parent.prim.GetChild, scope.children[parent.name]) if prim and prim.IsActive()]
    else:
        children = parent.prim.GetFilteredChildren(Usd.TraverseInstanceProxies())
    for prim in children:
        yield _visit(prim, f"{parent.name}/{prim.GetName()}", parent, parent.affine, scope, draft)


def _instances(parent: Visit, scope: Scope, draft: Draft) -> Iterator[Visit]:
    stage, instancer = parent.prim.GetStage(), UsdGeom.PointInstancer(parent.prim)
    prototypes = [stage.GetPrimAtPath(path) for path in prims.targets(parent.prim, "prototypes")]
    # Scattered scenery can have millions of instances, and no part in the physics.
    physical = [bool(prototype) and _collides(prototype) for prototype in prototypes]
    if not any(physical):
        return
    choices = list(prims.value(parent.prim, "protoIndices", ()))
    places = instancer.ComputeInstanceTransformsAtTime(
        prims.START, prims.START, UsdGeom.PointInstancer.ExcludeProtoXform, UsdGeom.PointInstancer.IgnoreMask
    )
    if len(places) != len(choices) or not all(0 <= choice < len(prototypes) for choice in choices):
        raise draft.error(f"the positions and prototype indices of the point instancer `{parent.name}` do not match.")
    for number, (choice, place) in enumerate(zip(choices, places)):
        if physical[choice]:
            name = f"{parent.name}/{prototypes[choice].GetName()}[{number}]"
            yield _visit(prototypes[choice], name, parent, parent.affine @ prims.matrix(place), scope, draft)


def _collides(prototype: Usd.Prim) -> bool:
    below = Usd.PrimRange(prototype, Usd.TraverseInstanceProxies(Usd.PrimIsActive))
    return any("PhysicsCollisionAPI" in prims.schemas(prim) for prim in below)


def _visit(prim: Usd.Prim, name: str, parent: Visit, above: np.ndarray, scope: Scope, draft: Draft) -> Visit:
    affine, origin, actor = prims.placed(prim, above, parent.origin), parent.origin, parent.actor
    if name in scope.envs:
        draft.check_numbers(name, affine)
        # The env's frame replaces the stage's, but keeps our units and our up axis.
        shift = poses.split(origin)[0] @ poses.inverse(poses.split(affine)[0])
        affine, origin, actor = shift @ affine, shift @ origin, prim.GetName()
    elif parent.name in scope.envs:
        actor = prim.GetName()
    hidden = prims.value(prim, "visibility") == "invisible" or prims.value(prim, "purpose") in ("guide", "proxy")
    drawn = parent.drawn and not hidden
    return Visit(prim, name, prims.schemas(prim), affine, origin, parent, parent.depth + 1, drawn, actor)
