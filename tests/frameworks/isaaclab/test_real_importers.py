"""What we expect of a spawner's config, against the stage that Isaac Lab 3 and its importers really make of it."""

import json
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from simadvisor.engines.physx import parse_version
from simadvisor.engines.physx.versions import as_simulated
from simadvisor.scene.build import build
from simadvisor.scene.spec import SceneSpec

pytestmark = pytest.mark.slow

HERE = Path(__file__).resolve().parent
FILES, SAMPLES = HERE.parents[1] / "released" / "tasks" / "lab", HERE.parents[2] / "assets" / "samples"
LIFTER, PROBE = FILES / "lifter.urdf", FILES / "probe.usda"
DECOMPOSED = {"collision_type": "Convex Decomposition"}
CASES = {
    "quadruped": (SAMPLES / "quadruped" / "quadruped.urdf", {}),
    "hand": (SAMPLES / "hand" / "hand.urdf", {"self_collision": True}),
    "ignored_options": (LIFTER, {"replace_cylinders_with_capsules": True, **DECOMPOSED}),
    "visuals": (LIFTER, {"collision_from_visuals": True, **DECOMPOSED}),
    "boxed_visuals": (LIFTER, {"collision_from_visuals": True, "collision_type": "Bounding Cube"}),
    "physx_block": (LIFTER, {"articulation_props": ("physx", {"solver_position_iteration_count": 8})}),
    "masks": (HERE / "masked.xml", {"self_collision": True}),
    "variant": (PROBE, {"variants": {"Tip": "padded"}}),
    "newton_block": (PROBE, {"articulation_props": ("newton", {"self_collision_enabled": True})}),
    "empty_older_block": (PROBE, {"articulation_props": ("older", {})}),
    "older_block": (PROBE, {"articulation_props": ("older", {"sleep_threshold": 0.0})}),
}


@pytest.fixture(scope="module")
def spawned(lab_python, tmp_path_factory):
    if subprocess.run([lab_python, "-c", "import urdf_usd_converter"], capture_output=True).returncode:
        pytest.skip("needs Isaac Lab's `importers` extra")
    folder = tmp_path_factory.mktemp("spawned")
    (folder / "cases.json").write_text(json.dumps(CASES, default=str))
    done = subprocess.run([lab_python, HERE / "spawn_in_lab.py", folder], capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr[-2000:]
    return folder


def outline(spec):
    model = as_simulated(build(spec), parse_version("5.11")).model
    shapes = [one for one in model.shapes if one.kind != "plane"]
    return {
        "shapes": Counter((one.approximation, len(one.mesh.faces)) if one.mesh else one.kind for one in shapes),
        "robots": [(len(tree.joints), tree.fixed, tree.self_collision) for tree in model.articulations],
        "filtered": len({frozenset((a, b)) for first, second in model.filters for a in first for b in second}),
    }


@pytest.mark.parametrize("name", CASES)
def test_the_scene_from_the_config_is_the_one_that_is_spawned(spawned, lab, name):
    robot = lab.entity(json.loads((spawned / f"{name}.json").read_text()), "Articulation")
    assert outline(lab.read(lab.tree(3, robot=robot)).scene) == outline(SceneSpec(file=str(spawned / f"{name}.usda")))
