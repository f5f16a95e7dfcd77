#!/usr/bin/env python3
"""Runs the commands in tests/fixtures/measured.json on this machine's GPU, and writes their figures back.

To add a case, add a row that has only a `command`, and `"tuned_on": false` if the estimate was not made to suit it.
"""

from __future__ import annotations

import argparse
import json
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
RECORD = ROOT / "tests" / "fixtures" / "measured.json"
RUN_FIELDS = ("num_envs", "steps", "capacities", "overflowed", "peak", "joint_travel", "fell_through", "blew_up")


def record(command: str) -> dict[str, Any] | None:
    """Returns the figures of a command's last run, with what was estimated before it. None if it gave no report."""
    words = [sys.executable, "-m", *shlex.split(command), "--format", "json"]
    done = subprocess.run(words, cwd=ROOT, capture_output=True, text=True)
    if not done.stdout:
        print(f"{command}: {done.stderr.strip()[-1000:]}", file=sys.stderr)
        return None
    data = json.loads(done.stdout)
    run = data["runs"][-1]
    print(f"{command}: {data['verdict']}", *run["overflowed"], *data["warnings"], file=sys.stderr)
    row = {"command": command, **{key: data[key] for key in ("gpu", "driver", "engine")}}
    row.update({key: run[key] for key in RUN_FIELDS}, memory=run["memory"]["measured"], expected_then=run["expected"])
    if run["failure"]:
        row["crashed"] = True
    if data["extrapolated"]:
        row["scaled_up"] = {name: buffer["measured"] for name, buffer in data["buffers"].items()}
    return row


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", metavar="TEXT", help="run only the commands that hold TEXT")
    parser.add_argument("--jobs", type=int, default=1, metavar="N", help="commands to run at once")
    args = parser.parse_args()
    stored = json.loads(RECORD.read_text())
    rows = {row["command"]: row for row in stored["runs"]}
    with ThreadPoolExecutor(args.jobs) as pool:
        results = list(pool.map(record, [command for command in rows if args.only in command]))
    for row in filter(None, results):
        marks = {key: value for key, value in rows[row["command"]].items() if key in ("command", "tuned_on")}
        rows[row["command"]] = {**marks, **row}
    lines = ",\n".join(map(json.dumps, rows.values()))
    RECORD.write_text(f'{{"version": {stored["version"]}, "runs": [\n{lines}\n]}}\n')
    return int(None in results)


if __name__ == "__main__":
    sys.exit(main())
