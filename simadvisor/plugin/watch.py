"""Acts on the guard's readings: has the buffers grow or stops the run, tells the user, and keeps the report current."""

from __future__ import annotations

import _thread
import contextlib
import sys
import threading
from pathlib import Path
from typing import Callable, Mapping, Sequence

from simadvisor import report
from simadvisor.engines.base import Peak
from simadvisor.errors import STOPPED
from simadvisor.frameworks.hook import Simulator
from simadvisor.planning.result import Result
from simadvisor.plugin import console, ending, listening, resume, supervisor
from simadvisor.plugin.growing import Grower, Refusal
from simadvisor.plugin.request import PluginOptions
from simadvisor.plugin.saving import SavedReport
from simadvisor.report import live_text, phrases
from simadvisor.report.data import Data
from simadvisor.runtime import footprint, learners
from simadvisor.runtime.growth import by_key
from simadvisor.runtime.guard import Guard, Moment
from simadvisor.support.terminal import plain, wants_colour

_NO_CHECKPOINT = "No checkpoint of this run is known to be clean.", "start it again"
_SAVE_SECONDS = 30.0, 300.0  # The least and most between two saves of a quiet run. A save takes about 0.1 s.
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
        request: PluginOptions,
        saved: SavedReport,
        remember: Callable[[Sequence[Peak], int], None] | None,
    ) -> None:
        """It is made before the engine starts."""
        self._simulator, self._result, self._request = simulator, result, request
        self._saved, self._remember = saved, remember
        held, demand, count = simulator.capacities(), result.demand, simulator.num_envs
        self._engine = result.job.engine
        self._buffers = {name: one for name, one in self._engine.buffers.items() if one.is_gauged and one.key in held}
        self.guard = Guard(simulator.gauge(), {name: held[one.key] for name, one in self._buffers.items()})
        self._grower = Grower(simulator, self.guard, result) if request.guard == "grow" else None
        self._refusal: Refusal | None = None  # Why the last attempt to grow was given up.
        expected, unknown = (demand.expected(count), demand.unmeasured) if demand else ({}, ())
        self._expected = {name: peak for name, peak in expected.items() if name not in unknown}
        self._recommended = demand.recommended(count) if demand else {}
        self._sound, self._blow_up = dict.fromkeys(self._buffers, 0), False  # The peaks from before any blow-up.
        self._planned_for: object = (self._sound, None, None)
        self._told: set[str] = set()
        self._has_heard, self._is_deaf = self.guard.gauge.listening, False
        self._thread = threading.get_ident()
        self._saved_at = Moment(0, 0.0)
        self._has_started = self._has_exited = False
        self._memory, self._sampled_at = footprint.Footprint(simulator.on_gpu), 0.0
        self._folder = simulator.log_folder
        saved.also_in(self._folder)
        self.hand_back = supervisor.take_over(request.guard)

    @property
    def owes_status(self) -> bool:
        """Whether the run must end as stopped, and no exit from the main thread has seen to that."""
        return self._must_stop and not self._has_exited

    @property
    def _must_stop(self) -> bool:
        return self._request.guard != "warn" and not self.guard.is_clean

    @property
    def _has_buffers(self) -> bool:
        return self._simulator.on_gpu or self._result.plan is not None

    def start(self) -> None:
        """Takes the engine's first figures, and says what an overflow will lead to."""
        obstacle = self._grower.obstacle() if self._grower else None
        if self._has_buffers and console.is_first_rank():
            console.say(live_text.guarding(self._request.guard, obstacle))
        self._grower, self._has_started = None if obstacle else self._grower, True
        self.read(between_env_steps=True)

    def read(self, between_env_steps: bool = False) -> None:
        """Call it between the engine's steps. It may end the run."""
        if not self._has_started:  # A multi-threaded env starts its engine where no hook sees that.
            return self.start()
        self._thread, guard, awaits_growth = threading.get_ident(), self.guard, False
        try:
            self._take_reading()
            self._listen_if_deaf()
            if between_env_steps:
                guard.count_env_step()
            elif self._grower and not guard.failure:
                awaits_growth = True
                return
            has_grown = self._grow(affected=not guard.is_clean and guard.steps > 0)
            is_first = self._saved_at.step < _FIRST_SAVE <= guard.steps
            wait = min(max(2 * self._saved_at.seconds, _SAVE_SECONDS[0]), _SAVE_SECONDS[1])
            is_due = is_first or guard.now.seconds - self._saved_at.seconds >= wait
            if self._tell() or has_grown or is_due:
                self._save()
        finally:  # No fault in the telling may let the run go on.
            if self._must_stop and not awaits_growth:
                self._exit()

    def foresee(self) -> None:
        """Grows buffers for a step that is yet to be taken. If they cannot, that step overflows like any other."""
        if self.guard.is_clean:  # Else the end of this env step must first count what has happened.
            self._take_reading(is_foreseen=True)
            if self._grow(affected=False):
                self._save()
            if self.guard.failure:
                self.read()

    def finish(self, scene_is_there: bool) -> None:
        """Only the thread that steps can know that no step is under way."""
        try:
            can_ask = scene_is_there and threading.get_ident() == self._thread and self.guard.steps
            self._take_reading(messages_only=not can_ask or self.guard.failure is not None)
            self._tell()
        finally:
            self.guard.gauge.close()
        self._sampled_at = 0.0
        self._save()
        data, is_stopped = self._saved.data, self._must_stop
        if console.is_first_rank() or not self.guard.is_clean:
            console.say(live_text.summary(data, wants_colour(sys.stderr), self._request.verbose, not is_stopped))
        if is_stopped:
            self._say_how_to_resume()
        else:
            self.hand_back()

    def _listen_if_deaf(self) -> None:
        """Kit passes on no message after 1,000 errors, but goes on printing them."""
        guard = self.guard
        self._has_heard |= guard.gauge.listening
        is_deaf = not guard.gauge.listening and (self._has_heard or (guard.steps and guard.source is None))
        if is_deaf and self._has_buffers and not self._is_deaf:
            self._is_deaf = True
            self.hand_back()
            listening.start(self._request.guard)

    def _grow(self, affected: bool) -> bool:
        """After a refusal, it tries again only for an overflow."""
        uses = self.guard.uses.values()
        is_needed = any(use.is_overflowing if self._refusal else use.is_nearly_full for use in uses)
        if self._grower is None or self.guard.failure or not is_needed:
            return False
        before = sum(len(use.grown) for use in uses)
        self._refusal = self._grower.grow()
        self._sound = self._sound if self._blow_up else self._peaks()
        if sum(len(use.grown) for use in uses) == before:
            return False
        self._told -= {f"nearly {name}" for name, use in self.guard.uses.items() if not use.is_nearly_full}
        console.say(live_text.grown(self._figures(), affected, wants_colour(sys.stderr)))
        return True

    def _tell(self) -> bool:
        """Says each thing once. Returns whether the physics has gone wrong since the last time."""
        guard, colour = self.guard, wants_colour(sys.stderr)
        state = {f"nearly {name}" for name, use in guard.uses.items() if use.is_nearly_full}
        state |= {f"over {name}" for name, use in guard.uses.items() if use.overflowed_at == use.capacity}
        state |= {*guard.gauge.warnings, *([guard.failure] if guard.failure else [])}
        new, self._told = state - self._told, self._told | state
        lacks_memory = bool(self._refusal and self._refusal.gpu_bytes)
        for name in guard.uses if new else ():
            if f"over {name}" in new:
                console.say(live_text.overflow(self._figures(), name, colour, with_cure=not lacks_memory))
            elif f"nearly {name}" in new:
                console.say(live_text.nearly_full(self._figures(), name, colour))
        for warning in new.intersection(guard.gauge.warnings):
            console.say(f"simadvisor: warning: {warning}")
        if new and self._refusal:
            plan = self._replanned().plan
            fitting = plan.num_envs if plan and plan.verdict != "does_not_fit" else 0
            console.say(live_text.not_grown(self._refusal.reason, fitting, self._figures(), colour))
        if guard.failure in new:
            console.say(live_text.failure(self._figures(), colour))
        return bool(new) and not guard.is_clean

    def _exit(self) -> None:
        """In any other thread than the main one, an exit ends only that."""
        console.say(f"simadvisor: stopping with status {STOPPED}. `advisor.guard=warn` would let the run go on.")
        listening.interrupt_no_more()
        self._has_exited = threading.current_thread() is threading.main_thread()
        if not self._has_exited:
            console.say("simadvisor: a thread of its own steps the simulator, so the main one is interrupted.")
            ending.interrupt(KeyboardInterrupt, _thread.interrupt_main)
        ending.stop(STOPPED)

    def _say_how_to_resume(self) -> None:
        found = learners.last_checkpoint(self._folder, self.guard.clean_until) if self._folder else None
        fact, aim = (f"The last clean checkpoint is {found[1]}.", "resume from it") if found else _NO_CHECKPOINT
        if self._refusal and self._saved.data["verdict"] == "does_not_fit":
            console.say(plain(f"simadvisor: {fact} No run of this task is expected to fit."))
            return
        overrides, resuming = phrases.overrides(self._saved.data), self._simulator.resuming(*found) if found else {}
        if self._result.job.settings.place:  # The script is the user's own, and so are its flags.
            overrides, resuming = [*self._saved.data["overrides"], *overrides], {}
            aim += ", add the script's own arguments for that and" if found else ""
        command = resume.command(overrides, resuming)
        console.say(plain(f"simadvisor: {fact} To {aim}, run:") + f"\n  {command}")

    def on_logging(self, folder: str | Path | None) -> Mapping[str, float]:
        """As a `Follower` of the learner."""
        if folder and self._folder is None:
            self._folder = Path(folder).absolute()
            self._saved.also_in(self._folder)
        uses = self.guard.uses if self.guard.source == "statistics" else {}
        return {f"simadvisor/{name}": use.peak / max(use.capacity, 1) for name, use in uses.items()}

    def _take_reading(self, messages_only: bool = False, is_foreseen: bool = False) -> None:
        news = self.guard.update_peaks() if is_foreseen else self.guard.read(messages_only)
        if news.no_statistics and self._has_buffers and console.is_first_rank():
            console.say(live_text.no_statistics(news.no_statistics))
        if news.risen and not self._blow_up:
            self._blow_up = self._has_leapt(self._peaks()) or (not messages_only and self._has_absurd_state())
            self._sound = self._sound if self._blow_up else self._peaks()

    def _peaks(self) -> dict[str, int]:
        return {name: use.peak for name, use in self.guard.uses.items()}

    def _has_absurd_state(self) -> bool:
        with contextlib.suppress(RuntimeError):  # Once CUDA has failed, no tensor can be read.
            return self.guard.steps > 0 and self._simulator.has_blown_up()
        return False

    def _has_leapt(self, peaks: Mapping[str, int]) -> bool:
        known = {
            name: max(self._sound[name], self._recommended.get(name, 0), least * self._simulator.num_envs)
            for name, least in _LEAPING.items()
            if name in peaks
        }
        return self.guard.steps > _FIRST_SAVE and any(0 < _LEAP * known[name] < peaks[name] for name in known)

    def _sound_peaks(self) -> list[Peak]:
        """Where nothing is estimated, it counts too that a buffer was never used."""
        keeps_zero = not self._engine.is_estimated and any(self._sound.values())
        return [Peak(name, self._simulator.num_envs, peak) for name, peak in self._sound.items() if peak or keeps_zero]

    def _replanned(self) -> Result:
        return self._result.with_peaks(self._sound_peaks(), self._refusal.gpu_bytes if self._refusal else None)

    def _save(self) -> None:
        """The report's plan is made again with the run's peaks, so that it advises the next run."""
        self._saved_at, data = self.guard.now, self._saved.data
        if self._saved_at.seconds >= 2 * self._sampled_at:  # Asking the GPU's driver is slow, and memory settles.
            self._sampled_at = self._saved_at.seconds
            self._memory.sample()
        figures, planner = self._figures(), self._result.planner
        if (self._sound, self._refusal, self._memory.device) != self._planned_for:
            self._planned_for = self._sound, self._refusal, self._memory.device
            if self._remember:
                taken, expected = self._memory.device, figures["run"]["device_memory_expected"]
                unexplained = taken - expected + planner.process.unexplained if taken and planner else 0
                self._remember(self._sound_peaks(), unexplained)
            if self._result.plan:
                data = {**report.to_json(self._replanned()), "failed_on": data["failed_on"], "applied": data["applied"]}
        self._saved.update({**data, **figures})

    def _figures(self) -> Data:
        """Returns the report's `engine`, `can_grow`, `observed` and `run`."""
        guard, steps, horizon = self.guard, self._simulator.steps_an_action, self._result.job.learner.horizon
        planner, count = self._result.planner, self._simulator.num_envs
        capacities = {name: use.capacity for name, use in guard.uses.items()}
        run = {
            "steps": guard.steps,
            "seconds": guard.now.seconds,
            "num_envs": self._simulator.num_envs,
            "rank": console.rank(),
            "steps_per_iteration": steps * horizon if steps and horizon else None,
            "on_gpu": self._simulator.on_gpu,
            "source": guard.source,
            "affected_steps": guard.affected_steps,
            "affected_world_steps": guard.gauge.spoilt_steps,
            "warnings": list(guard.gauge.warnings),
            "blow_up": self._blow_up,
            "failure": guard.failure,
            "device_memory": self._memory.device,
            "device_memory_expected": planner and planner.memory(count, by_key(planner, capacities)).total_device,
            "host_memory": self._memory.host,
        }
        observed, can_grow = {name: self._use(name) for name in guard.uses}, bool(self._grower and not self._refusal)
        return {"engine": self._engine.name, "can_grow": can_grow, "observed": observed, "run": run}

    def _use(self, name: str) -> Data:
        use, buffer, settings = self.guard.uses[name], self._buffers[name], self._result.job.settings
        settings = settings.at(self._simulator.num_envs)
        overflowed = None
        if use.overflows:
            value = min(buffer.rounded(_CURE * use.peak), buffer.limit)
            path = None if settings.place else settings.keys.get(buffer.key)
            overflowed = {
                **_when(use.overflows[-1]),
                "last_clean_step": use.clean_before.step if use.clean_before else None,
                "value": value,
                "override": settings.change(path, 0, settings.as_written(buffer.key, value)).override if path else None,
            }
        return {
            "peak": use.peak,
            "capacity": use.capacity,
            "expected": self._expected.get(name),
            "overflowed": overflowed,
            "overflows": list(map(_when, use.overflows)),
            "grown": [
                {**_when(one.moment), "from": one.old, "to": one.new, "seconds": one.seconds} for one in use.grown
            ],
            "history": [{**_when(moment), "peak": peak} for moment, peak in use.history],
        }


def _when(moment: Moment) -> Data:
    return {"step": moment.step, "time": moment.seconds}
