"""`simadvisor check`: estimates a task's needs and plans for them."""

from __future__ import annotations

import argparse
import json
import sys
from pathlib import Path

from simadvisor import frameworks, report
from simadvisor.changes.compare import with_what_if
from simadvisor.cli import arguments
from simadvisor.cli.progress import progress
from simadvisor.pipeline.advise import advise, with_built_task
from simadvisor.pipeline.estimate import Reader
from simadvisor.planning.result import Result
from simadvisor.report import verdict
from simadvisor.report.findings import gate
from simadvisor.support import outputs
from simadvisor.support.terminal import plain, wants_colour


def add_arguments(parser: argparse.ArgumentParser) -> None:
    arguments.add_target(parser)
    arguments.add_options(parser)
    add = parser.add_argument
    add(
        "--fail-on",
        action="append",
        metavar="WHAT",
        help="also exit 1 if a buffer has little room (`tight`), part of the scene is a guess (`guess`), stock figures "
        "stand in for a robot's file (`profile`), no GPU is known (`no-gpu`), or on a finding's code; repeatable",
    )
    add(
        "--format",
        choices=("text", "json", "html", "patch"),
        help="`patch` is the plan as a diff for `git apply` (default: by FILE's extension, else text)",
    )
    add("-o", "--output", metavar="FILE", help="write the report to FILE")
    add("-v", "--verbose", action="store_true", help="show every buffer and finding, and explain the terms")


def run(args: argparse.Namespace) -> int:
    options = arguments.options_of(args)
    extension, to_stdout = Path(args.output or "").suffix[1:].lower(), args.output in (None, "-")
    form = args.format or {"htm": "html", "diff": "patch"}.get(extension, extension)
    with outputs.protecting(arguments.report_output(args.output, form)) as read, progress() as step:
        reader = Reader(progress=step)
        job = with_built_task(frameworks.load(*arguments.target_of(args), options, step), options, reader)
        result = advise(job, options, reader)
        read.update(result.analysis.files if result.analysis else ())
        result = result if form == "patch" else with_what_if(result, job, reader)
    data = report.to_json(result)
    if form == "patch":
        _emit_patch(args, result)
    elif form == "json":
        arguments.emit(json.dumps(data, indent=2), args.output)
    elif form == "html":
        page = report.to_html(data)  # It says that it is UTF-8, and a redirected stdout may not be.
        arguments.emit(page.encode("ascii", "xmlcharrefreplace").decode() if to_stdout else page, args.output)
    else:
        arguments.emit(report.to_text(data, to_stdout and wants_colour(sys.stdout), verbose=args.verbose), args.output)
    if form in ("patch", "json", "html") or not to_stdout:  # A CI job's log must say why it failed.
        for paragraph in verdict.failed_on(data):
            print(plain(f"simadvisor: {paragraph}"), file=sys.stderr)
    return gate.exit_status(result)


def _emit_patch(args: argparse.Namespace, result: Result) -> None:
    """Puts the patch on stdout or in a file, and all else on stderr."""
    from simadvisor.changes.patch import make  # Its editors take a while to import.
    from simadvisor.changes.patch.bounds import Command

    target, overrides, task = arguments.target_of(args)
    patch = make(Command(target, tuple(overrides), task), result)
    if args.output not in (None, "-"):
        outputs.write(args.output, patch.content)
    elif sys.stdout.isatty():
        lines = patch.content.decode(errors="replace").replace("\r\n", "\n").expandtabs()
        sys.stdout.write(plain(lines, keep_lines=True))
    else:  # Git compares bytes, so neither the encoding nor the line ends may be translated.
        sys.stdout.buffer.write(patch.content)
    sys.stdout.flush()
    for note in patch.notes:
        print(plain(f"simadvisor: {note}"), file=sys.stderr)
