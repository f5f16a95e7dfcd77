"""`simadvisor check --format patch`: the patch on stdout or in a file, and all else on stderr."""

from __future__ import annotations

import argparse
import sys

from simadvisor.changes.patch import make
from simadvisor.changes.patch.bounds import Command
from simadvisor.cli import arguments
from simadvisor.planning.result import Result
from simadvisor.support import outputs
from simadvisor.support.terminal import plain


def emit(args: argparse.Namespace, result: Result) -> None:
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
