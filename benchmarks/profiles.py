"""Compares each IsaacGymEnvs task as estimated from stock profiles with the same task read from its files.

usage: profiles.py CFG_FOLDER ASSETS_FOLDER
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

import simadvisor
from simadvisor.engines.physx import BUFFERS
from simadvisor.errors import AdvisorError


def main():
    folder, assets = sys.argv[1:]
    ratios, seen = defaultdict(list), set()
    print(f"{'profile / files (recommended / files)':38}", *(f"{name[:18]:>18}" for name in BUFFERS))
    for task in sorted(path.stem for path in Path(folder, "task").glob("*.yaml")):
        try:
            ours, real = (
                simadvisor.check(folder, [f"task={task}"], asset_root=root).to_dict() for root in (None, assets)
            )
        except AdvisorError:
            continue  # Some files there are parts of tasks, and do not compose.
        if ours["task"] in seen or any(row["source"] == "profile" for row in real["assets"]):
            continue
        seen.add(ours["task"])
        cells = []
        for name in BUFFERS:
            # Both are given one unit an env, so that a buffer that is hardly used does not give a wild ratio.
            floor = ours["num_envs"]["planned"]
            need = max(real["buffers"][name]["expected"], floor)
            ratio = [max(ours["buffers"][name][which], floor) / need for which in ("expected", "recommended")]
            ratios[name].append(ratio)
            cells.append(f"{ratio[0]:10.2f} ({ratio[1]:5.1f})")
        print(f"{task:38}", *cells, flush=True)
    for name, rows in ratios.items():
        expected, recommended = np.transpose(rows)
        print(
            f"{name}: {len(rows)} tasks, mean error {np.exp(np.abs(np.log(expected)).mean()):.2f}x,"
            f" range {expected.min():.2f} to {expected.max():.2f}, least headroom {recommended.min():.1f}x"
        )


if __name__ == "__main__":
    main()
