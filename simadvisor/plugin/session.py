"""Follows an advised job into its simulator. No fault of ours reaches the job from here."""

from __future__ import annotations

import contextlib
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Callable, ContextManager, Iterator, Mapping

from simadvisor import report
from simadvisor.errors import STOPPED, AdvisorError, Unrecognised
from simadvisor.frameworks import registry
from simadvisor.frameworks.hook import Listener, Simulator
from simadvisor.plugin import console, ending, listening, script, stopping
from simadvisor.plugin.request import FirstLook
from simadvisor.plugin.saving import SavedReport
from simadvisor.report import live_text
from simadvisor.runtime import learners
from simadvisor.support.sharing import shareable
from simadvisor.support.terminal import plain, wants_colour

if TYPE_CHECKING:
    from simadvisor.plugin.second_look import SecondLook
    from simadvisor.plugin.watch import Watch


HOOKS = {one.name: one.hook for one in registry.FRAMEWORKS if one.hook}

WriteConfig = Callable[["dict[str, int | float]"], None]

_current: Session | None = None  # A sweep's jobs take turns in one process, and the hooks stay for all of them.


def follow(first: FirstLook, saved: SavedReport, write_config: WriteConfig) -> None:
    """Hooks into the framework, if it has a hook and the user wants what that brings.

    Args:
        first: What was done with the config.
        saved: The job's report, which is brought up to date.
        write_config: Puts later values into the config that the task was given, for the framework to dump.
    """
    global _current
    leave()
    request, job = first.request, first.result.job
    if not first.can_be_followed or not (request.live or request.capture or request.guard != "off"):
        return
    session = _current = Session(first, saved, write_config)
    ending.before(_end)
    try:
        HOOKS[job.framework](listener)
    except Unrecognised as error:  # The framework is not here, so there is no second look that could fail.
        session.unfollowed(str(error))
    except Exception as error:
        session.unrecognised(repr(error))


def listener() -> Listener:
    return _current or Listener()


def beside() -> Listener:
    """Returns the listener for one more simulator of the job, such as one for evaluation."""
    return _current.beside() if _current else Listener()


def leave(exit_with: Callable[[int], None] = ending.stop) -> None:
    """Ends the session of the last job, whose simulator may never have been closed."""
    global _current
    if _current is not None:
        _current.close_all()  # If this is interrupted, the session is still there to be left at exit.
        session, _current = _current, None
        session.end(exit_with)


def _end() -> None:
    listening.interrupt_no_more()
    leave(ending.insist)


