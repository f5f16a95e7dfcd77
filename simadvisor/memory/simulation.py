"""The memory that PhysX grows by itself, as envs, pairs and patches are added.

The bytes for each item are sums over the engine's allocations. The slack factors are fitted to measured runs.
"""

from __future__ import annotations

from simadvisor.demand.figures import Figures, Load
from simadvisor.physx.pairs import SDF_PATCHES
from simadvisor.support.units import MIB

_AGGREGATE = 102_912  # For up to 1,024 shapes.
_RIGID_PATCH = 1352
_LINK_PATCH = 1868
_JOINT = 7000
# An articulation's first patches against statics, and against itself, are kept in lists of these lengths at most.
_STATIC_LIST = 16
_SELF_LIST = 32

# A buffer that grows at least doubles, and a small one is rounded up to a power of two.
_SLACK_OBJECTS = 1.85
_SLACK_PAIRS = 1.2
_SLACK_SOLVER = 1.9
_SLACK_SDF_SOLVER = 2.5  # One pair's many patches go to as many partitions, each padded.
_SLACK_PINNED = 1.45
# The worst of many envs has about this many times the patches of a busy one, and sets the lists' length for all.
_WORST_ENV = 2.0
_CONVEX_CORE_KERNELS = 680 * MIB  # Taken once an exact cylinder or cone is tested, whatever the env count.


def grown(figures: Figures, load: Load, num_envs: int) -> tuple[float, float]:
    """Returns the device and pinned bytes that are held, for the whole scene's `load`."""
    held = figures.inventory
    count = len(held.articulations)
    links, dofs = (sum(one[side] for one in held.articulations) for side in (0, 1))
    # Every articulation is padded to the largest.
    most_links, most_dofs = (max((one[side] for one in held.articulations), default=0) for side in (0, 1))
    objects = count * (1060 * most_links + 400 * most_dofs + 2100) + 2144 * links + 48 * dofs
    objects += 880 * held.free_bodies + _JOINT * held.joints + 510 * held.shapes + 3428 * held.top_level_boxes
    aggregates = _AGGREGATE * max(held.aggregates, bool(held.aggregates) * held.shapes / 1024)
    pairs = (2 * 132 + 170 + 16 * held.most_patches_a_pair) * load["pairs"] + 2 * load["manifold_bytes"]
    device = (aggregates + _SLACK_OBJECTS * objects) * num_envs + _SLACK_PAIRS * pairs
    slack = _SLACK_SDF_SOLVER if held.most_patches_a_pair == SDF_PATCHES else _SLACK_SOLVER
    device += slack * _solver(figures, load, num_envs)
    device += held.geometry_bytes + _CONVEX_CORE_KERNELS * held.convex_cores

    staged = (
        count * (100 * most_links + 12 * most_dofs + 964) + 744 * links + 320 * held.free_bodies + 240 * held.shapes
    )
    return device, _SLACK_PINNED * (staged * num_envs + 210 * load["pairs"] + 50 * load["patches"])


def _solver(figures: Figures, load: Load, num_envs: int) -> float:
    """Solver rows follow the patches in use, not the contacts and not the capacities."""
    lists = {"static_patches": _STATIC_LIST, "self_patches": _SELF_LIST}
    lengths = sum(min(_WORST_ENV * figures.busy.each[name], most) for name, most in lists.items())
    listed = sum(min(load[name], most * num_envs) for name, most in lists.items())
    on_links = lengths * len(figures.inventory.articulations) * num_envs + max(load["link_patches"] - listed, 0.0)
    return _LINK_PATCH * on_links + _RIGID_PATCH * max(load["patches"] - load["link_patches"], 0.0)
