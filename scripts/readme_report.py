"""Rewrites the report that the README and docs/report.md show, by running the command that each shows above it.

usage: python scripts/readme_report.py [--check] [FILE ...]
"""

from __future__ import annotations

import argparse
import difflib
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DEFAULT_COMMAND = 'simadvisor check --gpu "RTX 4090"'
BLOCK = re.compile(r"(?<=<!-- report -->).*?(?=<!-- /report -->)", re.DOTALL)


def block(old: str) -> str:
    """Returns the block with a fresh report. Its command is kept, if it has one."""
    shown = re.search(r"^\$ (simadvisor check\b.*)$", old, re.MULTILINE)
    command = shown[1] if shown else DEFAULT_COMMAND
    # The one finding that depends on this machine, and not on the command, is left out.
    words = [sys.executable, "-m", *shlex.split(command), "--silence", "pinned-memory"]
    with tempfile.TemporaryDirectory() as folder:
        env = {**os.environ, "PYTHONPATH": str(ROOT), "SIMADVISOR_CACHE": folder, "CUDA_VISIBLE_DEVICES": ""}
        done = subprocess.run(words, cwd=folder, env=env, capture_output=True, text=True)
    if done.returncode not in (0, 1) or not done.stdout:
        sys.exit(f"`{command}` failed:\n{done.stderr}")
    return f"\n```console\n$ {command}\n{done.stdout}```\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path, default=[ROOT / "README.md", ROOT / "docs" / "report.md"])
    parser.add_argument("--check", action="store_true", help="change nothing, and exit 1 if a report is out of date")
    args = parser.parse_args()
    stale = False
    for path in args.files:
        old = path.read_text(encoding="utf-8")
        new, blocks = BLOCK.subn(lambda match: block(match[0]), old)
        if not blocks:
            sys.exit(f"{path} has no `<!-- report -->` and `<!-- /report -->`.")
        if new != old and args.check:
            sys.stdout.writelines(difflib.unified_diff(old.splitlines(True), new.splitlines(True), str(path), "now"))
            print(f"{path} is out of date. Run `python scripts/readme_report.py`.")
            stale = True
        elif new != old:
            path.write_text(new, encoding="utf-8")
    return int(stale)


if __name__ == "__main__":
    sys.exit(main())
