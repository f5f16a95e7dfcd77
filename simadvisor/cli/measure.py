"""`simadvisor measure`: runs a task on real PhysX and compares it with the estimate."""

from __future__ import annotations

import argparse
import json
import os
import shutil
import sys
from dataclasses import replace

from simadvisor.cli import arguments
from simadvisor.cli.progress import progress
from simadvisor.engines.base import Peak
from simadvisor.engines.physx.runner.run import Runner
from simadvisor.errors import AdvisorError
from simadvisor.planning import peak_store
from simadvisor.runtime.measure import Bench, Mode, Peaks, StagedTask, report, stage_task
from simadvisor.support import outputs
from simadvisor.support.sharing import shareable
from simadvisor.support.terminal import wants_colour
from simadvisor.support.units import parse_count, parse_real

_RUN_SECONDS, _EPISODE_SECONDS = 6.0, 2.0  # Simulated time.
_MOST_STEPS = 10**7
_MOST_TIME = 10**6
_SAVE_HELP = "record the peaks for later plans, in FILE or else in the project's calibration file"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    arguments.add_target(parser)
    mode, add = parser.add_mutually_exclusive_group().add_argument, parser.add_argument
    mode("--verify", action="store_true", help="test the plan: run its buffer sizes and its env count")
    mode("--as-configured", action="store_true", help="run the config's own buffer sizes and env count")
    mode("--export", metavar="FILE.usda", help="only write the scene as a USD stage; this needs no engine")
    add("--save", nargs="?", const="", metavar="FILE", help=_SAVE_HELP)
    add("--steps", metavar="N", help=f"physics steps per run (default: {_RUN_SECONDS:g} simulated seconds)")
    add("--reset-every", metavar="N", help=f"steps per episode (default: {_EPISODE_SECONDS:g} simulated seconds)")
    add("--seed", metavar="N", default="0", help="the seed of the random actions and spawn points (default: 0)")
    add("--device", choices=("gpu", "cpu"), default="gpu", help="cpu only shows that the scene runs (default: gpu)")
    add("--python", metavar="PATH", help="a Python that has ovphysx (default: $SIMADVISOR_ENGINE_PYTHON, or this one)")
    add("--time-limit", metavar="SECONDS", default="1800", help="stop a run that takes longer (default: %(default)s)")
    add("--log", metavar="FILE", help="write what the engine printed in its last run to FILE")
    add("--format", choices=("text", "json"), help="the report's format (default: by FILE's extension, else text)")
    add("-o", "--output", metavar="FILE", help="write the report to FILE")
    arguments.add_options(parser, builds=False)


def run(args: argparse.Namespace) -> int:
    args.save, args.words = arguments.save_and_words(args.save, args.words)
    mode: Mode = "verify" if args.verify else "as_configured" if args.as_configured else "probe"
    _check_flags(args, mode)
    options, runner = arguments.options_of(args), _runner(args)
    steps, reset_every = _steps(args.steps, "`--steps`"), _steps(args.reset_every, "`--reset-every`")
    seed = parse_count(args.seed, "`--seed`")
    as_json = (args.format or (args.output or "").rpartition(".")[2].lower()) == "json"
    save_to = args.save or options.calibration
    written = (
        arguments.report_output(args.output, "json" if as_json else "text"),
        outputs.OutputFile("--export", args.export, "stage"),
        outputs.OutputFile("--log", args.log or None, "log"),
        outputs.OutputFile("--save", None if args.save is None else peak_store.locate(save_to), "calibration file"),
    )
    with progress() as step:
        with outputs.protecting(*written) as read:
            subject = stage_task(arguments.job_of_files(args, options, step), options, step)
            read.update(subject.planned.analysis.files)
        if args.export:
            arguments.emit(subject.stage.text, args.export)
            return 0
        dt = subject.stage.dt
        outcome = Bench(
            task=subject,
            runner=replace(runner, device=subject.planned.job.device or 0),
            gpu=args.device == "gpu",
            steps=steps or min(max(round(_RUN_SECONDS / dt), 2), _MOST_STEPS),
            reset_every=reset_every or max(round(_EPISODE_SECONDS / dt), 2),
            seed=seed,
            keep_log=lambda log: arguments.emit(f"{log.rstrip()}\n{outputs.LOG_END}", args.log) if args.log else None,
            progress=step,
        ).measure(mode)
    data = report.to_json(subject, outcome)
    try:
        if args.save is not None:
            data["notes"].append(_save(subject, outcome, save_to))
    finally:  # A file that cannot be written must not cost the measurement.
        data = shareable(data)
        colour = args.output in (None, "-") and wants_colour(sys.stdout)
        arguments.emit(json.dumps(data, indent=2) if as_json else report.to_text(data, colour), args.output)
    return int(bool(outcome.too_small))


def _check_flags(args: argparse.Namespace, mode: Mode) -> None:
    if args.export not in (None, "-") and not args.export.lower().endswith((".usda", ".usd")):
        raise AdvisorError(f"`--export` writes USD's text form, so {args.export} must end in .usda or .usd.")
    if args.save is not None and (args.export or args.device == "cpu"):
        raise AdvisorError("`--save` needs figures, which only a run on a GPU gives.")
    if mode != "probe" and args.device == "cpu":
        raise AdvisorError("Capacities can be tried only on a GPU, since PhysX on the CPU has none.")


def _runner(args: argparse.Namespace) -> Runner:
    name = args.python or os.environ.get("SIMADVISOR_ENGINE_PYTHON") or sys.executable
    python = shutil.which(os.path.expanduser(name))
    if python is None:
        raise AdvisorError(f"{name}: is not a program. `--python` names an interpreter that has ovphysx.")
    limit = parse_real(args.time_limit, "`--time-limit`")
    if not 0 < limit <= _MOST_TIME:
        raise AdvisorError(f"`--time-limit` must be over 0 and at most {_MOST_TIME:,} s, but is `{args.time_limit}`.")
    return Runner(python, limit)


def _steps(value: str | None, what: str) -> int | None:
    count = None if value is None else parse_count(value, what)
    if count is not None and not 2 <= count <= _MOST_STEPS:
        raise AdvisorError(f"{what} must be from 2 to {_MOST_STEPS:,}, but is {count:,}.")
    return count


def _save(subject: StagedTask, outcome: Peaks, path: str | None) -> str:
    """Records the peaks, and returns a sentence that says what was done."""
    last = outcome.runs[-1]
    if last.overflowed or any(one.unsound for one in outcome.runs):
        return "Nothing was saved, since an overflow, a blow-up or a fall through the ground distorts the peaks."
    # A probe on fewer spawn points is more crowded than the task is at that count, so it is no floor there.
    same = last.trial.layout.spawn_points == subject.scene.layout.spawn_points
    count, peaks = (last.trial.num_envs, last.found.peak) if same else (outcome.num_envs, outcome.peaks)
    seen = [Peak(name, count, peak) for name, peak in peaks.items() if peak]
    if not seen:
        return "Nothing was saved, since the scene used no buffer."
    origin = f"{'measured' if same else 'extrapolated'} on ovphysx {last.found.release}"
    file = peak_store.save(path, subject.planned.job, subject.planned.analysis.fingerprint, seen, origin)
    how = peak_store.when_used(file, subject.planned.job)
    return f"Saved the peaks at {count:,} envs to {file}. `check` and the plugin use them as a floor {how}."
