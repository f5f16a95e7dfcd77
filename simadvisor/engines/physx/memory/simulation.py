"""The memory that PhysX grows by itself, as envs, pairs and patches are added."""

from __future__ import annotations

from simadvisor.engines.physx import costs
from simadvisor.engines.physx.costs import SDF_PATCHES
from simadvisor.engines.physx.demand.figures import Figures, Inventory, Load
from simadvisor.engines.physx.memory.constants import chosen, fitted


def grown(figures: Figures, load: Load, num_envs: int) -> tuple[float, float]:
    """Returns the device and pinned bytes that are held, for the whole scene's `load`."""
    held = figures.inventory
    objects = _objects(held)
    solver_slack = fitted.SLACK_SDF_SOLVER if held.most_patches_a_pair == SDF_PATCHES else fitted.SLACK_SOLVER

    device = (_aggregates(held) + fitted.SLACK_OBJECTS * objects.device) * num_envs
    device += fitted.SLACK_PAIRS * _pairs(held, load)
    device += solver_slack * _solver(figures, load, num_envs)
    device += held.geometry_bytes + (fitted.CONVEX_CORE_KERNELS if held.convex_cores else 0)

    pinned = objects.pinned * num_envs + costs.PAIR.pinned * load["pairs"] + costs.PATCH.pinned * load["patches"]
    return device, fitted.SLACK_PINNED * pinned


def _objects(held: Inventory) -> costs.ItemCost:
    """Returns the bytes of one env's articulations, bodies, joints and shapes."""
    count = len(held.articulations)
    links, dofs = ([one[side] for one in held.articulations] for side in (0, 1))
    items = (
        (costs.ARTICULATION, count),
        (costs.LINK, sum(links)),
        (costs.DOF, sum(dofs)),
        (costs.PADDED_LINK, count * max(links, default=0)),
        (costs.PADDED_DOF, count * max(dofs, default=0)),
        (costs.FREE_BODY, held.free_bodies),
        (costs.JOINT, held.joints),
        (costs.SHAPE, held.shapes),
        (costs.TOP_LEVEL_BOX, held.top_level_boxes),
    )
    device = pinned = 0
    for cost, number in items:
        device += cost.device * number
        pinned += cost.pinned * number
    return costs.ItemCost(device, pinned)


def _aggregates(held: Inventory) -> float:
    """Returns the device bytes of one env's aggregates. One with very many shapes grows in proportion to them."""
    if not held.aggregates:
        return 0
    return costs.AGGREGATE.device * max(held.aggregates, held.shapes / costs.AGGREGATE_SHAPES)


def _pairs(held: Inventory, load: Load) -> float:
    """Returns the device bytes of all pairs in the narrowphase."""
    managers = costs.MANAGER_COPIES * costs.CONTACT_MANAGER.device
    each = managers + costs.PAIR.device + costs.FRICTION_INDEX.device * held.most_patches_a_pair
    return each * load["pairs"] + costs.MANAGER_COPIES * load["manifold_bytes"]


def _solver(figures: Figures, load: Load, num_envs: int) -> float:
    """Solver rows follow the patches in use, not the contacts and not the capacities."""
    lists = {"static_patches": costs.STATIC_LIST, "self_patches": costs.SELF_LIST}
    lengths = sum(min(chosen.WORST_ENV * figures.busy.each[name], most) for name, most in lists.items())
    listed = sum(min(load[name], most * num_envs) for name, most in lists.items())
    on_links = lengths * len(figures.inventory.articulations) * num_envs + max(load["link_patches"] - listed, 0.0)
    on_bodies = max(load["patches"] - load["link_patches"], 0.0)
    return costs.LINK_PATCH.device * on_links + costs.PATCH.device * on_bodies
