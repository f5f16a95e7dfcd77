"""Lays a stage's env out many times."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from simadvisor.engines import physx
from simadvisor.engines.physx.buffers import HEAP, usd_attribute
from simadvisor.engines.physx.runner.stage import ENV, Stage
from simadvisor.engines.physx.runner.usda import Prim, layer, targets, vector
from simadvisor.scene.spec import Layout

EDGE = 2.0  # Robots are set down at least this far inside the ground's edge, in metres.

# Every capacity with a USD name that a rigid-body scene reads.
_ATTRIBUTES = {
    **{buffer.key: f"uint {usd_attribute(buffer.key)}" for buffer in physx.BUFFERS.values()},
    physx.TEMP_BUFFER.key: f"uint64 {usd_attribute(physx.TEMP_BUFFER.key)}",
    HEAP: f"uint {usd_attribute(HEAP)}",
    "gpu_max_num_partitions": "uint physxScene:gpuMaxNumPartitions",
}


def grid(layout: Layout, num_envs: int) -> tuple[int, int]:
    """Returns the rows and columns of spawn points. The last row may be part empty."""
    cells = layout.spawn_points or num_envs
    columns = math.ceil(math.sqrt(cells))
    return math.ceil(cells / columns), columns


def origins(layout: Layout, num_envs: int, seed: int) -> np.ndarray:
    """Returns each env's origin, on a square grid that is centred on the world's."""
    rows, columns = grid(layout, num_envs)
    cells = np.divmod(np.arange(num_envs) % (layout.spawn_points or num_envs), columns)
    points = np.zeros((num_envs, 3))
    points[:, :2] = (np.column_stack(cells) - [(rows - 1) / 2, (columns - 1) / 2]) * layout.spacing
    points[:, :2] += np.random.default_rng(seed).uniform(-1, 1, (num_envs, 2)) * layout.spawn_jitter
    return points


def on_ground(layout: Layout, num_envs: int, stage: Stage) -> Layout:
    """Returns the layout with its grid drawn together, if need be, until all of it is over the shared ground."""
    if stage.ground is None:
        return layout
    low, high = stage.ground
    room = [min(-low[axis], high[axis]) - EDGE - layout.spawn_jitter for axis in (0, 1)]
    pitches = [2 * max(half, 0.0) / (cells - 1) for half, cells in zip(room, grid(layout, num_envs)) if cells > 1]
    return replace(layout, spacing=min([layout.spacing, *pitches]))


def run_layer(stage_file: str, layout: Layout, points: np.ndarray, capacities: physx.Capacities, gpu: bool) -> str:
    """Returns a layer over the stage, with the settings and the envs of one run.

    The engine's cloner always gives env IDs. So with them this holds only the first env, and without them all.
    """
    world = Prim("/World", "")
    scene, envs = world.add("physicsScene", ""), world.add("envs", "")
    scene.lines.append(f"bool physxScene:enableGPUDynamics = {int(gpu)}")
    scene.lines.append(f'uniform token physxScene:broadphaseType = "{"GPU" if gpu else "MBP"}"')
    scene.lines += [f"{name} = {capacities[key]}" for key, name in _ATTRIBUTES.items() if gpu and key in capacities]
    if layout.env_id_bits:
        scene.lines.append(f"custom int physxScene:envIdInBoundsBitCount = {layout.env_id_bits}")
    for index, point in enumerate(points[:1] if layout.isolation == "env_ids" else points):
        env = envs.add(f"env_{index}", "Xform")
        env.reference = f"@{stage_file}@<{ENV}>" if index else ""
        env.lines.append(f"double3 xformOp:translate = {vector(point)}")
    if layout.isolation == "groups":
        # Inverted, a group collides with only those that it lists. What is shared is in none, so it meets all.
        scene.lines.append("bool physxScene:invertCollisionGroupFilter = true")
        groups = world.add("simadvisor_groups", "Scope")
        for name, env in envs.children.items():
            group = groups.add(name, "PhysicsCollisionGroup")
            group.lines.append(f"rel physics:filteredGroups = {targets([group.path])}")
            group.apply("CollectionAPI:colliders", f"rel collection:colliders:includes = {targets([env.path])}")
    return layer(world, over=stage_file)
