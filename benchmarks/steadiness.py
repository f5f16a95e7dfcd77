"""Shows how far the estimate moves under changes that mean nothing, and under the smallest one that does.

usage: python benchmarks/steadiness.py [SCENE ...] [--repeats N]

A scene is a sample's name, a scene file or a stage. Each cell is the largest change of any expected peak, then that of
the cap on a 12 GiB card. `1 mm` is there for scale: such a move gives another episode, and so shows the noise.
"""

from __future__ import annotations

import argparse
import json
import os
import platform
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Callable, Iterable

import numpy as np

from simadvisor import frameworks
from simadvisor.engines.physx.cooking.cook import cook
from simadvisor.engines.physx.demand.estimate import estimate_demand
from simadvisor.engines.physx.demand.scaling import Demand
from simadvisor.engines.physx.runner.stage import write_stage
from simadvisor.planning.planner import Planner
from simadvisor.planning.process import Process
from simadvisor.scene.assets.model import Asset, Mesh
from simadvisor.scene.build import build
from simadvisor.scene.model import Scene
from simadvisor.scene.spec import SceneSpec

SCENES = ("arm_cabinet", "decomposed_arm", "hand", "quadruped")
CARD = 12 * 2**30
NOISE = 0.5  # Peaks of fewer units per env are not compared.
OLDER_PROCESSORS = (
    {"OPENBLAS_CORETYPE": "Haswell"},
    {"OPENBLAS_CORETYPE": "Sandybridge", "NPY_DISABLE_CPU_FEATURES": "X86_V3 X86_V4 AVX2 FMA3 AVX512F AVX512_SKX"},
)

Change = Callable[[Scene, np.random.Generator], Scene]


def moved(metres: float) -> Change:
    """Moves each actor that is not shared by that far, in a direction of its own."""

    def change(scene: Scene, rng: np.random.Generator) -> Scene:
        shifts = {actor.name: np.eye(4) for actor in scene.actors}
        for shift in shifts.values():
            direction = rng.normal(size=3)
            shift[:3, 3] = metres * direction / np.linalg.norm(direction)
        bodies = [one if one.shared else replace(one, pose=shifts[one.actor] @ one.pose) for one in scene.model.bodies]
        return replace(scene, model=replace(scene.model, bodies=tuple(bodies)))

    return change


def shuffled(scene: Scene, rng: np.random.Generator) -> Scene:
    """Lists the bodies, shapes, joints and robots in another order, as another file of the same scene would."""
    model = scene.model
    body, shape, joint = (rng.permutation(len(some)).tolist() for some in (model.bodies, model.shapes, model.joints))

    def reordered(items: Iterable, places: list[int]) -> tuple:
        return tuple(item for _, item in sorted(zip(places, items), key=lambda pair: pair[0]))

    def parents_first(root: int, indices: Iterable[int]) -> tuple[int, ...]:
        links, order, waiting = [root], [], sorted(indices, key=joint.__getitem__)
        for link in links:
            order += [index for index in waiting if model.joints[index].parent == link]
            links += [model.joints[index].child for index in waiting if model.joints[index].parent == link]
        return tuple(joint[index] for index in order)

    joints = (
        replace(one, parent=None if one.parent is None else body[one.parent], child=body[one.child])
        for one in model.joints
    )
    trees = [
        replace(one, root=body[one.root], joints=parents_first(one.root, one.joints)) for one in model.articulations
    ]
    model = replace(
        model,
        bodies=reordered(model.bodies, body),
        shapes=reordered((replace(one, body=body[one.body]) for one in model.shapes), shape),
        joints=reordered(joints, joint),
        articulations=tuple(trees[::-1]),
        filters=tuple(tuple(frozenset(shape[one] for one in side) for side in pair) for pair in model.filters),
    )
    return replace(scene, model=model)


def in_other_units(scene: Scene, rng: np.random.Generator) -> Scene:
    """Passes every length through a 32-bit float in centimetres, millimetres, inches or another unit."""
    unit = rng.choice([0.01, 0.001, 0.0254, 0.3048, 0.1])

    def stored(lengths: np.ndarray) -> np.ndarray:
        return (np.asarray(lengths) / unit).astype(np.float32).astype(float) * unit

    def placed(pose: np.ndarray) -> np.ndarray:
        return np.block([[pose[:3, :3], stored(pose[:3, 3:])], [pose[3:]]])

    model: Asset = scene.model
    meshes = {one.mesh: Mesh(stored(one.mesh.vertices), one.mesh.faces) for one in model.shapes if one.mesh}
    shapes = [
        replace(one, pose=placed(one.pose), half_extents=tuple(stored(one.half_extents)), mesh=meshes.get(one.mesh))
        for one in model.shapes
    ]
    joints = [
        replace(one, parent_frame=placed(one.parent_frame), child_frame=placed(one.child_frame)) for one in model.joints
    ]
    bodies = [replace(one, pose=placed(one.pose)) for one in model.bodies]
    return replace(scene, model=replace(model, bodies=tuple(bodies), shapes=tuple(shapes), joints=tuple(joints)))


def exported(scene: Scene, _: np.random.Generator) -> Scene:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "stage.usda")
        path.write_text(write_stage(scene.model, scene.dt).text)
        return build(SceneSpec(file=str(path), layout=scene.layout))


def answer(name: str, scene: Scene | None = None) -> list[float]:
    """Returns the expected peaks per env, and last the cap."""
    job = frameworks.load(name)
    scene = scene or build(job.scene)
    demand = Demand(estimate_demand(scene, cook(scene.model, job.engine)).figures, job.engine)
    planner = Planner(demand, job.settings, job.learner, Process(job.viewer, job.cameras, job.learner), CARD)
    peaks = [peak / job.num_envs for peak in demand.expected(job.num_envs).values()]
    return [*peaks, planner.plan(job.num_envs).largest_fitting]


def on_processor(name: str, variables: dict[str, str]) -> list[float]:
    command = [sys.executable, __file__, name, "--answer"]
    return json.loads(subprocess.run(command, env={**os.environ, **variables}, capture_output=True, check=True).stdout)


def spread(base: list[float], others: list[list[float]]) -> str:
    change = np.abs(np.array(others) / np.maximum(base, 1e-9) - 1) * (np.array(base) >= NOISE)
    return f"{change[:, :-1].max():6.1%} {change[:, -1].max():5.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", default=SCENES)
    parser.add_argument("--repeats", type=int, default=8)
    parser.add_argument("--answer", action="store_true", help="only print the first scene's figures")
    args = parser.parse_args()
    if args.answer:
        print(json.dumps(answer(args.scenes[0])))
        return
    changes = {"1 um": moved(1e-6), "order": shuffled, "units": in_other_units, "export": exported, "1 mm": moved(1e-3)}
    print(f"{'':22}", *(f"{name:>12}" for name in (*changes, "processor")))
    for name in args.scenes:
        scene, base, rng, cells = build(frameworks.load(name).scene), answer(name), np.random.default_rng(0), []
        for change in changes.values():
            repeats = 1 if change is exported else args.repeats
            cells.append(spread(base, [answer(name, change(scene, rng)) for _ in range(repeats)]))
        if platform.machine() in ("x86_64", "AMD64"):
            cells.append(spread(base, [on_processor(name, variables) for variables in OLDER_PROCESSORS]))
        print(f"{Path(name).stem:22}", *cells, flush=True)


if __name__ == "__main__":
    main()