class Session(Listener):
    """Follows one job."""

    def __init__(self, first: FirstLook, saved: SavedReport, write_config: WriteConfig) -> None:
        self._first, self._saved, self._write_config = first, saved, write_config
        self._request, self._result = first.request, first.result
        self._watch: Watch | None = None
        self._owes_status = False  # As in `Watch`.
        self._sized = False  # Whether the built scene has been planned for.
        self._awaits_capture = first.request.capture is not None
        self._others: list[Session] = []

    def beside(self) -> Listener:
        first, saved = replace(self._first, result=self._result), SavedReport(self._saved.folder, self._saved.data)
        self._others.append(_Other(first, saved, self._write_config))
        return self._others[-1]

    def built(self, simulator: Simulator) -> None:
        self.closing()
        self._sized = False
        with script.launch_folder(self._first.folder):
            if self._request.capture:
                self._capture(simulator, Path(self._request.capture).expanduser())
            look = self._look(simulator)
        self._guard(simulator, look)
        if self._watch is not None:
            listening.end()  # It would stop the job for an overflow that a growth cures.
            learners.follow(lambda folder: self._watch.on_logging(folder) if self._watch else {})

    def _guard(self, simulator: Simulator, look: SecondLook | None) -> None:
        ending.before(_end)
        if self._request.guard != "off":
            with self._guarding():
                from simadvisor.plugin.watch import Watch

                remember = look.remember_peaks if look else None
                self._watch = Watch(simulator, self._result, self._request, self._saved, remember)

    def started(self) -> None:
        self._ask(lambda watch: watch.start())

    def stepped(self) -> None:
        if self._watch is not None and self._watch.guard.is_due_after_step():
            self._ask(lambda watch: watch.read())

    def foreseen(self) -> None:
        self._ask(lambda watch: watch.foresee())

    def env_stepped(self) -> None:
        self._ask(lambda watch: watch.read(between_env_steps=True))

    def closing(self, scene_is_there: bool = True) -> None:
        watch, self._watch = self._watch, None
        if watch is not None:
            try:
                with self._guarding():
                    watch.finish(scene_is_there)
            except BaseException:  # Ctrl-C, or our own stop. The report is then finished when the session ends.
                self._watch = watch
                raise
            self._owes_status |= watch.owes_status

    def undisturbed(self) -> ContextManager[None]:
        return listening.held()

    def close_all(self) -> None:
        for one in (*self._others, self):
            one.closing(scene_is_there=False)

    def end(self, exit_with: Callable[[int], None]) -> None:
        if self._awaits_capture:
            console.say("simadvisor: error: NO CAPTURE was saved, since the script never started a simulator.")
        if any(one._owes_status for one in (*self._others, self)):
            console.say(f"simadvisor: the exit status is {STOPPED}, since the physics went wrong.")
            exit_with(STOPPED)

    def unrecognised(self, cause: str) -> None:
        self.unfollowed(cause)
        self._stop_if_unsized()

    def unfollowed(self, cause: str) -> None:
        if self._awaits_capture:
            self._fail_to_capture(f"the built scene cannot be read: {cause}.")
        guard = "a guard that reads only the output" if listening.start(self._first.output_guard) else "no guard"
        if self._result.plan is not None and console.is_first_rank():
            console.say(plain(f"simadvisor: the config's plan stands, with no second look and {guard}: {cause}."))

    def _stop_if_unsized(self) -> None:
        if self._request.live and not self._sized and not self._first.result.job.not_applicable:
            stopping.exit_if_unadvised_is_forbidden(self._request.options.fail_on)

    def _capture(self, simulator: Simulator, path: Path) -> None:
        try:
            from simadvisor.plugin.second_look import SecondLook

            look = SecondLook(self._first, simulator)
            look.read_scene()
            look.save_capture(path)
            look.remember()
        except Exception as error:
            self._fail_to_capture(console.cause_of(error))
        self._awaits_capture = False
        said = f"simadvisor: saved the built scene to {path}. `simadvisor check` takes it on any machine."
        console.say(plain(shareable(said)))
        sys.exit(0)

    def _fail_to_capture(self, cause: str) -> None:
        self._awaits_capture = False
        console.say(plain(f"simadvisor: error: NO CAPTURE was saved: {cause}"))
        ending.stop(console.FAILED)

    def _look(self, simulator: Simulator) -> SecondLook | None:
        """Returns what remembers this run's peaks, unless the job could not even be read again."""
        look = None
        try:
            from simadvisor.plugin.second_look import SecondLook

            look = SecondLook(self._first, simulator)
            try:
                if self._request.live:
                    look.read_scene()
            finally:
                look.remember()
            if self._request.live and (simulator.on_gpu or not self._result.job.not_applicable):
                self._plan_again(look, simulator)
        except Exception as error:
            cause = console.cause_of(error)
            console.say(plain(f"simadvisor: the config's plan stands, since the built scene was not sized: {cause}"))
            self._stop_if_unsized()
        return look

    def _plan_again(self, look: SecondLook, simulator: Simulator) -> None:
        replan, held = look.plan(), simulator.capacities()
        result, applying = replan.result, self._request.mode == "apply" and not simulator.has_started
        assert result.plan is not None
        settings, planned = result.job.settings.at(simulator.num_envs), result.plan.capacities
        changed = {key: new for key, new in planned.items() if settings.can_set(key) and held.get(key, new) != new}
        keys, written = settings.keys, settings.as_written
        listed = [(keys.get(key, key), written(key, held[key]), written(key, new)) for key, new in changed.items()]
        changes = listed if applying else None
        ruling = stopping.rule(self._request.mode, replan.judged, built=True, miscapped=replan.is_miscapped)
        data = {**report.to_json(result), "failed_on": ruling.failed_on, "applied": applying}
        text = live_text.second_look(
            self._saved.data, data, changes, wants_colour(sys.stderr), self._request.is_brief(result)
        )
        if applying and changed:
            self._apply(simulator, changed, held)
            with contextlib.suppress(AdvisorError):
                self._write_config({path: new for path, _, new in listed if path in keys.values()})
        self._result, self._sized = result, True
        if text and console.is_first_rank():
            console.say(text)
        self._saved.update(data)
        if ruling.status is not None:
            console.say(plain(ruling.reason))
            ending.stop(ruling.status)

    def _apply(self, simulator: Simulator, changed: dict[str, int], held: Mapping[str, int]) -> None:
        """Writes all of the values or none."""
        try:
            simulator.write(changed)
        except Exception:
            simulator.write({key: held[key] for key in changed})
            raise

    def _ask(self, act: Callable[[Watch], None]) -> None:
        if self._watch is not None:
            with self._guarding():
                act(self._watch)

    @contextlib.contextmanager
    def _guarding(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            watch, self._watch = self._watch, None
            if watch is not None:
                with contextlib.suppress(Exception):
                    watch.hand_back()
                    watch.guard.gauge.close()
            console.say(plain(f"simadvisor: the guard reads only the output, after a fault: {console.cause_of(error)}"))
            listening.start(self._request.guard)


class _Other(Session):
    """Is guarded by the first simulator's plan, and has a report of its own. Its peaks are not the task's."""

    def built(self, simulator: Simulator) -> None:
        self._guard(simulator, None)
