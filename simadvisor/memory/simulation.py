"""The memory that PhysX grows by itself, as envs, pairs and patches are added. docs/method.md has the sources."""

from __future__ import annotations

from simadvisor.demand.figures import Inventory, Load

# A buffer that grows at least doubles, and a small one is rounded up to a power of two.
_SLACK = 1.4
_AGGREGATE = 102_912
_AGGREGATE_SHAPES = 1024
_RIGID_PATCH = 1352
_LINK_PATCH = 1868
_CONVEX_CORE_KERNELS = 600 * 2**20


def terms(held: Inventory, load: Load, num_envs: int) -> dict[str, tuple[float, float]]:
    """Returns device and pinned bytes, by what they are for."""
    count = len(held.articulations)
    links, dofs = (sum(one[side] for one in held.articulations) for side in (0, 1))
    most_links, most_dofs = (max((one[side] for one in held.articulations), default=0) for side in (0, 1))
    each = {
        "aggregates": (
            held.aggregates * _AGGREGATE * max(held.shapes / max(held.aggregates, 1) / _AGGREGATE_SHAPES, 1),
            140 * held.aggregates,
        ),
        "articulations": (
            count * (1060 * most_links + 400 * most_dofs + 2100) + 1.5 * (1400 * links + 48 * dofs) + 744 * links,
            count * (100 * most_links + 12 * most_dofs + 824) + 744 * links,
        ),
        "bodies": (880 * held.free_bodies + 7000 * held.joints, 320 * held.free_bodies),
        "shapes": (510 * held.shapes, 240 * held.shapes),
        "boxes": (3428 * held.top_level_boxes, 0),
    }
    found = {name: (device * num_envs, pinned * num_envs) for name, (device, pinned) in each.items()}
    pair = 2 * 132 + 170 + 16 * held.most_patches_a_pair
    found["pairs"] = (pair * load["pairs"] + 2 * load["manifold_bytes"], 210 * load["pairs"])
    rigid = max(load["patches"] - load["link_patches"], 0.0)
    found["rigid"] = (_RIGID_PATCH * rigid, 50 * rigid)
    found["link"] = (_LINK_PATCH * load["link_patches"], 50 * load["link_patches"])
    return found


def grown(held: Inventory, load: Load, num_envs: int) -> tuple[float, float]:
    """Returns device and pinned bytes."""
    found = terms(held, load, num_envs)
    device = sum(value[0] * (1 if name == "aggregates" else _SLACK) for name, value in found.items())
    pinned = _SLACK * sum(value[1] for value in found.values())
    return device + held.geometry_bytes + _CONVEX_CORE_KERNELS * bool(held.convex_cores), pinned
