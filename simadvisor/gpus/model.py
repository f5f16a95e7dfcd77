"""One GPU."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Gpu:
    name: str
    total: int  # Bytes.
    used: int | None = None  # By other processes now, if it was found through the driver. It never affects a plan.
    unified: bool = False  # It has no memory of its own, so `total` is the machine's RAM.
