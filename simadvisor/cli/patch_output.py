"""`simadvisor check --format patch`: the patch on stdout or in a file, and all else on stderr."""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path

from simadvisor.cli import arguments
from simadvisor.errors import AdvisorError
from simadvisor.patch import plan
from simadvisor.planning.result import Result
from simadvisor.support.files import write_atomically
from simadvisor.support.terminal import plain


def emit(args: argparse.Namespace, result: Result) -> None:
    patch = plan.make(plan.PatchTarget(*arguments.target_of(args)), result)
    if args.output not in (None, "-"):
        _save(patch, Path(args.output))
    elif sys.stdout.isatty():
        lines = patch.content.decode(errors="replace").replace("\r\n", "\n").expandtabs()
        sys.stdout.write(plain(lines, keep_lines=True))
    else:  # Git compares bytes, so neither the encoding nor the line ends may be translated.
        sys.stdout.buffer.write(patch.content)
    sys.stdout.flush()
    for note in patch.notes:
        print(plain(f"simadvisor: {note}"), file=sys.stderr)


def _save(patch: plan.Patch, output: Path) -> None:
    if os.path.isfile(output) and any(os.path.samefile(output, file) for file in patch.files):
        raise AdvisorError(f"{output}: the patch is for this file, so it cannot be written to it.")
    try:
        write_atomically(output, patch.content)
    except OSError as error:
        raise AdvisorError(f"{output}: cannot be written: {error.strerror}.") from error
