"""Times `simadvisor run -- cat LOG` on output of several shapes, beside `cat LOG` alone, to a pipe and to a terminal.

    python benchmarks/run_speed.py [--megabytes 100] [SHAPE ...]

Each log ends in an overflow. A run that changes a byte, or does not report that figure, fails. Needs a POSIX system.
"""

from __future__ import annotations

import argparse
import contextlib
import os
import subprocess
import sys
import tempfile
import time
import tty
import zlib
from pathlib import Path

from diagnose_speed import FIGURE, write_log
from diagnose_speed import SHAPES as LOGS

SHAPES = {
    **{name: shape for name, shape in LOGS.items() if shape[1] == "utf-8"},
    "progress-bar": (
        lambda rng: f"\r{rng.randrange(99)}%|###   | {rng.randrange(999)}/999 [00:01<00:09, 9it/s]",
        "utf-8",
    ),
    "short-lines": (lambda rng: "y\n" * 500, "utf-8"),
    "random-bytes": (lambda rng: "".join(map(chr, rng.choices(range(256), k=1000))), "latin-1"),
}
RUN = [sys.executable, "-m", "simadvisor", "run", "--guard", "warn", "--"]  # The default would stop at an overflow.
# A learner prints one line at a time, which costs more than `cat`'s large writes.
PRINTER = "import sys\nfor line in open(sys.argv[1], encoding='utf-8'): print(line, end='')"


def timed(command: list[str], terminal: bool) -> tuple[float, float, int, int, bytes]:
    """Returns the wall seconds, CPU seconds, peak resident bytes, the checksum of stdout, and stderr."""
    source, sink = os.openpty() if terminal else os.pipe()
    if terminal:
        tty.setraw(sink)
    env = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    start, checksum = time.perf_counter(), 0
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=sink, stderr=subprocess.PIPE, env=env) as child:
        os.close(sink)
        with contextlib.suppress(OSError):  # A terminal ends with an error.
            while data := os.read(source, 2**18):
                checksum = zlib.crc32(data, checksum)
        errors = child.stderr.read() if child.stderr else b""
        usage = os.wait4(child.pid, 0)[2]
    os.close(source)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak, checksum, errors


def compare(name: str, command: list[str]) -> None:
    for terminal in (False, True):
        alone, _, _, wanted, _ = timed(command, terminal)
        wall, cpu, peak, checksum, errors = timed([*RUN, *command], terminal)
        if checksum != wanted or f"{FIGURE:,}".encode() not in errors:
            sys.exit(f"{name}: wrong result: {errors!r}")
        place = "terminal" if terminal else "pipe"
        print(
            f"| {name} | {place} | {wall:.1f} | {cpu:.1f} | {peak / 1e6:.0f} | {alone:.2f} | {wall / alone:.1f} |",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shapes", nargs="*", metavar="SHAPE", help=f"of {', '.join(SHAPES)} (default: all)")
    parser.add_argument("--megabytes", type=int, default=100)
    args = parser.parse_args()
    if not set(args.shapes) <= set(SHAPES):
        parser.error(f"the shapes are {', '.join(SHAPES)}")
    print("| Output | To | Wall s | CPU s | Peak MB | Alone, wall s | Wall ratio |\n|---|---|---|---|---|---|---|")
    for shape in args.shapes or SHAPES:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "run.log"
            write_log(path, *SHAPES[shape], args.megabytes * 10**6)
            compare(shape, ["cat", str(path)])
            if shape == "training":
                compare("training, line by line", [sys.executable, "-c", PRINTER, str(path)])


if __name__ == "__main__":
    main()
