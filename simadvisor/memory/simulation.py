"""The memory that PhysX grows by itself, as envs, pairs and patches are added.

The bytes for each item are sums over the engine's allocations; docs/method.md says which factors are fitted.
"""

from __future__ import annotations

from simadvisor.demand.figures import Figures, Load
from simadvisor.units import MIB

_AGGREGATE = 102_912  # For up to 1,024 shapes.
_RIGID_PATCH = 1352
_LINK_PATCH = 1868
_JOINT = 7000
# An articulation's first patches against statics, and against itself, are kept in lists of these lengths at most.
_STATIC_LIST = 16
_SELF_LIST = 32

# A buffer that grows at least doubles, and a small one is rounded up to a power of two.
_SLACK = 1.3
# The worst of many envs has about this many times the patches of a busy one, and sets the lists' length for all.
_WORST_ENV = 2.0
_CONVEX_CORE_KERNELS = 640 * MIB  # Seen in every scene with a cylinder, whatever its env count.


def terms(figures: Figures, load: Load, num_envs: int) -> dict[str, tuple[float, float]]:
    """Returns the device and pinned bytes that are asked for, by what they are for."""
    held, busy = figures.inventory, figures.busy.each
    count = len(held.articulations)
    links, dofs = (sum(one[side] for one in held.articulations) for side in (0, 1))
    most_links, most_dofs = (max((one[side] for one in held.articulations), default=0) for side in (0, 1))
    static_list = min(_WORST_ENV * busy["static_patches"], _STATIC_LIST)
    self_list = min(_WORST_ENV * busy["self_patches"], _SELF_LIST)
    each: dict[str, tuple[float, float]] = {
        "aggregates": (_AGGREGATE * max(held.aggregates, bool(held.aggregates) * held.shapes / 1024), 0),
        # Every articulation is padded to the largest.
        "articulations": (
            count * (1060 * most_links + 400 * most_dofs + 2100) + 2144 * links + 48 * dofs,
            count * (100 * most_links + 12 * most_dofs + 964) + 744 * links,
        ),
        "bodies": (880 * held.free_bodies + _JOINT * held.joints, 320 * held.free_bodies),
        "shapes": (510 * held.shapes + 3428 * held.top_level_boxes, 240 * held.shapes),
        "lists": (_LINK_PATCH * count * (static_list + self_list), 0),
    }
    found = {name: (device * num_envs, pinned * num_envs) for name, (device, pinned) in each.items()}
    pair = 2 * 132 + 170 + 16 * held.most_patches_a_pair
    found["pairs"] = (pair * load["pairs"] + 2 * load["manifold_bytes"], 210 * load["pairs"])
    listed = min(load["static_patches"], _STATIC_LIST * num_envs) + min(load["self_patches"], _SELF_LIST * num_envs)
    rigid = max(load["patches"] - load["link_patches"], 0.0)
    patches = _RIGID_PATCH * rigid + _LINK_PATCH * max(load["link_patches"] - listed, 0.0)
    found["patches"] = (patches, 50 * load["patches"])
    return found


def grown(figures: Figures, load: Load, num_envs: int) -> tuple[float, float]:
    """Returns the device and pinned bytes that are held."""
    found, held = terms(figures, load, num_envs), figures.inventory
    device = sum(value[0] * (1 if name == "aggregates" else _SLACK) for name, value in found.items())
    pinned = _SLACK * sum(value[1] for value in found.values())
    return device + held.geometry_bytes + _CONVEX_CORE_KERNELS * bool(held.convex_cores), pinned
