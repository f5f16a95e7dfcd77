"""What a fixed robot needs once its policy has learned to go for the things in its reach, as random actions do not."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from simadvisor.engines.physx import costs as cost
from simadvisor.engines.physx.demand.arrays import length
from simadvisor.engines.physx.demand.collision.filters import Filters
from simadvisor.engines.physx.demand.collision.shapes import Posed
from simadvisor.engines.physx.demand.constants import budgets, chosen, fitted
from simadvisor.engines.physx.demand.figures import PAIR_KINDS, PARTS, Load, Source, load
from simadvisor.scene.assets.model import Articulation, Asset


class Sought(NamedTuple):
    """What is added to an env's expected load, and what a busy env has beyond that load."""

    expected: Load
    busy: Load
    sources: tuple[Source, ...]


def sought(model: Asset, body: np.ndarray, filters: Filters, spawn: Posed, parts: np.ndarray) -> Sought:
    """Counts robots that the task's actions are known to move. `body` is each shape's; `parts` is `Tally.parts`."""
    patches = parts[PARTS.index("patches")]
    # A pair with another thing counts only half to the robot's shape.
    touching = 2 * patches[:, PAIR_KINDS.index("object")] + patches[:, PAIR_KINDS.index("self")]
    usual, pressing, sources = 0.0, 0.0, []
    for tree in model.articulations[: budgets.MOST_GRASPS]:
        axes = [axis for index in tree.joints for axis in model.joints[index].axes]
        commanded = any(axis.swing or axis.effort for axis in axes)
        own = filters.tree == tree.root
        if not (tree.fixed and commanded and own.any() and _reaches_a_thing(model, tree, filters, spawn)):
            continue
        posed = float(touching[own].sum())
        pressing += max(min(chosen.PRESSING_SHAPES, int((own & ~filters.anchored).sum())) - posed, 0.0)
        shapes_per_link = int(own.sum()) / len(np.unique(body[own]))
        missing = fitted.SOUGHT_PATCHES * shapes_per_link**fitted.SOUGHT_GROWTH - posed
        if missing > 0:
            usual += missing
            tip = model.bodies[body[own].max()]
            sources.append(Source(tip.actor, tip.name, "object", fitted.CONTACTS_POLYTOPES * missing, missing, 0, 0))
    return Sought(_touches(usual), _touches(pressing), tuple(sources))


def _reaches_a_thing(model: Asset, tree: Articulation, filters: Filters, spawn: Posed) -> bool:
    """Whether the robot, stretched out, meets the box of something that can move."""
    span = {tree.root: 0.0}
    for joint in (model.joints[index] for index in tree.joints):
        assert joint.parent is not None
        step = model.bodies[joint.child].pose[:3, 3] - model.bodies[joint.parent].pose[:3, 3]
        slide = sum(axis.upper - axis.lower for axis in joint.axes if axis.kind == "linear")
        span[joint.child] = span[joint.parent] + float(length(step)) + min(slide, chosen.FREE_TRAVEL)
    own, base = filters.tree == tree.root, model.bodies[tree.root].pose[:3, 3]
    things = np.flatnonzero(~own & ~filters.anchored & ~filters.shared)
    gaps = length(np.clip(base, spawn.low[things], spawn.high[things]) - base)
    return bool((gaps <= max(span.values()) + 2 * spawn.size[np.flatnonzero(own)].max()).any())


def _touches(patches: float) -> Load:
    return load(
        contacts=fitted.CONTACTS_POLYTOPES * patches,
        patches=patches,
        pairs=patches,
        manifold_bytes=cost.CONVEX_MANIFOLD * patches,
        link_patches=patches,
    )
