"""Captures the task of each run in lab/runs.json, so that score.py can estimate it with no Isaac Lab.

usage: python benchmarks/make_captures.py LAB_PYTHON [--only PATTERN]

LAB_PYTHON has Isaac Lab 3, as .ci/lab installs it. No GPU is needed. Run this when a task, or how one is read, changes.
"""

from __future__ import annotations

import argparse
import re
import subprocess
import tempfile
import zipfile
from pathlib import Path
from typing import Iterable

import recorded


def relative(text: bytes, folders: Iterable[Path]) -> bytes:
    """Takes this machine's folders out of the paths. A capture names its files, but needs none of them."""
    for folder in folders:
        text = text.replace(f'"{folder}'.encode(), b'".')
    return text


def capture(run: recorded.Trained, python: str) -> None:
    command = [python, str(recorded.TRAINED.with_name("train.py")), "train", "--rl_library", "rsl_rl"]
    command += ["--task", run.row["task"], "--num_envs", "4", "--device", "cpu", "agent.device=cpu"]
    command += [*run.row["arguments"], "+advisor=on", "advisor.capture=task.capture"]
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        if done.returncode:
            raise SystemExit(done.stdout[-3000:])
        local = (recorded.ROOT, Path(python).absolute().parents[2], Path(folder), Path(tempfile.gettempdir()))
        with zipfile.ZipFile(Path(folder, "task.capture")) as made, zipfile.ZipFile(run.capture, "w") as kept:
            for member in made.infolist():
                content = made.read(member)
                kept.writestr(member, relative(content, local) if member.filename.endswith(".json") else content)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python")
    parser.add_argument("--only", default="", metavar="PATTERN", help="capture only the tasks whose name matches")
    args = parser.parse_args()
    recorded.CAPTURES.mkdir(exist_ok=True)
    for run in {run.capture: run for run in recorded.trained() if re.search(args.only, run.name)}.values():
        capture(run, args.python)
        print(run.capture.name, flush=True)


if __name__ == "__main__":
    main()
