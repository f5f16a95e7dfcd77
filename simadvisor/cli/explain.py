"""`simadvisor explain`: the long text of a finding's code."""

from __future__ import annotations

import argparse
import inspect

from simadvisor.report import findings
from simadvisor.report.screen import Screen
from simadvisor.support import shell


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("code", nargs="?", metavar="CODE", help="a code, such as buffer-overflow (default: list all)")


def run(args: argparse.Namespace) -> int:
    screen = Screen(colour=False)
    if args.code is None:
        width = max(map(len, findings.RULES)) + 2
        for rule in findings.RULES.values():
            screen.say(rule.summary, rule.code.ljust(width), width)
    else:
        rule = findings.rule(args.code)
        screen.say(rule.summary, f"{rule.code} ({rule.level}): ")
        override = shell.quote(f"advisor.silence=[{rule.code}]")
        silence = f"To leave it out of reports, pass `--silence {rule.code}` or `{override}`."
        for paragraph in (*inspect.cleandoc(rule.explanation).split("\n\n"), silence):
            screen.gap()
            screen.say(paragraph.replace("\n", " "), hang=0)
    print(screen)
    return 0
