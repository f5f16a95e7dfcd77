"""The engine's facts: its buffers, their costs and limits, its defaults, and the differences between versions."""

from simadvisor.engines.physx.buffers import BUFFERS, DEFAULTS, HEAP, TEMP_BUFFER, Buffer, Capacities
from simadvisor.engines.physx.versions import GYM_PREVIEW, MEASURED, Version, parse_version

__all__ = [
    "BUFFERS",
    "DEFAULTS",
    "GYM_PREVIEW",
    "HEAP",
    "MEASURED",
    "TEMP_BUFFER",
    "Buffer",
    "Capacities",
    "Version",
    "parse_version",
]
