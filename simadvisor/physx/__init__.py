"""The engine's facts: its buffers, their costs and limits, its defaults, and the differences between versions."""

from simadvisor.physx.buffers import BUFFERS, DEFAULTS, HEAP, TEMP_BUFFER, Buffer, Capacities
from simadvisor.physx.versions import GYM_PREVIEW, MEASURED, Engine, parse_engine

__all__ = [
    "BUFFERS",
    "DEFAULTS",
    "GYM_PREVIEW",
    "HEAP",
    "MEASURED",
    "TEMP_BUFFER",
    "Buffer",
    "Capacities",
    "Engine",
    "parse_engine",
]
