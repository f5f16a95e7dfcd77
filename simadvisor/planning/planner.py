"""Chooses the capacities and the env count for a GPU: raise, lower, then cap."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Callable, Literal, Mapping

from simadvisor.engines.base import Buffer, Capacities, Demand
from simadvisor.job.learner import Learner
from simadvisor.job.settings import Settings
from simadvisor.planning.process import VRAM_ERROR, VRAM_SHORTFALL, Memory, Process
from simadvisor.support.units import MAX_ENVS, most_of_each

BUDGET_SHARE = 0.95
UNIFIED_BUDGET_SHARE = 0.8  # The system and the process's ordinary RAM take from the same memory.

Status = Literal["overflow", "tight", "ok", "oversized", "unmeasured"]
Verdict = Literal["ok", "adjusted", "capped", "does_not_fit"]


@dataclass(frozen=True)
class BufferPlan:
    """One buffer at the planned env count. `status` judges `current`."""

    buffer: Buffer
    key: str | None  # Its path in the config, if it has one.
    current: int
    expected: int
    recommended: int
    planned: int
    status: Status


@dataclass(frozen=True)
class Limit:
    """The largest valid env count, 0 if there is none, and what sets it."""

    num_envs: int
    reason: str  # A buffer's name, "memory", or a key of `Demand.env_limits`.


@dataclass(frozen=True)
class Plan:
    verdict: Verdict
    requested: int
    num_envs: int
    buffers: Mapping[str, BufferPlan]
    capacities: Capacities
    budget: int | None
    current_memory: Memory  # As configured, at the requested count.
    planned_memory: Memory
    faults: tuple[str, ...]  # What stops the run as configured, named as `Limit.reason` is.
    remaining_faults: tuple[str, ...]  # And what would stop it even as planned.
    risks: tuple[str, ...]  # Other buffers that may overflow as configured, by the estimate's error or an assumed size.
    remaining_risks: tuple[str, ...]
    max_as_configured: Limit | None  # None if nothing that is known limits it.
    max_planned: Limit | None
    largest_fitting: int | None  # As planned, with no margin, and if the learner's rules are left aside.
    capped_by: str | None  # Named as `Limit.reason` is.
    lowered_to_fit: tuple[str, ...]  # Buffers lowered further than is usual, for lack of memory.
    hopeless: bool  # Not even the smallest valid count can fit, by more than the estimate's error.


@dataclass(frozen=True)
class Planner:
    demand: Demand
    settings: Settings
    learner: Learner
    process: Process
    gpu_bytes: int | None
    known: bool = True  # Every actor is a file, a primitive or a checked profile. If not, nothing is lowered.
    may_lower: bool = True
    may_cap: bool = True
    unified: bool = False  # `gpu_bytes` is the machine's RAM.
    also_possible: tuple[Demand, ...] = ()  # Other needs that the task may have. They only limit lowering.
    can_grow: bool = False  # A buffer may then be lowered to fit even if the scene is not `known`.
    eval_envs: int = 0  # As in `Job`.

    @property
    def budget_share(self) -> float:
        return UNIFIED_BUDGET_SHARE if self.unified else BUDGET_SHARE

    @property
    def budget(self) -> int | None:
        return None if self.gpu_bytes is None else int(self.gpu_bytes * self.budget_share)

    def spent(self, used: Memory) -> int:
        """Returns the bytes that count against the budget."""
        return used.total_device + (used.pinned if self.unified else 0)

    def plan(self, requested: int, fixed_count: int | None = None) -> Plan:
        """`fixed_count` is the env count, where it is too late to choose one."""
        asked = self.settings.at(requested).current
        fitting = self._largest_fitting()
        cap = self._cap(requested, fitting) if fitting and self._obstacles_as_planned(requested) else None
        count = fixed_count or requested
        if cap and self.may_cap and not fixed_count:
            count = cap.num_envs or min(self.learner.round_up(1), requested)
        capacities, squeezed = self._at(count, requested)._capacities(count)
        expected, recommended = self.demand.expected(count), self.demand.recommended(count)
        buffers, there = {}, self._at(count)
        current = there.settings.current
        for buffer in self.demand.buffers:
            figures = current[buffer.key], expected[buffer.name], recommended[buffer.name], capacities[buffer.key]
            status = there._status(buffer, count)
            buffers[buffer.name] = BufferPlan(buffer, self.settings.keys.get(buffer.key), *figures, status)
        obstacles = self._obstacles(count, capacities)
        remaining = tuple(dict.fromkeys(obstacles + self._sure_faults(count, capacities)))
        planned_memory = self.memory(count, capacities)
        over = self.budget is not None and self.spent(planned_memory) > self.budget * (1 + VRAM_ERROR)
        verdict: Verdict = "capped" if count != requested else "adjusted" if capacities != current else "ok"
        most = cap or (self._valid(fitting) if self.budget is not None else None)
        fitting = fitting if most else None
        held = self._largest_held()
        if held and (most is None or held.num_envs < most.num_envs):
            fitting, most = held, self._valid(held)
        return Plan(
            verdict="does_not_fit" if obstacles or (remaining and verdict == "ok") else verdict,
            requested=requested,
            num_envs=count,
            buffers=buffers,
            capacities=capacities,
            budget=self.budget,
            current_memory=self.memory(requested, asked),
            planned_memory=planned_memory,
            faults=self._sure_faults(requested, asked),
            remaining_faults=remaining,
            risks=self._risks(requested, asked),
            remaining_risks=self._risks(count, capacities),
            max_as_configured=self._valid(largest_count(lambda n: self._faults(n, self.settings.at(n).current))),
            max_planned=most,
            largest_fitting=fitting.num_envs if fitting else None,
            capped_by=cap.reason if cap and count < requested else None,
            lowered_to_fit=squeezed,
            hopeless=self.may_cap and over,
        )

    def memory(self, num_envs: int, capacities: Capacities) -> Memory:
        used = self.process.memory(self.demand, num_envs, capacities)
        if not self.eval_envs:
            return used
        # Both simulations are given the same values, but a task may compute those that are left to it from the count.
        own, few = self.settings.at(num_envs).current, self.settings.at(self.eval_envs).current
        sizes = {key: few[key] if value == own[key] else value for key, value in capacities.items()}
        _, buffers, scene, pinned = self.demand.memory(self.eval_envs, sizes)
        return replace(used, buffers=used.buffers + buffers, scene=used.scene + scene, pinned=used.pinned + pinned)

    def capacities_for(self, num_envs: int, requested: int = 0) -> Capacities:
        return self._at(num_envs, requested)._capacities(num_envs)[0]

    def runs_as_planned(self, num_envs: int) -> bool:
        """Whether a plan could keep this count. It is ten times quicker than making one."""
        return not self._obstacles_at_leanest(num_envs)

    def leanest(self, num_envs: int) -> Capacities:
        """Returns the capacities that the plan comes down to when memory is short. They do not depend on the GPU."""
        settings = self.settings.at(num_envs)
        recommended, least = self.demand.recommended(num_envs), self._least(num_envs)
        wanted = dict(settings.current)
        for buffer in self.demand.buffers:
            if buffer.key not in settings.typed:
                current = wanted[buffer.key]
                floor = min(least[buffer.name], current) if self.may_lower and self._can_shrink(buffer) else current
                wanted[buffer.key] = min(max(recommended[buffer.name], floor), buffer.limit)
        return settings.realise(wanted)

    def roomy(self, buffer: Buffer, num_envs: int) -> int:
        """Returns the value to which an oversized capacity is lowered."""
        return min(max(one.roomy(buffer, num_envs) for one in (self.demand, *self.also_possible)), buffer.limit)

    def _packed(self, num_envs: int) -> Mapping[str, int]:
        """Returns how far capacities are lowered before loose bodies lose the room to be heaped up."""
        return most_of_each(one.packed(num_envs) for one in (self.demand, *self.also_possible))

    def _least(self, num_envs: int) -> Mapping[str, int]:
        """Returns how far they are ever lowered."""
        demands = self.demand, *self.also_possible
        return most_of_each(one.recommended(num_envs) if self.can_grow else one.least(num_envs) for one in demands)

    def _at(self, num_envs: int, requested: int = 0) -> Planner:
        """A count under the requested one is a cap, whose capacities must leave the margin too."""
        planner, settings = self._with_margin() if num_envs < requested else self, self.settings.at(num_envs)
        return planner if settings is self.settings else replace(planner, settings=settings)

    def _with_margin(self) -> Planner:
        return replace(self, gpu_bytes=self.gpu_bytes and int(self.gpu_bytes * (1 - VRAM_SHORTFALL) / BUDGET_SHARE))

    def _largest_fitting(self) -> Limit | None:
        """The quick search finds it, unless roomier capacities happen to pack better into the heap's pages."""
        quick = largest_count(self._obstacles_at_leanest)
        if quick and (beyond := self._obstacles_as_planned(quick.num_envs + 1)):
            return Limit(quick.num_envs, beyond[0])
        return largest_count(self._obstacles_as_planned)

    def _largest_held(self) -> Limit | None:
        """Returns the count that fills a capacity which the plan cannot change, being typed or without a key."""
        settings, at, expected = self.settings, self.settings.at, self.demand.expected
        sure = [one for one in self.demand.buffers if one.key not in settings.assumed]
        kept = [one for one in sure if one.key in settings.typed or not settings.can_set(one.key)]

        def short(count: int) -> tuple[str, ...]:
            return tuple(one.name for one in kept if _usable(one, at(count).current) < expected(count)[one.name])

        return largest_count(short)

    def _obstacles_at_leanest(self, num_envs: int) -> tuple[str, ...]:
        return self._obstacles(num_envs, self.leanest(num_envs))

    def _obstacles_as_planned(self, num_envs: int) -> tuple[str, ...]:
        return self._obstacles(num_envs, self.capacities_for(num_envs))

    def _cap(self, requested: int, fitting: Limit) -> Limit:
        """Returns a round count that leaves room for the estimate's error, if that costs at most half of the envs."""
        safe = self._with_margin()._largest_fitting() or fitting
        most = max(safe.num_envs, fitting.num_envs // 2, self.learner.round_up(1))
        count = self.learner.cap(min(most, fitting.num_envs, requested - 1))
        # Heap pages make memory uneven, so a count under one that fits is not sure to fit.
        while count and self._obstacles(count, self.capacities_for(count, requested)):
            count = self.learner.cap(count - 1)
        return Limit(count or 0, fitting.reason)

    def _capacities(self, num_envs: int) -> tuple[Capacities, tuple[str, ...]]:
        """Returns the capacities after the plan's first three steps, and the buffers that the third lowered."""
        settings, recommended = self.settings, self.demand.recommended(num_envs)
        free = [buffer for buffer in self.demand.buffers if buffer.key not in settings.typed]
        wanted = dict(settings.current)
        for buffer in free:
            need = recommended[buffer.name]
            if need > buffer.limit:
                continue  # The engine cannot take what is needed, so no value is written.
            if wanted[buffer.key] < need:
                wanted[buffer.key] = need
            elif wanted[buffer.key] > buffer.limit or (self.may_lower and self._oversized(buffer, num_envs)):
                wanted[buffer.key] = self.roomy(buffer, num_envs)
        return self._squeezed(num_envs, wanted, free)

    def _squeezed(self, num_envs: int, wanted: Capacities, free: list[Buffer]) -> tuple[Capacities, tuple[str, ...]]:
        """Lowers capacities in two rounds, the largest saving first, until the memory fits."""
        realise = self.settings.realise
        free = list(filter(self.demand.is_allocated, free))
        roomy = realise(wanted)
        for floors in (self._packed(num_envs), self._least(num_envs)):
            left = [one for one in free if self._can_shrink(one) and floors[one.name] < wanted[one.key]]
            while left and self.may_lower and not self._fits(num_envs, realise(wanted)):
                options = {buffer: {**wanted, buffer.key: floors[buffer.name]} for buffer in left}
                costs = {one: self.spent(self.memory(num_envs, realise(values))) for one, values in options.items()}
                best = min(costs, key=costs.__getitem__)
                wanted = options[best]
                left.remove(best)
        capacities = realise(wanted)
        return capacities, tuple(one.name for one in free if capacities[one.key] < roomy[one.key])

    def _can_shrink(self, buffer: Buffer) -> bool:
        is_kept = buffer.key in self.settings.never_lowered or buffer.name in self.demand.unmeasured
        return (self.known or self.can_grow) and not is_kept

    def _oversized(self, buffer: Buffer, num_envs: int) -> bool:
        settings, roomy = self.settings, self.roomy(buffer, num_envs)
        in_doubt = not self.known or any(one.contradicted for one in self.also_possible)
        kept = in_doubt or not self._can_shrink(buffer) or buffer.key in settings.lower_only_to_fit
        if kept or roomy >= settings.current[buffer.key]:
            return False
        smaller = settings.realise({**settings.current, buffer.key: roomy})
        before, after = self.memory(num_envs, settings.current), self.memory(num_envs, smaller)
        return before.engine_device + before.pinned - after.engine_device - after.pinned >= self.demand.worth_saving

    def _status(self, buffer: Buffer, num_envs: int) -> Status:
        usable = _usable(buffer, self.settings.current)
        if buffer.name in self.demand.unmeasured:
            return "unmeasured"
        if usable < self.demand.expected(num_envs)[buffer.name]:
            return "overflow"
        if usable < self.demand.recommended(num_envs)[buffer.name]:
            return "tight"
        return "oversized" if self._oversized(buffer, num_envs) else "ok"

    def _fits(self, num_envs: int, capacities: Capacities) -> bool:
        return self.budget is None or self.spent(self.memory(num_envs, capacities)) <= self.budget

    def _faults(self, num_envs: int, capacities: Capacities) -> tuple[str, ...]:
        """Returns what is expected to stop a run with these values."""
        expected = self.demand.expected(num_envs)
        short = [one.name for one in self.demand.buffers if _usable(one, capacities) < expected[one.name]]
        return (*short, *self._exhausted(num_envs, capacities))

    def _sure_faults(self, num_envs: int, capacities: Capacities) -> tuple[str, ...]:
        """Leaves out the buffers whose size is only assumed."""
        assumed = {one.name for one in self.demand.buffers if one.key in self.settings.assumed}
        return tuple(name for name in self._faults(num_envs, capacities) if name not in assumed)

    def _risks(self, num_envs: int, capacities: Capacities) -> tuple[str, ...]:
        peaks, sure = self.demand.plausible(num_envs), self._sure_faults(num_envs, capacities)
        short = (one for one in self.demand.buffers if _usable(one, capacities) < peaks[one.name])
        return tuple(one.name for one in short if one.name not in sure)

    def _obstacles(self, num_envs: int, capacities: Capacities) -> tuple[str, ...]:
        """Returns what only a smaller env count can cure."""
        recommended = self.demand.recommended(num_envs)
        beyond = [one.name for one in self.demand.buffers if recommended[one.name] > one.limit]
        return (*beyond, *self._exhausted(num_envs, capacities))

    def _exhausted(self, num_envs: int, capacities: Capacities) -> list[str]:
        exhausted = [what for what, most in self.demand.env_limits.items() if num_envs > most]
        if not self._fits(num_envs, capacities):
            exhausted.append("memory")
        return exhausted

    def _valid(self, limit: Limit | None) -> Limit | None:
        return limit and Limit(self.learner.round_down(limit.num_envs) or 0, limit.reason)


def _usable(buffer: Buffer, capacities: Capacities) -> int:
    """Returns what a capacity can be trusted to hold. One over the engine's limit wraps around, so never enough."""
    return capacities[buffer.key] if capacities[buffer.key] <= buffer.limit else -1


def largest_count(faults: Callable[[int], tuple[str, ...]]) -> Limit | None:
    """Returns the largest env count without a fault, by bisection, and the fault just above it."""
    low, high, found = 0, MAX_ENVS, faults(MAX_ENVS)
    if not found:
        return None
    while high - low > 1:
        middle = (low + high) // 2
        now = faults(middle)
        low, high, found = (low, middle, now) if now else (middle, high, found)
    return Limit(low, found[0])
