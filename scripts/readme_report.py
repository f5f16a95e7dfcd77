"""Rewrites the sample output in the README and in docs/, by running the commands that stand above it.

usage: python scripts/readme_report.py [--check] [--lab PYTHON] [FILE ...]

A block lies between `<!-- report -->` and `<!-- /report -->`, and has one `$ command`. The opening mark may ask for a
part of the output, as in `<!-- report from="VRAM" before="Where" -->`, which names lines by their first words. The
commands of a page run in order, in one folder that stands for a fresh clone.
"""

from __future__ import annotations

import argparse
import difflib
import math
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BLOCK = re.compile(r"<!-- report\b(?P<cut>[^>]*)-->(?P<body>.*?)<!-- /report -->", re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)", re.MULTILINE)
NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
TRAINING = ["python", "benchmarks/lab/train.py"]
# The one finding that depends on this machine, and not on the command, is left out.
SILENCED = "pinned-memory"
# Processors differ in their last digits, and a capacity can then be rounded to its next step.
TOLERANCE = 0.1


class Clone:
    """A folder with the samples, in which commands see no GPU and no earlier run."""

    def __init__(self, folder: Path, lab: str | None) -> None:
        self.folder, self.lab = folder, lab
        for name in ("assets/samples", "configs/samples", "examples"):
            shutil.copytree(ROOT / name, folder / name)
        self.env = {
            **os.environ,
            "PYTHONPATH": str(ROOT),
            "SIMADVISOR_CACHE": str(folder / "cache"),
            "SIMADVISOR_SHELL": "posix",
            "CUDA_VISIBLE_DEVICES": "",
        }

    def output(self, command: str) -> str | None:
        """Returns what the command prints, or None if it needs Isaac Lab and none was named."""
        words = shlex.split(command.replace("\\\n", ""))
        if words[:2] == TRAINING:
            return self._training(self.lab, words[2:]) if self.lab else None
        if words[0] != "simadvisor":
            sys.exit(f"`{command}` is not a command that this script runs.")
        line = [sys.executable, "-m", *words, *(["--silence", SILENCED] if words[1] in ("check", "fix") else [])]
        done = subprocess.run(line, cwd=self.folder, env=self.env, capture_output=True, text=True)
        if done.returncode not in (0, 1) or not done.stdout:
            sys.exit(f"`{command}` failed:\n{done.stderr}")
        return done.stdout

    def _training(self, python: str, words: list[str]) -> str:
        """Returns the plugin's report from real Isaac Lab, which is ended before it would need a GPU."""
        line = [python, "-u", str(ROOT / TRAINING[1]), *words, f"advisor.silence=[{SILENCED}]"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        printed = ""
        with subprocess.Popen(line, cwd=self.folder, env=self.env, text=True, **pipes) as child:
            for text in child.stdout:
                if text.startswith("simadvisor: saved"):
                    child.kill()
                    return printed[printed.index("simadvisor: ") :]
                printed += text
        sys.exit(f"Isaac Lab ended with no report:\n{printed}")


def excerpt(output: str, cut: str) -> str:
    """Returns the lines that the opening mark asks for, with dots for the rest."""
    lines = output.splitlines(True)
    ends = {"from": 0, "before": len(lines)}
    for end, opening in re.findall(r'(from|before)="(.*?)"', cut):
        found = [at for at, line in enumerate(lines) if line.startswith(opening)]
        if not found:
            sys.exit(f"No line starts with `{opening}` in:\n{output}")
        ends[end] = found[0]
    kept = "".join(lines[ends["from"] : ends["before"]]).rstrip("\n") + "\n"
    return "...\n" * (ends["from"] > 0) + kept + "...\n" * (ends["before"] < len(lines))


def renewed(page: str, lab: str | None) -> str:
    with tempfile.TemporaryDirectory() as folder:
        clone = Clone(Path(folder), lab)

        def block(old: re.Match) -> str:
            command = COMMAND.search(old["body"])[1]
            output = clone.output(command)
            if output is None:
                print("A block needs Isaac Lab 3 and was left as it is. Name its Python with --lab.")
                return old[0]
            shown = excerpt(output, old["cut"])
            return f"<!-- report{old['cut']}-->\n```console\n$ {command}\n{shown}```\n<!-- /report -->"

        return BLOCK.sub(block, page)


def alike(old: str, new: str) -> bool:
    """Returns whether two pages have the same words and nearly the same figures."""
    if NUMBER.sub("0", old).split() != NUMBER.sub("0", new).split():
        return False
    figures = [[float(one.replace(",", "")) for one in NUMBER.findall(page)] for page in (old, new)]
    return all(math.isclose(*pair, rel_tol=TOLERANCE) for pair in zip(*figures))


def main() -> int:
    pages = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    pages = [page for page in pages if BLOCK.search(page.read_text(encoding="utf-8"))]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path, default=pages)
    parser.add_argument("--check", action="store_true", help="change nothing, and exit 1 if a block is out of date")
    parser.add_argument("--lab", metavar="PYTHON", help="the Python of an Isaac Lab 3 installation")
    args = parser.parse_args()
    stale = False
    for path in args.files:
        old = path.read_text(encoding="utf-8")
        if not BLOCK.search(old):
            sys.exit(f"{path} has no `<!-- report -->` and `<!-- /report -->`.")
        new = renewed(old, args.lab)
        if not args.check:
            path.write_text(new, encoding="utf-8")
        elif not alike(old, new):
            sys.stdout.writelines(difflib.unified_diff(old.splitlines(True), new.splitlines(True), str(path), "now"))
            print(f"{path} is out of date. Run `python scripts/readme_report.py`.")
            stale = True
    return int(stale)


if __name__ == "__main__":
    sys.exit(main())
