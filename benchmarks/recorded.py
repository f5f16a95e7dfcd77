"""The runs on GPU PhysX that this repository records, each with today's estimate for it."""

from __future__ import annotations

import argparse
import json
import re
import shlex
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from simadvisor import frameworks
from simadvisor.cli import arguments, measure
from simadvisor.engines import physx
from simadvisor.frameworks.common import releases
from simadvisor.job.options import Options
from simadvisor.planning.result import Planned
from simadvisor.runtime.measure import estimate

ROOT = Path(__file__).resolve().parents[1]
MEASURED = ROOT / "tests/fixtures/measured.json"
TRAINED = ROOT / "benchmarks/lab/runs.json"
CAPTURES = ROOT / "benchmarks/captures"
ANY_GPU = "1024GiB"


@dataclass(frozen=True, eq=False)
class Run:
    row: dict[str, Any]

    @property
    def num_envs(self) -> int:
        return self.row["num_envs"]

    @property
    def tuned_on(self) -> bool:
        return self.row.get("tuned_on", True)

    @property
    def clean(self) -> bool:
        """Whether the peaks are the task's. An overflow or a blow-up distorts them, and a probe has another layout."""
        return not (self.row["overflowed"] or self.row.get("blow_up") or "scaled_up" in self.row)

    @property
    def name(self) -> str:
        raise NotImplementedError

    @property
    def case(self) -> tuple[str, int]:
        """Runs of one case differ only in their size and capacities."""
        return self.name, 0

    @property
    def planned(self) -> Planned:
        raise NotImplementedError

    @property
    def expected(self) -> dict[str, int]:
        return dict(self.planned.planner.demand.expected(self.num_envs))

    @property
    def recommended(self) -> dict[str, int]:
        return dict(self.planned.planner.demand.recommended(self.num_envs))

    @property
    def from_other_envs(self) -> dict[str, float]:
        return dict(self.planned.planner.demand.from_other_envs(self.num_envs))


class Measured(Run):
    """A run of `simadvisor measure`, as scripts/record_measurements.py stores it."""

    @cached_property
    def args(self) -> argparse.Namespace:
        parser = argparse.ArgumentParser()
        measure.add_arguments(parser)
        return parser.parse_args(shlex.split(self.row["command"])[2:])

    @property
    def name(self) -> str:
        target = Path(arguments.target_of(self.args)[0]).stem
        return f"{target}, {self.row['steps']:,} steps" if self.args.steps else target

    @cached_property
    def planned(self) -> Planned:
        target, overrides, _ = arguments.target_of(self.args)
        job = frameworks.load(str(ROOT / target) if "/" in target else target, overrides)
        options, ran = arguments.options_of(self.args), releases.engine_in(*self.row["engine"].split())
        if ran.version != job.engine.version:
            options = replace(options, physx_version=".".join(map(str, ran.version)))
        return estimate(job, replace(options, gpu=ANY_GPU))

    @property
    def memory(self) -> dict[str, float]:
        """Estimated over measured: PhysX's VRAM, and its pinned RAM."""
        ours = self.planned.planner.memory(self.num_envs, {**physx.DEFAULTS, **self.row["capacities"]})
        real = self.row["memory"]
        return {"vram": ours.engine_device / real["physx_device"], "pinned": ours.pinned / real["pinned"]}


class Trained(Run):
    """A training run in Isaac Lab, as lab/record.py stores it. It is estimated from a capture of its task."""

    @property
    def name(self) -> str:
        return " ".join([self.row["task"], *self.row["arguments"]])

    @property
    def case(self) -> tuple[str, int]:
        """A policy learns differently with another env count."""
        return self.name, self.num_envs

    @property
    def capture(self) -> Path:
        scene = re.sub(r" --seed[ =]\d+", "", self.name)
        return CAPTURES / (re.sub(r"[^\w-]+", "_", scene) + ".capture")

    @cached_property
    def planned(self) -> Planned:
        if not self.capture.exists():
            raise SystemExit(f"{self.name} has no capture. benchmarks/make_captures.py makes it.")
        return estimate(frameworks.load(str(self.capture)), Options(num_envs=self.num_envs, gpu=ANY_GPU))

    @property
    def memory(self) -> dict[str, float]:
        """Estimated over measured: the VRAM of the whole process, where the driver gave it."""
        planner = self.planned.planner
        ours = planner.memory(self.num_envs, {**planner.settings.current, **self.row["capacities"]})
        return {"vram": ours.total_device / 2**20 / self.row["vram_mib"]} if self.row["vram_mib"] else {}


def measured() -> list[Measured]:
    return [Measured(row) for row in json.loads(MEASURED.read_text())["runs"]]


def trained() -> list[Trained]:
    return [Trained(row) for row in json.loads(TRAINED.read_text())]
