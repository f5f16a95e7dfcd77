"""From runs at small env counts to the demand at a large one.

Demand is a part for each env, plus a part for each pair of envs that are near enough to meet. Only the layout decides
how many such pairs there are, so two runs that differ in crowding give both parts.
"""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Sequence

import numpy as np

from simadvisor.engines import physx
from simadvisor.engines.physx.runner.layout import grid
from simadvisor.scene.spec import Layout

LARGE_PROBE = 1024
_SMALL_PROBE = 256


def probes(layout: Layout, num_envs: int) -> list[tuple[int, Layout]]:
    """Returns the env counts and layouts to measure in place of `num_envs` envs, the smaller first."""
    if num_envs <= LARGE_PROBE:
        return [(num_envs, layout)]
    if layout.spawn_points and layout.isolation != "env_ids":
        # Fewer spawn points keep each as crowded as in the full run.
        layout = replace(layout, spawn_points=max(1, round(layout.spawn_points * LARGE_PROBE / num_envs)))
    return [(_SMALL_PROBE, layout), (LARGE_PROBE, layout)]


def crowding(layout: Layout, num_envs: int, reach: float) -> float:
    """Returns how many pairs of envs can meet, for each env. An env reaches `reach` metres from its origin."""
    if layout.isolation == "env_ids":
        return 0.0
    points = min(layout.spawn_points or num_envs, num_envs)
    each, more = divmod(num_envs, points)
    sharing = points * each * (each - 1) / 2 + more * each
    columns = min(grid(layout, num_envs)[1], points)
    rows = points / columns
    apart = np.arange(1 - columns, columns)
    chance = _chance(apart * layout.spacing, layout.spawn_jitter + layout.wander, 2 * reach)
    same = chance[columns - 1] ** 2
    near = (chance @ (columns - abs(apart))) * (chance @ np.maximum(rows - abs(apart), 0)) - points * same
    return float(sharing * same + (num_envs / points) ** 2 * near / 2) / num_envs


def extrapolate(
    buffer: str, seen: Sequence[tuple[int, Layout, int]], layout: Layout, num_envs: int, reach: float
) -> int:
    """Returns a buffer's peak at `num_envs` envs. `seen` has the count, the layout and the peak of each probe."""
    rates = [(crowding(where, count, reach), peak / count) for count, where, peak in seen]
    (sparse, low), (dense, rate) = rates[0], rates[-1]
    # Collision groups act after the broadphase, so they spare the narrowphase alone.
    crowded = layout.isolation == "none" or physx.BUFFERS[buffer].stage == "broadphase"
    if crowded and dense > sparse:
        slope = min(max((rate - low) / (dense - sparse), 0.0), rate / dense)  # Neither part can be negative.
        rate += slope * (crowding(layout, num_envs, reach) - dense)
    return math.ceil(round(rate * num_envs, 6))


def _chance(distance: np.ndarray, jitter: float, within: float) -> np.ndarray:
    """Returns the chance that two points, each moved by up to `jitter` along a line, end `within` of each other."""
    if not jitter:
        return (abs(distance) <= within).astype(float)

    def below(limit: np.ndarray) -> np.ndarray:  # The difference of two uniform moves has a triangular density.
        x = np.clip(limit / (2 * jitter), -1, 1)
        return 0.5 + x - x * abs(x) / 2

    return below(within - distance) - below(-within - distance)
