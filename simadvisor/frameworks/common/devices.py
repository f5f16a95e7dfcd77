"""The device that a config names for physics."""

from __future__ import annotations

import re
from typing import NamedTuple

ON_CPU = "Physics runs on the CPU, where PhysX has no fixed buffers."


class Device(NamedTuple):
    kind: str  # As written, such as "cuda", "cpu" or "physx_cuda". Each framework has its own words for the GPU.
    ordinal: int  # The CUDA device index, which is 0 unless one is given.


def parse_device(text: str) -> Device:
    """Takes "cuda:1" apart."""
    match = re.fullmatch(r"(.*):([0-9]{1,4})", text)
    return Device(match[1], int(match[2])) if match else Device(text, 0)
