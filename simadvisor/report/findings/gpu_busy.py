"""Other processes hold VRAM that the plan counts on."""

from __future__ import annotations

from typing import Iterator

from simadvisor.planning.result import Planned
from simadvisor.report.findings.model import Rule
from simadvisor.support.notes import Finding
from simadvisor.support.units import format_size

RULE = Rule(
    "gpu-busy",
    "warning",
    "other processes are using the GPU",
    """The plan is made for the GPU's total memory, not for what is free, so that reruns and ranks agree. This warning
    comes when other processes hold a quarter of the GPU, or so much that the planned run would not fit beside them.

    `nvidia-smi` lists them. To plan for what is left, give its size as the `gpu` option.""",
)
_BUSY_SHARE = 0.25


def check(run: Planned) -> Iterator[Finding]:
    gpu, need = run.gpu, run.plan.planned_memory.total_device
    if gpu is None or not gpu.used:
        return
    free = max(gpu.total - gpu.used, 0)
    crowded_out = free < need <= gpu.total
    if crowded_out or gpu.used >= _BUSY_SHARE * gpu.total:
        yield RULE.found(
            f"Other processes hold {format_size(gpu.used)} of the {gpu.name}. The run needs about {format_size(need)}, "
            f"and {'only ' if free < need else ''}{format_size(free)} is free.",
            f"Stop them, or plan for what is free by setting `gpu` to {free >> 20}MiB.",
        )
