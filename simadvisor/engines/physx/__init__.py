"""NVIDIA's PhysX 5 on the GPU: its buffers and versions, and the model of what a scene needs of it."""

from simadvisor.engines.base import Buffer, Capacities
from simadvisor.engines.physx.buffers import BUFFERS, DEFAULTS, TEMP_BUFFER
from simadvisor.engines.physx.engine import GYM_PREVIEW, MEASURED, PhysX, is_gym, parse_version

__all__ = [
    "BUFFERS",
    "DEFAULTS",
    "GYM_PREVIEW",
    "MEASURED",
    "TEMP_BUFFER",
    "Buffer",
    "Capacities",
    "PhysX",
    "is_gym",
    "parse_version",
]
