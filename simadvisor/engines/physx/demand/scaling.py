"""Scales one env's figures to any env count."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any, Iterable, Mapping

from simadvisor.engines import base
from simadvisor.engines.base import Buffer, Capacities, Peak
from simadvisor.engines.physx import costs, findings, memory, report_fields
from simadvisor.engines.physx.buffers import BUFFERS, MAX_MATERIALS, TEMP_BUFFER
from simadvisor.engines.physx.constants import chosen, fitted, tolerances
from simadvisor.engines.physx.demand.figures import AGGREGATE_BUFFERS, MEASURES, WHOLE_ACTOR_PAIRS, Figures, Load, Rate
from simadvisor.engines.physx.versions import Version
from simadvisor.scene.spec import Layout
from simadvisor.support.notes import Finding
from simadvisor.support.units import round_capacity


@dataclass(frozen=True)
class Demand(base.Demand):
    figures: Figures
    engine: Version
    peaks: tuple[Peak, ...] = ()

    @property
    def buffers(self) -> tuple[Buffer, ...]:
        return (*BUFFERS.values(), *(() if self.engine.temp_buffer_grows else (TEMP_BUFFER,)))

    @property
    def _unused(self) -> tuple[str, ...]:
        return () if self.figures.has_aggregates else AGGREGATE_BUFFERS

    @property
    def _floors(self) -> list[Peak]:
        """The real peaks of the buffers in use. `measure` records the others too, since its engine has aggregates."""
        return [seen for seen in self.peaks if seen.buffer not in self._unused]

    def load(self, num_envs: int) -> Load:
        """Returns the expected peak of every measure, in all envs together."""
        modelled = self._modelled(self.figures.expected, num_envs)
        total = dict(modelled)
        for seen in self._floors:
            then = self._modelled(self.figures.expected, seen.num_envs)[seen.buffer]
            floor = seen.value * (modelled[seen.buffer] / then if then else num_envs / seen.num_envs)
            total[seen.buffer] = max(total[seen.buffer], floor)
            if seen.buffer in ("contacts", "patches"):
                # More of one means more of the other, which the first overflow hides.
                each = modelled["contacts"] / modelled["patches"] if then else fitted.CONTACTS_POLYTOPES
                patches = floor if seen.buffer == "patches" else floor / each
                total["contacts"] = max(total["contacts"], patches * each)
                total["patches"] = max(total["patches"], patches)
        return total

    @property
    def contradicted(self) -> bool:
        return any(
            seen.value > chosen.MIN_HEADROOM * self._modelled(self.figures.expected, seen.num_envs)[seen.buffer]
            for seen in self._floors
        )

    def from_other_envs(self, num_envs: int) -> Load:
        """Returns the part of the modelled peak that comes from envs overlapping one another."""
        return _crowding(self.figures.expected, num_envs, self.figures.spawn_points)

    def expected(self, num_envs: int) -> Mapping[str, int]:
        total = self.load(num_envs)
        return {buffer.name: math.ceil(round(total[buffer.name], tolerances.PEAK_DIGITS)) for buffer in self.buffers}

    def recommended(self, num_envs: int) -> Mapping[str, int]:
        figures, expected = self.figures, self.expected(num_envs)
        doubt = figures.doubt * (1.0 if self.engine.measured else chosen.DOUBT_UNMEASURED_ENGINE)
        busy = self._modelled(figures.busy, num_envs)
        crowding, between = _crowding(figures.busy, num_envs, figures.spawn_points), self.from_other_envs(num_envs)
        # Pairs of shapes in a crowd depend on two poses at once, so their headroom is over the worst moment.
        sprawl = {name: crowding[name] - between[name] for name in ["found_lost_aggregate_pairs"]}
        values, limits = {}, {buffer.name: buffer.limit for buffer in self.buffers}
        for name, peak in expected.items():
            busy_alone = figures.busy.each.get(name, 0.0)
            wanted = max(chosen.HEADROOM * (peak + sprawl.get(name, 0.0)), chosen.BUSY_HEADROOM * busy[name])
            wanted += chosen.UNLUCKY_ENVS * busy_alone
            wanted = doubt * (wanted + chosen.SPARE_PER_ENV.get(name, 0.0) * num_envs)
            if name in WHOLE_ACTOR_PAIRS and figures.doubt < chosen.DOUBT_UNLISTED_ACTORS:
                # An env cannot have more pairs than all of its boxes make.
                wanted = min(wanted, figures.ceiling[name] * num_envs + chosen.CROWDING_HEADROOM * crowding[name])
            if name in self._unused:
                wanted = 0.0
            elif name == ("found_lost_aggregate_pairs" if figures.has_aggregates else "found_lost_pairs"):
                # Limp joints or a policy can fold every robot up at once, and a reset then loses all those pairs.
                wanted = max(wanted, peak + figures.folded_pairs * num_envs)
            if name == "collision_stack":
                wanted *= costs.RAW_CONTACTS_PER_TRIANGLE / costs.STACK_PER_TRIANGLE
            values[name] = round_capacity(max(wanted, chosen.MIN_HEADROOM * peak, chosen.SMALLEST_CAPACITY))
            if chosen.HEADROOM * peak <= limits[name]:  # Headroom for what is unknown is no reason to cap envs.
                values[name] = min(values[name], limits[name])
        return values

    def packed(self, num_envs: int) -> Mapping[str, int]:
        expected, more, values = self.expected(num_envs), self.figures.packed, dict(self.recommended(num_envs))
        for name in BUFFERS.keys() - self._unused:
            values[name] = max(values[name], round_capacity(chosen.HEADROOM * (expected[name] + more[name] * num_envs)))
        return values

    @property
    def error(self) -> float:
        return self._widened(fitted.MEAN_ERROR)

    def _widened(self, error: float) -> float:
        """An error widens as headroom does, for what is not known."""
        return 1 + (error - 1) * self.figures.doubt

    def plausible(self, num_envs: int) -> Mapping[str, float]:
        between, recommended, peaks = self.from_other_envs(num_envs), self.recommended(num_envs), {}
        for name, expected in self.expected(num_envs).items():
            laid_out = between[name] if name in WHOLE_ACTOR_PAIRS else 0.0
            peak = (expected - laid_out) * self.error + laid_out * self._widened(chosen.LAYOUT_ERROR)
            peaks[name] = min(peak, recommended[name])
        return peaks

    def memory(self, num_envs: int, capacities: Capacities) -> base.EngineMemory:
        return memory.estimate(self.figures, self.engine, self.load(num_envs), num_envs, capacities)

    def is_allocated(self, buffer: Buffer) -> bool:
        return buffer.name != "collision_stack" or self.figures.inventory.stack_blocks > 0

    @property
    def dofs(self) -> int:
        return sum(dofs for _, dofs in self.figures.inventory.articulations)

    @property
    def geometry_bytes(self) -> int:
        return self.figures.inventory.geometry_bytes

    @property
    def env_limits(self) -> Mapping[str, int]:
        each = self.figures.inventory.materials
        return {"materials": MAX_MATERIALS // each} if each else {}

    def sources(self, num_envs: int) -> dict[str, Any]:
        names = [buffer.name for buffer in self.buffers]
        return report_fields.shares(self.figures, names, num_envs, self.from_other_envs(num_envs))

    def picture(self) -> list[dict[str, Any]]:
        return report_fields.outlines(self.figures.sketches)

    def findings(self, num_envs: int, layout: Layout, names: Mapping[str, str]) -> Iterable[Finding]:
        crowding = self.from_other_envs(num_envs), self.from_other_envs(2 * num_envs)
        yield from findings.too_many_materials(self.figures, num_envs)
        yield from findings.overlapping_envs(self.load(num_envs), *crowding, num_envs, layout, names, self.engine)
        yield from findings.spawned_together(self.figures)

    def _modelled(self, rate: Rate, num_envs: int) -> dict[str, float]:
        crowding = _crowding(rate, num_envs, self.figures.spawn_points)
        total = {name: rate.each[name] * num_envs + crowding[name] for name in MEASURES}
        held = self.figures.inventory
        constraints = total["patches"] + held.joints * num_envs
        bodies = costs.TEMP_PER_ARTICULATION * len(held.articulations) + costs.TEMP_PER_BODY * held.free_bodies
        staged = costs.TEMP_PER_CONSTRAINT * constraints + bodies * num_envs
        total[TEMP_BUFFER.name] = staged + chosen.TEMP_BUFFER_BASE
        return total


def _crowding(rate: Rate, num_envs: int, spawn_points: int | None) -> Load:
    total = dict.fromkeys(MEASURES, 0.0)
    cells = min(spawn_points or num_envs, num_envs)
    for ring in rate.rings:
        if ring.outer == 0:
            each, fuller = divmod(num_envs, cells)
            pairs = cells * each * (each - 1) / 2 + fuller * each
        else:
            ordered = _within(ring.outer, math.sqrt(cells)) ** 2 - _within(ring.inner - 1, math.sqrt(cells)) ** 2
            pairs = ordered / 2 * (num_envs / cells) ** 2
        for name in MEASURES:
            total[name] += pairs * ring.load[name]
    return total


def _within(steps: int, side: float) -> float:
    """Returns the ordered pairs of cells at most `steps` apart, in a row of `side` cells."""
    steps = min(steps, math.floor(side))
    return side + 2 * steps * side - steps * (steps + 1)
