"""Bytes of VRAM and pinned RAM for a scene, an env count and capacities."""

from __future__ import annotations

from dataclasses import dataclass

from simadvisor.engines import physx
from simadvisor.engines.physx.demand.law import Demand
from simadvisor.engines.physx.memory import buffers, simulation
from simadvisor.engines.physx.memory.constants import fitted
from simadvisor.planning.process import Process


@dataclass(frozen=True)
class Memory:
    """Bytes. `physx_device` is all that a process running only PhysX holds, and the sum of the first three."""

    context: int
    buffers: int  # What follows from the capacities.
    scene: int  # What follows from the envs.
    pinned: int
    host: int
    cameras: int
    learner: int

    @property
    def physx_device(self) -> int:
        return self.context + self.buffers + self.scene

    @property
    def total_device(self) -> int:
        return self.physx_device + self.host + self.cameras + self.learner


def estimate(demand: Demand, process: Process, num_envs: int, capacities: physx.Capacities) -> Memory:
    inventory = demand.figures.inventory
    fixed_device, fixed_pinned = buffers.allocate(capacities, inventory, demand.engine, tensor_api=not process.sapien)
    grown_device, grown_pinned = simulation.grown(demand.figures, demand.load(num_envs), num_envs)
    return Memory(
        context=fitted.CONTEXT_DEVICE,
        buffers=fixed_device.total,
        scene=fixed_device.added_by(grown_device),
        pinned=fitted.CONTEXT_PINNED + fixed_pinned.total + fixed_pinned.added_by(grown_pinned),
        host=process.host_bytes(),
        cameras=process.camera_bytes(num_envs, inventory.geometry_bytes),
        learner=process.learner_bytes(num_envs, sum(dofs for _, dofs in inventory.articulations)),
    )
