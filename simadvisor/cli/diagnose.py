"""`simadvisor diagnose`: from a failed run's log to its cause."""

from __future__ import annotations

import argparse
import json
import sys

from simadvisor import logs
from simadvisor.cli import arguments
from simadvisor.errors import AdvisorError
from simadvisor.logs import render


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("log", metavar="LOG", help="a log file, plain or gzipped, or - for standard input")
    add("--format", choices=("text", "json"), default="text")
    add("-o", "--output", metavar="FILE", help="write the report here")


def run(args: argparse.Namespace) -> int:
    diagnosis = logs.diagnose(sys.stdin.buffer if args.log == "-" else args.log)
    if diagnosis.empty:
        raise AdvisorError(f"{args.log}: is empty.")
    text = json.dumps(render.to_json(diagnosis), indent=2) if args.format == "json" else render.to_text(diagnosis)
    arguments.emit(text, args.output)
    return 0
