"""A bound on the shape pairs of a robot that folds onto itself, which a few posed copies may never show."""

from __future__ import annotations

import math

import numpy as np

from simadvisor.engines.physx.demand.arrays import length
from simadvisor.engines.physx.demand.collision.shapes import Posed
from simadvisor.engines.physx.demand.constants import budgets, chosen
from simadvisor.scene.assets.model import Articulation, Asset


def folded_pairs(model: Asset, body: np.ndarray, spawn: Posed) -> float:
    """Returns the pairs that one env gains if, in each self-colliding robot, `FOLDS` links lie wholly on others.

    `body` is that of each shape. Parent and child count too, since the broadphase pairs them before any filter.
    """
    order = np.argsort(body, kind="stable")
    shapes_of = np.split(order, np.searchsorted(body[order], np.arange(1, len(model.bodies))))
    robots = [tree for tree in model.articulations if tree.self_collision and not model.bodies[tree.root].shared]
    step = max(len(robots) // budgets.FOLDED_ROBOTS, 1)
    total = 0.0
    for tree in sorted(robots, key=lambda tree: -len(tree.joints))[::step]:
        parts = [np.concatenate([shapes_of[link] for link in links]) for links in _rigid_parts(model, tree)]
        total += step * _gained([rows for rows in parts if len(rows)], spawn)
    return total


def _rigid_parts(model: Asset, tree: Articulation) -> list[list[int]]:
    """Groups the links that fixed joints hold together."""
    part_of = {tree.root: [tree.root]}
    for joint in (model.joints[index] for index in tree.joints):
        assert joint.parent is not None
        part_of[joint.child] = [] if joint.axes else part_of[joint.parent]
        part_of[joint.child].append(joint.child)
    return [links for first, links in part_of.items() if links[0] == first]


def _gained(parts: list[np.ndarray], spawn: Posed) -> float:
    """Takes the shapes of each rigid part, and folds those parts together that gain the most pairs by it."""
    large = sorted(parts, key=lambda rows: -len(rows))[: budgets.FOLDED_PARTS]
    if len(large) < 2:
        return 0.0
    samples = [rows[:: math.ceil(len(rows) / budgets.FOLDED_SHAPES)] for rows in large]
    counts, sampled = np.array([len(rows) for rows in large]), np.array([len(rows) for rows in samples])
    radius = spawn.size + spawn.offset
    probes = np.array([radius[rows].mean() for rows in samples])
    share = np.array([_most_met(spawn.centre[rows], radius[rows], probes) for rows in samples])
    at_spawn = _overlapping(spawn, np.concatenate(samples), np.cumsum(sampled) - sampled) / np.outer(sampled, sampled)
    gains = np.triu(np.maximum(np.minimum(share, share.T) - at_spawn, 0.0) * np.outer(counts, counts), 1)

    total, folds = 0.0, np.zeros(len(large), dtype=int)
    for _ in range(chosen.FOLDS):
        first, second = divmod(int(gains.argmax()), len(large))
        total, gains[first, second] = total + float(gains[first, second]), 0.0
        folds[[first, second]] += 1
        gains[folds >= 2] = gains[:, folds >= 2] = 0.0  # A link has two sides.
    return total


def _most_met(centre: np.ndarray, radius: np.ndarray, probes: np.ndarray) -> np.ndarray:
    """Returns the largest share of these spheres that one of each probe's radius can meet: it must span their gaps."""
    gaps = length(centre[:, None] - centre) - radius[:, None] - radius
    return (gaps <= 2 * probes[:, None, None]).mean(axis=2).max(axis=1)


def _overlapping(spawn: Posed, rows: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """Returns how many boxes overlap between each two runs of these shapes."""
    reaches = np.ones((len(rows), len(rows)), dtype=bool)
    for low, high in zip(spawn.low[rows].T, spawn.high[rows].T):
        reaches &= low[:, None] <= high
    return np.add.reduceat(np.add.reduceat(reaches & reaches.T, starts, axis=0, dtype=int), starts, axis=1)
