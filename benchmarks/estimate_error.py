"""Derives the errors in `simadvisor/planning/certainty.py` from peaks that were measured on real PhysX.

    python benchmarks/estimate_error.py ../shared/truth/runs.json [../shared/lab/runs.json CAPTURES]

CAPTURES is a folder with TASK.capture for each Isaac Lab run, as `advisor.capture` writes it.
"""

import json
import statistics
import sys
from pathlib import Path

from simadvisor import frameworks
from simadvisor.job.options import parse_options
from simadvisor.pipeline.advise import advise
from simadvisor.planning.certainty import WHOLE_ACTOR_PAIRS

NOISE = 1024  # Smaller peaks are left out.
LAYOUT = ("num_envs", "spacing", "spawn_points", "spawn_jitter", "isolation", "env_id_bits")


def ratios(target, run):
    """Yields whether each buffer is filled by pairs between envs, and its measured peak over the expected one."""
    demand = advise(frameworks.load(str(target), []), parse_options({key: run.get(key) for key in LAYOUT})).demand
    expected, between = demand.expected(run["num_envs"]), demand.from_other_envs(run["num_envs"])
    for name, peak in run["peak"].items():
        if name in expected and peak >= NOISE:
            yield name in WHOLE_ACTOR_PAIRS and between[name] > expected[name] / 2, peak / max(expected[name], 1)


def show(title, values):
    mean = statistics.geometric_mean(max(value, 1 / value) for value in values)
    over = sum(value > mean for value in values)
    print(f"{title}: {len(values)} peaks, mean error {mean:.3f}, {over} over that, the worst {max(values):.2f}")


def main(stages, lab=None, captures=None):
    runs = [run for run in json.loads(Path(stages).read_text()) if not run["overflowed"]]
    staged = [row for run in runs for row in ratios(Path(stages).parent / run["stage"], run)]
    runs = json.loads(Path(lab).read_text()) if lab else []
    trained = [row for run in runs for row in ratios(Path(captures, f"{run['task']}.capture"), run)]
    for title, rows in (("Stages", staged), ("Isaac Lab", trained), ("Both", staged + trained)):
        if rows:
            show(title, [ratio for _, ratio in rows])
    show("Pairs of actors between envs", [ratio for between, ratio in staged + trained if between])


if __name__ == "__main__":
    main(*sys.argv[1:])
