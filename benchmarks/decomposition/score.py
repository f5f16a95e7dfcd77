"""Scores predicted decompositions and sphere fills against those that `engine_hulls.py` saved.

usage, where ENGINE_PYTHON has ovphysx 0.4.13:
    python cases.py FOLDER
    ls FOLDER/*.json | xargs -n 8 ENGINE_PYTHON engine_hulls.py
    python score.py FOLDER [-v]
"""

import json
import sys
import time
from collections import defaultdict
from pathlib import Path

import numpy as np

from simadvisor.engines.physx.cooking.decomposition import decompose
from simadvisor.engines.physx.cooking.spheres import fill
from simadvisor.scene.assets.model import Mesh

MARGIN = 0.02  # Bounds are grown by this share of the mesh's diagonal, as contact offsets grow them.
PROBES = 200


def bounds_of_hulls(hulls):
    return np.array([(np.min(hull, axis=0), np.max(hull, axis=0)) for hull in hulls])


def bounds_of_spheres(spheres):
    spheres = np.array(spheres)
    return np.stack([spheres[:, :3] - spheres[:, 3:], spheres[:, :3] + spheres[:, 3:]], axis=1)


def overlaps(a, b):
    return ((a[:, None, 0] <= b[None, :, 1]) & (b[None, :, 0] <= a[:, None, 1])).all(axis=2).sum()


def figures(bounds, vertices):
    """Returns the count, the overlaps with a second copy, and those with small boxes on the surface."""
    grow = MARGIN * np.linalg.norm(np.ptp(vertices, axis=0)) * np.array([[-1], [1]])
    probes = vertices[np.random.default_rng(0).integers(len(vertices), size=PROBES)][:, None] + 3 * grow
    return np.array([len(bounds), overlaps(bounds + grow, bounds + grow), max(overlaps(bounds + grow, probes), 1)])


def main():
    ratios = defaultdict(list)
    for path in sorted(Path(sys.argv[1]).glob("*.json")):
        case = json.loads(path.read_text())
        if not case.get("hulls") and not case.get("spheres"):
            print(f"{path.stem}: the engine made no shape")
            continue
        mesh = Mesh(np.array(case["vertices"]), np.array(case["faces"]))
        limits, start = (case["max_pieces"], case["voxel_resolution"]), time.process_time()
        if case["spheres"]:
            ours, real = bounds_of_spheres(fill(mesh, *limits)), bounds_of_spheres(case["spheres"])
        else:
            ours, real = map(bounds_of_hulls, (decompose(mesh, *limits, case["error_percentage"]), case["hulls"]))
        seconds = time.process_time() - start
        ratio = figures(ours, mesh.vertices) / figures(real, mesh.vertices)
        ratios[case["approximation"], "held out" if case["held_out"] else "tuning"].append(ratio)
        if "-v" in sys.argv and not case["held_out"]:
            print(f"{path.stem:72} {len(real):4} {len(ours):4} {ratio.round(2)} {seconds:.2f} s")
    for group, rows in sorted(ratios.items()):
        print(*group, f"({len(rows)} cases)")
        for name, logs in zip(("count", "pairs with a copy", "pairs with a probe"), np.log(rows).T):
            print(
                f"  {name:20} mean error {np.exp(np.abs(logs).mean()):.2f}x, bias {np.exp(logs.mean()):.2f}x,"
                f" exact {np.mean(logs == 0):.0%}, within 1.5x {np.mean(np.abs(logs) <= np.log(1.5)):.0%},"
                f" range {np.exp(logs.min()):.2f} to {np.exp(logs.max()):.2f}"
            )


if __name__ == "__main__":
    main()
