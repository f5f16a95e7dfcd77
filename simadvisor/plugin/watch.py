"""Acts on the guard's readings: tells the user, keeps the saved report current, and remembers the peaks."""

from __future__ import annotations

import _thread
import contextlib
import sys
import threading
from typing import Callable, Mapping

from simadvisor.engines import physx
from simadvisor.errors import STOPPED
from simadvisor.frameworks.hook import Simulator
from simadvisor.planning.result import Result
from simadvisor.plugin import console
from simadvisor.plugin.saving import SavedReport
from simadvisor.report import live_text
from simadvisor.report.data import Data
from simadvisor.runtime import footprint
from simadvisor.runtime.guard import Guard, News
from simadvisor.support.terminal import wants_colour
from simadvisor.support.units import round_capacity

_SAVE_SECONDS = 30.0
_FIRST_SAVE = 10  # The step by which a report has its first figures.
_CURE = 2.0  # Over the peak so far, which an overflow partly hides.
# Bodies that fly apart overlap everything. A sound scene does not leap this far past both its past and its estimate.
_LEAP = 16
# Per env, the least that counts as known, since a buffer that was expected to stay empty leaps at its first use.
_LEAPING = {"found_lost_pairs": 1, "found_lost_aggregate_pairs": 4, "total_aggregate_pairs": 1, "collision_stack": 1024}


class Watch:
    def __init__(
        self,
        simulator: Simulator,
        result: Result,
        stops: bool,
        saved: SavedReport,
        remember: Callable[[Mapping[str, int]], None] | None,
    ) -> None:
        held = simulator.capacities()
        self.guard = Guard(simulator.gauge(), {name: held[one.key] for name, one in physx.BUFFERS.items()})
        self._simulator, self._result, self._stops, self._saved = simulator, result, stops, saved
        self._remember, self._sound, self._blow_up = remember, dict.fromkeys(physx.BUFFERS, 0), False
        demand, count = result.demand, simulator.num_envs
        self._expected = demand.expected(count) if demand else {}
        self._recommended = demand.recommended(count) if demand else {}
        self._thread = threading.get_ident()
        self._saved_at = 0.0
        self._has_exited = False
        self._memory = footprint.Footprint(simulator.on_gpu)
        planner = result.planner
        self._vram = planner.memory(count, {**planner.settings.current, **held}).total_device if planner else None

    @property
    def owes_status(self) -> bool:
        """Whether the run must end as stopped, and no exit from the main thread has seen to that."""
        return self._stops and not self.guard.is_clean and not self._has_exited

    def read(self) -> None:
        """Call it between steps. It may end the run."""
        self._thread = threading.get_ident()
        try:
            news = self._take_reading()
            now = self.guard.now
            is_due = now.step == _FIRST_SAVE or now.seconds - self._saved_at >= _SAVE_SECONDS
            if news.overflowed or news.failed or is_due:
                self._save()
        finally:  # No fault in the telling may let the run go on.
            if self._stops and not self.guard.is_clean:
                self._exit()

    def finish(self, scene_is_there: bool) -> None:
        """Only the thread that steps can know that no step is under way."""
        try:
            can_ask = scene_is_there and threading.get_ident() == self._thread and self.guard.steps
            self._take_reading(messages_only=not can_ask)
        finally:
            self.guard.gauge.close()
        self._save()
        if console.is_first_rank() or not self.guard.is_clean:
            console.say(live_text.summary(self._saved.data, wants_colour(sys.stderr)))

    def _exit(self) -> None:
        """Kit replaces `sys.exit` to learn the status. In any other thread than the main one, it ends only that."""
        console.say(f"simadvisor: stopping with status {STOPPED}. `advisor.guard=warn` would let the run go on.")
        self._has_exited = threading.current_thread() is threading.main_thread()
        if not self._has_exited:
            console.say("simadvisor: a thread of its own steps the simulator, so the main one is interrupted.")
            _thread.interrupt_main()
        sys.exit(STOPPED)

    def _take_reading(self, messages_only: bool = False) -> News:
        news = self.guard.read(messages_only)
        if news.no_statistics and self._simulator.on_gpu and console.is_first_rank():
            console.say(live_text.no_statistics(news.no_statistics, self.guard.gauge.listening))
        if news.risen and not self._blow_up:
            peaks = {name: use.peak for name, use in self.guard.uses.items()}
            self._blow_up = self._has_leapt(peaks) or (not messages_only and self._has_absurd_state())
            self._sound = self._sound if self._blow_up else peaks
        if news.overflowed or news.nearly_full:
            data, colour = self._figures(), wants_colour(sys.stderr)
            for name in news.nearly_full:
                console.say(live_text.nearly_full(data, name, colour))
            for name in news.overflowed:
                console.say(live_text.overflow(data, name, colour))
        if news.failed:
            console.say(live_text.failure(self._figures(), wants_colour(sys.stderr)))
        return news

    def _has_absurd_state(self) -> bool:
        with contextlib.suppress(RuntimeError):  # Once CUDA has failed, no tensor can be read.
            return self.guard.steps > 0 and self._simulator.has_blown_up()
        return False

    def _has_leapt(self, peaks: Mapping[str, int]) -> bool:
        known = {
            name: max(self._sound[name], self._recommended.get(name, 0), least * self._simulator.num_envs)
            for name, least in _LEAPING.items()
        }
        return self.guard.steps > _FIRST_SAVE and any(0 < _LEAP * known[name] < peaks[name] for name in _LEAPING)

    def _save(self) -> None:
        self._saved_at = self.guard.now.seconds
        self._memory.sample()
        self._saved.update({**self._saved.data, **self._figures()})
        if self._remember and any(self._sound.values()):
            self._remember(self._sound)

    def _figures(self) -> Data:
        """Returns the report's `observed` and `run`."""
        guard, steps, horizon = self.guard, self._simulator.steps_an_action, self._result.job.learner.horizon
        run = {
            "steps": guard.steps,
            "seconds": guard.now.seconds,
            "num_envs": self._simulator.num_envs,
            "rank": console.rank(),
            "steps_per_iteration": steps * horizon if steps and horizon else None,
            "on_gpu": self._simulator.on_gpu,
            "source": "statistics" if guard.has_statistics else "messages" if guard.gauge.listening else None,
            "blow_up": self._blow_up,
            "failure": guard.failure,
            "device_memory": self._memory.device,
            "device_memory_expected": self._vram,
            "host_memory": self._memory.host,
        }
        return {"observed": {name: self._use(name) for name in guard.uses}, "run": run}

    def _use(self, name: str) -> Data:
        use, buffer, settings = self.guard.uses[name], physx.BUFFERS[name], self._result.job.settings
        overflowed = None
        if use.overflowed:
            value = min(round_capacity(_CURE * use.peak), buffer.limit)
            path = settings.keys.get(buffer.key)
            overflowed = {
                "step": use.overflowed.step,
                "time": use.overflowed.seconds,
                "last_clean_step": use.last_clean.step if use.last_clean else None,
                "value": value,
                "override": settings.change(path, use.capacity, value).override if path else None,
            }
        return {
            "peak": use.peak,
            "capacity": use.capacity,
            "expected": self._expected.get(name),
            "overflowed": overflowed,
            "history": [{"step": moment.step, "time": moment.seconds, "peak": peak} for moment, peak in use.history],
        }
