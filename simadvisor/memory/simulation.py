"""The memory that PhysX grows by itself, as envs, pairs and patches are added."""

from __future__ import annotations

from simadvisor.demand.figures import Figures, Inventory, Load
from simadvisor.memory.constants import chosen, fitted
from simadvisor.physx import growth
from simadvisor.physx.pairs import SDF_PATCHES


def grown(figures: Figures, load: Load, num_envs: int) -> tuple[float, float]:
    """Returns the device and pinned bytes that are held, for the whole scene's `load`."""
    held = figures.inventory
    objects = _objects(held)
    solver_slack = fitted.SLACK_SDF_SOLVER if held.most_patches_a_pair == SDF_PATCHES else fitted.SLACK_SOLVER

    device = (_aggregates(held) + fitted.SLACK_OBJECTS * objects.device) * num_envs
    device += fitted.SLACK_PAIRS * _pairs(held, load)
    device += solver_slack * _solver(figures, load, num_envs)
    device += held.geometry_bytes + (fitted.CONVEX_CORE_KERNELS if held.convex_cores else 0)

    pinned = objects.pinned * num_envs + growth.PAIR.pinned * load["pairs"] + growth.PATCH.pinned * load["patches"]
    return device, fitted.SLACK_PINNED * pinned


def _objects(held: Inventory) -> growth.ItemCost:
    """Returns the bytes of one env's articulations, bodies, joints and shapes."""
    count = len(held.articulations)
    links, dofs = ([one[side] for one in held.articulations] for side in (0, 1))
    items = (
        (growth.ARTICULATION, count),
        (growth.LINK, sum(links)),
        (growth.DOF, sum(dofs)),
        (growth.PADDED_LINK, count * max(links, default=0)),
        (growth.PADDED_DOF, count * max(dofs, default=0)),
        (growth.FREE_BODY, held.free_bodies),
        (growth.JOINT, held.joints),
        (growth.SHAPE, held.shapes),
        (growth.TOP_LEVEL_BOX, held.top_level_boxes),
    )
    device = pinned = 0
    for cost, number in items:
        device += cost.device * number
        pinned += cost.pinned * number
    return growth.ItemCost(device, pinned)


def _aggregates(held: Inventory) -> float:
    """Returns the device bytes of one env's aggregates. One with very many shapes grows in proportion to them."""
    if not held.aggregates:
        return 0
    return growth.AGGREGATE.device * max(held.aggregates, held.shapes / growth.AGGREGATE_SHAPES)


def _pairs(held: Inventory, load: Load) -> float:
    """Returns the device bytes of all pairs in the narrowphase."""
    managers = growth.MANAGER_COPIES * growth.CONTACT_MANAGER.device
    each = managers + growth.PAIR.device + growth.FRICTION_INDEX.device * held.most_patches_a_pair
    return each * load["pairs"] + growth.MANAGER_COPIES * load["manifold_bytes"]


def _solver(figures: Figures, load: Load, num_envs: int) -> float:
    """Solver rows follow the patches in use, not the contacts and not the capacities."""
    lists = {"static_patches": growth.STATIC_LIST, "self_patches": growth.SELF_LIST}
    lengths = sum(min(chosen.WORST_ENV * figures.busy.each[name], most) for name, most in lists.items())
    listed = sum(min(load[name], most * num_envs) for name, most in lists.items())
    on_links = lengths * len(figures.inventory.articulations) * num_envs + max(load["link_patches"] - listed, 0.0)
    on_bodies = max(load["patches"] - load["link_patches"], 0.0)
    return growth.LINK_PATCH.device * on_links + growth.PATCH.device * on_bodies
