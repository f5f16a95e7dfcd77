import re

import pytest
import yaml

from simadvisor.engines import physx
from simadvisor.errors import AdvisorError
from simadvisor.frameworks import from_config, load
from simadvisor.frameworks.scene_file import read_file
from simadvisor.job.model import Camera
from simadvisor.scene.spec import Importer, Layout, Primitive, Terrain

BALL = {"shape": "sphere", "radius": 0.1}


def scene(actors=None, **keys):
    return {"simadvisor_scene": 1, "actors": actors or {"ball": BALL}, **keys}


def test_the_example_in_the_manual_is_read(documented_scene, tmp_path):
    path = tmp_path / "scene.yaml"
    path.write_text(documented_scene)
    job = load(str(path))
    ground, arm, *cubes = job.scene.actors
    assert (job.framework, job.task, job.num_envs, job.learner.step) == ("generic", "stacking", 4096, 512)
    assert (ground.shared, ground.motion) == (True, "static")
    assert (arm.path, arm.motion, arm.joint_positions) == ("robots/arm.urdf", "fixed", (("elbow.*", 1.2),))
    assert [cube.name for cube in cubes] == [f"cube_{index}" for index in range(6)]
    assert cubes[-1].position == pytest.approx((0.48, 0.06, 0.025))
    assert job.scene.search_dirs == (str(tmp_path),)
    assert read_file(path) == (job.scene, job.learner)


def test_shapes_are_sized_by_their_bounding_boxes():
    actors = {kind: {"shape": kind, "radius": 0.5, "height": 3} for kind in ("capsule", "cylinder", "cone")}
    job = from_config(scene({**actors, "ball": BALL, "gone": None}))
    assert [actor.primitive.size for actor in job.scene.actors] == [(1, 1, 4), (1, 1, 3), (1, 1, 3), (0.2, 0.2, 0.2)]


def test_terrain_layout_choices_and_cameras_are_read():
    layout = {"spacing": 8, "spawn_points": 20, "spawn_jitter": 1, "isolation": "none", "env_id_bits": 4, "wander": 9}
    choices = [{"file": "a.obj"}, {"shape": "box", "size": [1, 2, 3]}]
    actors = {
        "hills": {"terrain": {"size": [80, 160], "cell": 0.1, "kind": "height_field"}},
        "part": {"choices": choices, "importer": {"approximation": "sdf"}, "orientation": [0, 0, 0, 2]},
    }
    job = from_config(scene(actors, layout=layout, cameras={"wrist": {"width": 64, "height": 48}}))
    hills, part = job.scene.actors
    assert job.scene.layout == Layout(**layout)
    assert (hills.terrain, hills.shared) == (Terrain((80, 160), 0.1, kind="height_field"), True)
    assert part.orientation == (0, 0, 0, 1)
    assert (part.choices[0].path, part.choices[0].importer) == ("a.obj", Importer(approximation="sdf"))
    assert part.choices[1].primitive == Primitive("box", (1, 2, 3))
    assert job.cameras == (Camera("wrist", 64, 48),)


@pytest.mark.parametrize("written", [524288, "524_288", 5.24288e5, "2**19", "512*1024"])
def test_capacities_may_be_written_in_any_usual_way(written):
    job = from_config(scene(capacities={"gpu_max_rigid_patch_count": written}))
    assert job.settings.current == {**physx.DEFAULTS, "gpu_max_rigid_patch_count": 524288}


@pytest.mark.parametrize("framework", ["generic", "maniskill"])
def test_overrides_can_be_pasted_back(framework, tmp_path):
    path = tmp_path / "scene.yaml"
    path.write_text(yaml.safe_dump(scene(framework=framework)))
    settings = load(str(path)).settings
    planned = {**settings.current, "gpu_max_rigid_patch_count": 999_424}
    changes = settings.changes(planned) + settings.env_changes(4096, 64)
    again = load(str(path), [change.override for change in changes])
    assert (again.framework, again.settings.current, again.num_envs) == (framework, planned, 64)


def test_a_maniskill_scene_takes_that_frameworks_defaults():
    job = from_config(scene(framework="maniskill", sim_config={"spacing": 20}))
    assert job.settings.current["gpu_found_lost_pairs_capacity"] == 2**25
    assert (job.scene.layout.spacing, job.scene.layout.isolation, job.scene.dt) == (20, "none", 0.01)
    assert job.scene.complete


GRID = {**BALL, "position": [0, 0, 0], "grid": {"count": [64, 64], "pitch": 1}}
REFUSED = {
    "`num_env` is not a known key. Did you mean `num_envs`": scene(num_env=3),
    "`actors.a.radious` is not a known key. Did you mean `radius`": scene({"a": {"radious": 1}}),
    "Did you mean `gpu_max_rigid_patch_count`": scene(capacities={"gpu_max_rigid_patches": 1}),
    "`layout.isolation` must be one of": scene(layout={"isolation": "ids"}),
    "needs the line `simadvisor_scene: 1`": {"actors": {"ball": BALL}},
    "reads only version 1": scene(simadvisor_scene=2),
    "either `actors`": scene(stage="a.usd"),
    "`actors` must be a mapping": scene([BALL]),
    "has both `file` and `shape`": scene({"a": {**BALL, "file": "a.usd"}}),
    "`actors.a.size` is missing": scene({"a": {"shape": "box"}}),
    "does not apply to a sphere": scene({"a": {**BALL, "size": 1}}),
    "`actors.a.radius` must be from": scene({"a": {**BALL, "radius": 0}}),
    "`actors.a.radius` must be a number": scene({"a": {**BALL, "radius": float("nan")}}),
    "must not be all zeros": scene({"a": {"orientation": [0, 0, 0, 0]}}),
    "is not a regular expression": scene({"a": {"joints": {"(": 1}}}),
    "`num_envs` must be from 1": scene(num_envs=0),
    "at most 4,096 copies": scene({"a": {**GRID, "grid": {"count": [4096, 4096, 4096], "pitch": 1}}}),
    "over the limit of 4,096 actors": scene({"a": GRID, "b": BALL}),
    "two actors named `a_0`": scene({"a_0": BALL, "a": GRID}),
    "use `sim_config.gpu_memory_config`": scene(framework="maniskill", capacities={}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_mistakes_are_refused_by_file_and_key(cause, tmp_path):
    path = tmp_path / "scene.yaml"
    path.write_text(yaml.safe_dump(REFUSED[cause], sort_keys=False))
    with pytest.raises(AdvisorError, match=rf"scene\.yaml: .*{re.escape(cause)}"):
        load(str(path))


def test_a_stage_is_looked_for_beside_the_scene_file_first(tmp_path, monkeypatch):
    (tmp_path / "task").mkdir()
    (tmp_path / "task" / "scene.yaml").write_text("{simadvisor_scene: 1, stage: arm.urdf}")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "arm.urdf").touch()
    assert load("task/scene.yaml").scene.file == "arm.urdf"
    (tmp_path / "task" / "arm.urdf").touch()
    assert load("task/scene.yaml").scene.file.replace("\\", "/") == "task/arm.urdf"


@pytest.mark.parametrize("default", ["~/robots", "/home/zoë/my robots (2)", "plain/folder"])
def test_a_default_needs_no_quotes(default):
    job = from_config(scene({"arm": {"file": f"${{oc.env:NO_SUCH_VARIABLE, {default}}}/arm.urdf"}}))
    assert job.scene.actors[0].path.endswith(f"{default.lstrip('~')}/arm.urdf")
