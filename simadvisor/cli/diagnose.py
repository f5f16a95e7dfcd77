"""`simadvisor diagnose`: from a failed run's log to its cause."""

from __future__ import annotations

import argparse
import json
import os
from dataclasses import replace

from simadvisor import frameworks
from simadvisor.cli import arguments
from simadvisor.errors import AdvisorError
from simadvisor.job.options import Options
from simadvisor.pipeline.advise import advise
from simadvisor.pipeline.apply_options import on_its_engine
from simadvisor.planning import peak_store
from simadvisor.runtime.diagnose import diagnose, estimate, render
from simadvisor.runtime.diagnose.model import Diagnosis
from simadvisor.support import outputs
from simadvisor.support.units import parse_env_count

_SAVE_HELP = "record the log's peaks for later plans, in FILE or else in the project's calibration file"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("log", metavar="LOG", help="a log file, plain or gzipped, or - for standard input")
    add("overrides", nargs="*", metavar="key=value", help="the overrides that the run was given; they need --task")
    add("--task", metavar="TARGET", help="the task that ran, as `check` takes it; most other options need it")
    add("--save", nargs="?", const="", metavar="FILE", help=_SAVE_HELP)
    add("--format", choices=("text", "json"), default="text", help=arguments.FORMAT_HELP)
    add("-o", "--output", metavar="FILE", help="write the report to FILE")
    arguments.add_options(parser)


def run(args: argparse.Namespace) -> int:
    args.save, args.overrides = arguments.save_and_words(args.save, args.overrides)
    options = arguments.options_of(args)
    output, log = arguments.report_output(args.output, args.format), "/dev/stdin" if args.log == "-" else args.log
    outputs.protect([output], [log])
    if args.task is not None:
        diagnosis = _with_task(args, options, output)
    elif args.overrides and "=" not in args.overrides[0]:
        raise AdvisorError(f"`diagnose` reads one log, but `{args.overrides[0]}` is given too. Pipe several to `-`.")
    elif args.overrides or args.save is not None or options != Options(num_envs=options.num_envs):
        raise AdvisorError("`--save`, overrides and the options of `check`, but for `--num-envs`, need `--task`.")
    else:
        diagnosis = diagnose(args.log, None, options.num_envs)
    text = json.dumps(render.to_json(diagnosis), indent=2) if args.format == "json" else render.to_text(diagnosis)
    arguments.emit(text, args.output)
    return 0


def _with_task(args: argparse.Namespace, options: Options, output: outputs.OutputFile) -> Diagnosis:
    path = args.save or options.calibration
    saved = outputs.OutputFile("--save", None if args.save is None else peak_store.locate(path), "calibration file")
    with outputs.protecting(output, saved):
        job = on_its_engine(frameworks.load(args.task, args.overrides, options=options), options)
    # The overrides are those of the run that failed, so their values are not to be kept.
    job = replace(job, settings=job.settings.untyped())
    configured = options.num_envs or job.num_envs
    diagnosis = diagnose(args.log, job, configured)
    if diagnosis.table.engine != job.engine.log_table().engine:
        note = f"The log is one of {diagnosis.table.engine}, but the task is not, so nothing is planned or saved."
        return replace(diagnosis, notes=(*diagnosis.notes, note))

    notes = []
    ran = parse_env_count(diagnosis.num_envs or configured, "The log's env count")
    if ran != configured:
        chosen = options.num_envs or any("numenvs=" in word.lower().replace("_", "") for word in args.overrides)
        options = replace(options, num_envs=configured if chosen else ran)
        notes.append(f"The log shows a run with {ran:,} envs; the estimate is for {options.num_envs:,}.")
    seen = estimate.observations(diagnosis, ran, job.settings.with_values(options.capacities).current)

    if args.save is not None and path:
        file = peak_store.locate(path)
        options = replace(options, calibration=path if file.is_file() and file.stat().st_size else None)
    with outputs.protecting(output) as read:
        result = advise(job, options, observations=seen)
        read.update(result.analysis.files if result.analysis else ())
    diagnosis = estimate.join(diagnosis, result)

    if args.save is not None and seen and result.analysis:
        origin = "log " + ("on standard input" if args.log == "-" else os.path.basename(args.log))
        file = peak_store.save(path, result.job, result.analysis.fingerprint, seen, origin)
        figures = ", ".join(f"{one.buffer} {one.value:,}" for one in seen)
        how = peak_store.when_used(file, job)
        notes.append(f"Saved to {file}: {figures} at {ran:,} envs. `check` and the plugin use it as a floor {how}.")
    elif args.save is not None:
        notes.append("Nothing was saved: only a planned buffer's figure from before any blow-up or crash is kept.")
    return replace(diagnosis, notes=(*diagnosis.notes, *notes))
