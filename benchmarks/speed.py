"""Times the plugin against a bare Hydra script, and `check` against itself as its input grows.

usage: python benchmarks/speed.py [plugin] [samples] [scaling] [hard] [--repeats N]

Run it with the Python of an installed (not editable) copy with the `usd` extra, on Linux.
"""

from __future__ import annotations

import argparse
import os
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path
from typing import NamedTuple, Sequence

ROOT = Path(__file__).resolve().parents[1]
TRAIN = """
import sys
import hydra
from omegaconf import OmegaConf

OmegaConf.register_new_resolver("eq", lambda a, b: a.lower() == b.lower())
OmegaConf.register_new_resolver("if", lambda condition, a, b: a if condition else b)
OmegaConf.register_new_resolver("resolve_default", lambda default, given: default if given == "" else given)

@hydra.main(version_base=None, config_path={tree!r}, config_name="config")
def main(cfg):
    heavy = sorted({{"numpy", "trimesh", "pxr"}} & set(sys.modules))
    print("RESULT", cfg.task.sim.physx.gpu_max_rigid_patch_count, *heavy)

main()
"""
READ = """
import contextlib, sys, time

from simadvisor import AdvisorError, frameworks
from simadvisor.scene.build import build

start = time.process_time()
with contextlib.suppress(AdvisorError):
    build(frameworks.load(sys.argv[1]).scene)
print(time.process_time() - start)
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str
    cpu: float  # Seconds, with those of child processes.


def timed(args: Sequence[object], folder: Path, cache: Path | None = None, worst: int = 1, **variables: str) -> Run:
    """Runs Python in `folder`, with an empty cache unless one is given. `worst` is the highest status allowed."""
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryFile("w+") as output:
        env = {**os.environ, "SIMADVISOR_CACHE": str(cache or empty), **variables}
        start = time.perf_counter()
        process = subprocess.Popen([sys.executable, *map(str, args)], cwd=folder, env=env, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        output.seek(0)
        text = output.read()
    if not os.WIFEXITED(status) or os.WEXITSTATUS(status) > worst or "Traceback" in text:
        sys.exit(text)
    return Run(seconds, usage.ru_maxrss / 1024, text, usage.ru_utime + usage.ru_stime)


def site_copy(folder: Path, without: tuple[str, ...]) -> str:
    """Links all installed packages but some into a folder, so that one Python can run with and without simadvisor."""
    folder.mkdir()
    for entry in Path(sysconfig.get_path("purelib")).iterdir():
        if not entry.name.startswith(without):
            (folder / entry.name).symlink_to(entry)
    return str(folder)


def plugin(folder: Path, given: argparse.Namespace) -> None:
    script = folder / "train.py"
    script.write_text(TRAIN.format(tree=str(given.config.resolve())))
    bare, full = site_copy(folder / "bare", ("simadvisor", "hydra_plugins")), site_copy(folder / "full", ())
    task = ["-S", script, "task=FrankaCabinet", "num_envs=12288"]
    advised = [
        *task,
        "+advisor=on",
        "advisor.gpu=24GiB",
        f"+advisor.assets.franka={given.arm.resolve()}",
        f"+advisor.assets.cabinet={given.cabinet.resolve()}",
    ]
    cases = {
        "bare Hydra script": (task, None, bare),
        "installed, not asked for": (task, None, full),
        "+advisor=on, warm": (advised, folder / "cache", full),
        "+advisor=on, cold": (advised, None, full),
    }
    runs: dict[str, list[Run]] = {name: [] for name in cases}
    # The cases take turns, so that a busy spell slows all alike. The first turn warms up.
    for _ in range(given.repeats + 1):
        for name, (args, cache, path) in cases.items():
            runs[name].append(timed(args, folder, cache, PYTHONPATH=path))
    base = runs["bare Hydra script"][1:]
    for name, found in runs.items():
        ratio = statistics.median(one.seconds / other.seconds for one, other in zip(found[1:], base))
        cpu = statistics.median(one.cpu / other.cpu for one, other in zip(found[1:], base))
        patches, *imports = found[-1].output.split("RESULT")[-1].split()
        seconds = statistics.median(one.seconds for one in found[1:])
        times = f"{seconds:6.2f} s {ratio:6.3f}x  CPU {cpu:6.3f}x"
        print(f"{name:28}{times}  patches {patches:>8}  imports {', '.join(imports) or 'none'}")


def check(folder: Path, *args: object) -> Run:
    """Returns the quickest of three cold runs."""
    return min(timed(["-m", "simadvisor", "check", *args, "--format", "json"], folder) for _ in range(3))


def samples(folder: Path, _: argparse.Namespace) -> None:
    for sample in sorted(path.stem for path in (ROOT / "configs/samples").glob("*.yaml")):
        run = check(folder, sample)
        print(f"{sample:32}{run.cpu:6.2f} s of CPU {run.megabytes:6.0f} MB")


def scaling(folder: Path, _: argparse.Namespace) -> None:
    import trimesh

    def scene(name: str, actors: str) -> Path:
        path = folder / f"{name}.yaml"
        path.write_text(f"simadvisor_scene: 1\nnum_envs: 4096\nactors:\n  ground: {{shape: plane}}\n  {actors}\n")
        return path

    def boxes(rows: int) -> Path:
        grid = f"{{count: [{rows}, 10], pitch: 0.052}}"
        return scene(f"boxes{rows}", f"box: {{shape: box, size: 0.05, position: [0, 0, 0.1], grid: {grid}}}")

    def ring(sections: int) -> Path:
        trimesh.creation.annulus(0.1, 0.15, 0.05, sections).export(folder / f"ring{sections}.stl")
        settings = "motion: free, importer: {approximation: convex_decomposition}"
        return scene(f"ring{sections}", f"ring: {{file: ring{sections}.stl, {settings}}}")

    steps = {
        "16 to 16,777,216 envs": (["--num-envs", 16], ["--num-envs", 2**24]),
        "10 to 100 shapes": ([boxes(1)], [boxes(10)]),
        "100 to 1,000 shapes": ([boxes(10)], [boxes(100)]),
        "8,000 to 80,000 triangles": ([ring(1000)], [ring(10_000)]),
        "80,000 to 800,000 triangles": ([ring(10_000)], [ring(100_000)]),
    }
    for name, (small, large) in steps.items():
        before, after = check(folder, *small), check(folder, *large)
        print(f"{name:32}{before.cpu:6.2f} s to {after.cpu:6.2f} s of CPU {after.cpu / before.cpu:6.2f}x")


def hard(folder: Path, _: argparse.Namespace) -> None:
    """Prints CPU times as multiples of the default sample's, which is run before and after each scene."""
    from hard_scenes import SCENES

    command = ["-m", "simadvisor", "check", "--format", "json"]
    print(f"{'':40}{'in all':>8}{'reading':>9}{'the rest':>10}")
    for number, (name, make) in enumerate(SCENES.items()):
        (folder / str(number)).mkdir()
        scene = make(folder / str(number))
        steps = command, [*command, scene], ["-c", READ, scene], command
        before, whole, reading, after = (timed(args, folder, worst=2) for args in steps)
        unit, read = (before.cpu + after.cpu) / 2, float(reading.output)
        ended = "  cut short" if "short-episode" in whole.output else ""
        print(
            f"{name:40}{whole.cpu / unit:7.1f}x{read / unit:8.1f}x{(whole.cpu - read) / unit:9.1f}x{ended}", flush=True
        )


def main() -> None:
    parts = {"plugin": plugin, "samples": samples, "scaling": scaling, "hard": hard}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)} (default: all)")
    parser.add_argument("--repeats", type=int, default=20)
    own = {
        "config": ("tests/fixtures/apps/oige/cfg", "a config folder of OmniIsaacGymEnvs with FrankaCabinet"),
        "arm": ("assets/samples/arm/arm.urdf", "that task's arm"),
        "cabinet": ("assets/samples/cabinet/cabinet.urdf", "that task's cabinet"),
    }
    for name, (default, meaning) in own.items():
        parser.add_argument(f"--{name}", type=Path, default=ROOT / default, help=f"for `plugin`: {meaning}")
    args = parser.parse_args()
    for name in args.parts or parts:
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Path(folder), args)


if __name__ == "__main__":
    main()
