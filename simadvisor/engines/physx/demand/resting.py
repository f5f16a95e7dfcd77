"""What bodies that the episode left in the air will need once they are down."""

from __future__ import annotations

import numpy as np

from simadvisor.engines.physx import costs as cost
from simadvisor.engines.physx.demand.collision.shapes import CAPSULE, MESH, PLANE, SDF, SPHERE, Shapes
from simadvisor.engines.physx.demand.constants import chosen, fitted
from simadvisor.engines.physx.demand.figures import Load, load


def resting_load(shapes: Shapes, tree: np.ndarray, link: np.ndarray, share: np.ndarray, cell: float | None) -> Load:
    """Returns the load of trees that lie on the ground, each on some of its shapes.

    Args:
        shapes: The env's.
        tree, link: For each shape, its tree and whether it is on an articulation.
        share: For each tree, the share of envs in which to count it.
        cell: The side of a cell of the ground, if that is a mesh.
    """
    count = np.bincount(tree, minlength=len(share))[tree]
    pairs = share[tree] * np.clip(chosen.RESTING_SHAPES / count, chosen.RESTING_SHARE, 1.0) * (shapes.kind != PLANE)
    kinds = [shapes.kind == SPHERE, shapes.kind == CAPSULE, shapes.kind == SDF]
    each = np.select(kinds, [1, cost.ROUND_SIDE_CONTACTS, cost.MESH_PATCH_CONTACTS], cost.CONVEX_PATCH_CONTACTS)
    patches = pairs * (fitted.ROUGH_GROUND if cell else 1.0)
    triangles = 2 * (2 * shapes.half.mean(axis=1) / cell + 1) ** 2 * (shapes.kind < MESH) if cell else 0.0
    on_links = float((patches * link).sum())
    return load(
        contacts=float((patches * each).sum()),
        patches=float(patches.sum()),
        found_lost_pairs=float((pairs * ~link).sum()),
        found_lost_aggregate_pairs=float((pairs * link).sum()),
        total_aggregate_pairs=float((share[tree] * link / count).sum()),
        collision_stack=cost.STACK_PER_TRIANGLE * float((pairs * triangles).sum()),
        pairs=float(pairs.sum()),
        manifold_bytes=(cost.MESH_MANIFOLD if cell else cost.CONVEX_MANIFOLD) * float(pairs.sum()),
        link_patches=on_links,
        static_patches=on_links,
    )
