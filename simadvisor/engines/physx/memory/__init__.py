"""Bytes of VRAM and pinned RAM for a scene, an env count and capacities."""

from __future__ import annotations

from simadvisor.engines.base import Capacities, EngineMemory
from simadvisor.engines.physx.demand.figures import Figures, Load
from simadvisor.engines.physx.memory import buffers, simulation
from simadvisor.engines.physx.memory.constants import fitted
from simadvisor.engines.physx.versions import Version


def estimate(figures: Figures, engine: Version, load: Load, num_envs: int, capacities: Capacities) -> EngineMemory:
    """`load` is that of all the envs together."""
    # Only SAPIEN makes no aggregates, and it alone lacks NVIDIA's tensor API.
    device, pinned = buffers.allocate(capacities, figures.inventory, engine, tensor_api=figures.has_aggregates)
    grown_device, grown_pinned = simulation.grown(figures, load, num_envs)
    return EngineMemory(
        context=fitted.CONTEXT_DEVICE,
        buffers=device.total,
        scene=device.added_by(grown_device),
        pinned=fitted.CONTEXT_PINNED + pinned.total + pinned.added_by(grown_pinned),
    )
