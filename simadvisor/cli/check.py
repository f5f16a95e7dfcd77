"""`simadvisor check`: estimates a task's needs and plans for them."""

from __future__ import annotations

import argparse
import json

from simadvisor import frameworks, report
from simadvisor.advise import advise
from simadvisor.cli import arguments


def add_arguments(parser: argparse.ArgumentParser) -> None:
    arguments.add_target(parser)
    arguments.add_options(parser)
    parser.add_argument("--format", choices=("text", "json"), default="text")
    parser.add_argument("-o", "--output", metavar="FILE", help="write the report to FILE")


def run(args: argparse.Namespace) -> int:
    options = arguments.options_of(args)
    result = advise(frameworks.load(*arguments.target_of(args)), options)
    data = report.to_json(result)
    arguments.emit(json.dumps(data, indent=2) if args.format == "json" else report.to_text(data), args.output)
    return result.exit_status
