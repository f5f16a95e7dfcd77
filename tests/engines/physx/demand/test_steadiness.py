"""Posing is chaotic, so a change that means nothing must leave the figures exactly as they were."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from simadvisor import frameworks
from simadvisor.engines import physx
from simadvisor.engines.physx.constants import chosen
from simadvisor.engines.physx.cooking.cook import cook
from simadvisor.engines.physx.demand.estimate import estimate_demand
from simadvisor.engines.physx.runner.stage import write_stage
from simadvisor.scene.build import build
from simadvisor.scene.spec import SceneSpec
from simadvisor.support.paths import SAMPLES

# It has a walking robot, terrain, overlapping envs, a decomposition and SDF meshes, all at odd angles.
EVERYTHING = """
import hashlib, json, sys
import numpy as np
from simadvisor import frameworks
from simadvisor.engines import physx
from simadvisor.engines.physx.cooking.cook import cook
from simadvisor.engines.physx.constants import chosen
from simadvisor.engines.physx.demand.estimate import estimate_demand
from simadvisor.scene.spec import ActorSpec, Importer
from simadvisor.scene.build import build
from dataclasses import replace

chosen.STEPS = 20
spec = frameworks.load("quadruped").scene
parts = [
    ActorSpec(f"part{i}", sys.argv[1], position=(0.6, 0.01 * i, 0.1 + 0.04 * i), orientation=(0.9, 0.1 * i, 0.3, 0.2),
              motion="free", importer=Importer(approximation=kind, max_hulls=6))
    for i, kind in enumerate(["sdf", "convex_decomposition", "sdf", "convex_hull"])
]
scene = build(replace(spec, actors=(*spec.actors, *parts), layout=replace(spec.layout, isolation="groups")))
numbers = np.random.default_rng(0).random((40, 40))
plain = hashlib.sha256((numbers @ numbers).tobytes() + np.sin(numbers).tobytes()).hexdigest()
print(json.dumps([plain, repr(estimate_demand(scene, cook(scene.model, physx.MEASURED)).figures)]))
"""


@pytest.fixture(autouse=True)
def short_episode(monkeypatch):
    """A difference in the last bit shows within a few steps of the first contact."""
    monkeypatch.setattr(chosen, "STEPS", 20)


def rates(spec):
    scene = build(spec)
    figures = estimate_demand(scene, cook(scene.model, physx.MEASURED)).figures
    return figures.expected, figures.busy, figures.folded_pairs


def with_last_actor(spec, **settings):
    return replace(spec, actors=(*spec.actors[:-1], replace(spec.actors[-1], **settings)))


@pytest.fixture(scope="module")
def dog():
    return frameworks.load("quadruped").scene


@pytest.mark.slow
def test_a_micrometre_changes_nothing_but_a_centimetre_does(dog):
    here, near, far = (rates(with_last_actor(dog, position=(x, 0, 0.42 - x))) for x in (0, 1e-6, 1e-2))
    assert here == near != far


@pytest.mark.slow
def test_the_order_of_a_urdfs_elements_and_of_the_actors_changes_nothing(dog, tmp_path):
    urdf = ElementTree.parse(SAMPLES / "quadruped/quadruped.urdf")
    for element in urdf.iter():
        element[:] = element[::-1]
    urdf.write(tmp_path / "reversed.urdf")
    other = with_last_actor(dog, path=str(tmp_path / "reversed.urdf"), name="another")
    assert rates(replace(other, actors=other.actors[::-1])) == rates(dog)


def test_centimetres_change_nothing(tmp_path):
    pytest.importorskip("pxr")

    def tower(unit):
        cubes = "".join(
            f'def Cube "c{i}" (prepend apiSchemas = ["PhysicsCollisionAPI", "PhysicsRigidBodyAPI"]) {{\n'
            f"double size = {0.1 / unit}\nfloat3 xformOp:translate = ({0.03 * (i % 3) / unit}, 0, {0.11 * i / unit})\n"
            'uniform token[] xformOpOrder = ["xformOp:translate"]\n}\n'
            for i in range(6)
        )
        (tmp_path / f"{unit}.usda").write_text(f'#usda 1.0\n(\nmetersPerUnit = {unit}\nupAxis = "Z"\n)\n{cubes}')
        return rates(SceneSpec(file=str(tmp_path / f"{unit}.usda")))

    assert tower(1) == tower(0.01)


@pytest.mark.slow
def test_the_stage_that_measure_exports_changes_nothing(tmp_path):
    pytest.importorskip("pxr")
    spec = frameworks.load("hand").scene
    scene = build(spec)
    (tmp_path / "stage.usda").write_text(write_stage(scene.model, scene.dt).text)
    assert rates(SceneSpec(file=str(tmp_path / "stage.usda"), layout=spec.layout)) == rates(spec)


@pytest.mark.slow
def test_an_older_processors_code_gives_the_same_figures_to_the_last_bit(repo):
    core = sys.modules.get("numpy._core._multiarray_umath") or sys.modules["numpy.core._multiarray_umath"]
    older = {
        "OPENBLAS_CORETYPE": "Nehalem",
        "NPY_DISABLE_CPU_FEATURES": " ".join(one for one in core.__cpu_dispatch__ if core.__cpu_features__[one]),
        "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2,-FMA,-FMA4",
    }
    command = [sys.executable, "-c", EVERYTHING, str(repo / "tests/fixtures/scenes/folding/jaw.obj")]
    runs = [subprocess.Popen(command, env={**os.environ, **more}, stdout=subprocess.PIPE) for more in ({}, older)]
    (plain, figures), (older_plain, older_figures) = (json.loads(run.communicate()[0]) for run in runs)
    if plain == older_plain:
        pytest.skip("numpy cannot be made to round in another way here")
    assert figures == older_figures
