"""`simadvisor check`: estimates a task's needs and plans for them."""

from __future__ import annotations

import argparse
import json
import sys
from pathlib import Path

from simadvisor import frameworks, report
from simadvisor.cli import arguments
from simadvisor.cli.progress import progress
from simadvisor.findings import gate
from simadvisor.pipeline.advise import advise
from simadvisor.pipeline.bench import Bench
from simadvisor.pipeline.weigh import weighed
from simadvisor.report import verdict
from simadvisor.report.text import shows_changes
from simadvisor.support.terminal import plain, wants_colour


def add_arguments(parser: argparse.ArgumentParser) -> None:
    arguments.add_target(parser)
    arguments.add_options(parser)
    add = parser.add_argument
    add(
        "--fail-on",
        action="append",
        metavar="WHAT",
        help="also exit 1 on `tight`, `guess`, `profile`, `no-gpu` or a finding's code; repeatable",
    )
    add("--format", choices=("text", "json", "html"), help="default: by FILE's extension, else text")
    add("-o", "--output", metavar="FILE", help="write the report to FILE")
    add("-v", "--verbose", action="store_true", help="show all that the text leaves out for being healthy or long")


def run(args: argparse.Namespace) -> int:
    options = arguments.options_of(args)
    form = args.format or Path(args.output or "").suffix[1:].lower()
    with progress() as step:
        job, bench = frameworks.load(*arguments.target_of(args), options.backend), Bench()
        result = advise(job, options, progress=step, bench=bench)
        if form in ("json", "html", "htm") or args.verbose or shows_changes(report.to_json(result)):
            result = weighed(result, job, bench, progress=step)
    data = report.to_json(result)
    if form == "json":
        text = json.dumps(data, indent=2)
    elif form in ("html", "htm"):
        text = report.to_html(data)
        if args.output in (None, "-"):  # The page says that it is UTF-8, and a redirected stdout may not be.
            text = text.encode("ascii", "xmlcharrefreplace").decode()
    else:
        colour = args.output in (None, "-") and wants_colour(sys.stdout)
        text = report.to_text(data, colour=colour, verbose=args.verbose)
    arguments.emit(text, args.output)
    if form in ("json", "html", "htm") or args.output not in (None, "-"):  # A CI job's log must say why it failed.
        for paragraph in verdict.failed_on(data):
            print(plain(f"simadvisor: {paragraph}"), file=sys.stderr)
    return gate.exit_status(result)
