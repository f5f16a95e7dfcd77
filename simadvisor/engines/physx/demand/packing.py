"""A bound on what loose bodies need in one pile. A reset or a policy can make one wherever the config puts them."""

from __future__ import annotations

import numpy as np

from simadvisor.engines.physx import costs as cost
from simadvisor.engines.physx.demand.collision.shapes import CAPSULE, PLANE, SPHERE, Shapes
from simadvisor.engines.physx.demand.constants import chosen, tolerances
from simadvisor.engines.physx.demand.figures import Load, load


def pile_load(shapes: Shapes, tree: np.ndarray, loose: np.ndarray, link: np.ndarray, sdf: np.ndarray) -> Load:
    """Returns what the loose shapes add by lying against each other, and against the robots.

    Args:
        shapes: The env's.
        tree: For each shape, the body or articulation that it moves with, or 0 if it never moves.
        loose, link, sdf: For each shape, whether its tree is free, is an articulation, and whether it is an SDF mesh.
    """
    neighbours = _neighbours(shapes) * (loose & (shapes.kind != PLANE))

    def pairs_with(partners: np.ndarray) -> np.ndarray:
        """Returns each shape's half of its pairs with those of other trees."""
        others = np.count_nonzero(partners) - np.bincount(tree, partners)[tree]
        return np.minimum(neighbours, others) / 2

    pairs, with_links = pairs_with(tree > 0), pairs_with(link)
    patches = pairs + (cost.SDF_PATCHES - 1) * pairs_with(sdf) * sdf
    kinds = [shapes.kind == SPHERE, shapes.kind == CAPSULE]
    contacts = patches * np.select(kinds, [1, cost.ROUND_SIDE_CONTACTS], cost.CONVEX_PATCH_CONTACTS)
    robots, loose_robots = (len(np.unique(tree[some])) for some in (link, link & loose))
    return load(
        contacts=float(contacts.sum()),
        patches=float(patches.sum()),
        found_lost_pairs=float(pairs[~link].sum()),
        found_lost_aggregate_pairs=float(np.where(link, pairs, with_links).sum()),
        total_aggregate_pairs=float(robots * np.count_nonzero(loose & ~link) + loose_robots * (robots - 1) / 2),
    )


def _neighbours(shapes: Shapes) -> np.ndarray:
    """Returns how many boxes of its like each shape's box can overlap: stacked squarely, or jumbled if that is more."""
    sides = np.maximum(2 * shapes.half, np.maximum(shapes.offset[:, None], tolerances.VANISHING))
    reach = 2 * shapes.offset
    stacked = (1 + 2 * (1 + reach[:, None] / sides)).prod(axis=1) - 1
    width = sides.sum(axis=1) / 2  # The mean, over all directions.
    jumbled = chosen.PILE_DENSITY * (2 * (width + reach)[:, None] / sides).prod(axis=1)
    return np.maximum(stacked, jumbled)
