"""Real PhysX, on the CPU, finds in the exported stage what our readers counted, and the robots move."""

import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from simadvisor.engines.physx.runner.run import EngineFailed, Runner, RunOrder
from simadvisor.engines.physx.runner.stage import write_stage
from simadvisor.scene.spec import Layout

pytestmark = pytest.mark.slow

ENVS = 3
PENDULUM = """#usda 1.0
(metersPerUnit = 1; upAxis = "Z")
def Sphere "bob" (prepend apiSchemas = ["PhysicsRigidBodyAPI", "PhysicsCollisionAPI"]) {}
def PhysicsRevoluteJoint "pivot" {
    rel physics:body1 = </bob>
    point3f physics:localPos0 = (0, 0, 2)
    point3f physics:localPos1 = (0, 0, 2)
}
"""


@pytest.fixture
def run(engine_python):
    def start(scene, layout=None, seconds=3, **changes):
        stage = replace(write_stage(scene.model, scene.dt), **changes)
        steps, episode = round(seconds / scene.dt), round(2 / scene.dt)
        return Runner(engine_python).run(stage, RunOrder(ENVS, layout or scene.layout, {}, steps, episode, gpu=False))

    return start


def shapes_of(model):
    counts = Counter()
    for shape in model.shapes:
        kind = {"cylinder": "cylinder_or_cone", "cone": "cylinder_or_cone"}.get(shape.kind, shape.kind)
        if shape.mesh:
            kind = "triangle_mesh" if shape.approximation == "none" else shape.approximation
        counts[kind] += 1 if model.bodies[shape.body].shared else ENVS
    return counts


def assert_runs_as_read(found, model):
    assert found.shapes == shapes_of(model)
    assert found.bodies["dynamic"] == ENVS * sum(body.motion == "dynamic" for body in model.bodies)
    assert found.bodies["articulations"] == ENVS * len(model.articulations)
    assert (found.fell_through, found.blew_up) == (0, 0)
    assert found.joint_travel > 0.3
    assert 0 < found.steps_per_second < 1e6


@pytest.mark.parametrize("sample", ["arm_cabinet", "decomposed_arm", "quadruped", "hand"])
def test_a_sample_has_the_bodies_and_shapes_that_were_read(run, scene_of, sample):
    scene = scene_of(sample)
    assert_runs_as_read(run(scene), scene.model)


@pytest.mark.parametrize(
    "file",
    [
        "franka_usd/franka_instanceable.usd",
        "anymal_d_usd/anymal_d.usda",
        "robotiq_2f85_usd/Dual_wrist_camera.usda",
        "humanoid_mjcf/nv_humanoid.xml",
        "shadow_hand_mjcf/hand/shadow_hand.xml",
        "sektion_cabinet_model/urdf/sektion_cabinet_2.urdf",
    ],
)
def test_a_real_robot_has_the_bodies_and_shapes_that_were_read(run, scene_of, shared, file):
    scene = scene_of(shared / "assets" / file)
    assert_runs_as_read(run(scene), scene.model)


def test_every_primitive_and_motion_reaches_the_engine(run, scene_of, scene_file, odd_robot):
    round_one = {"radius": 0.05, "height": 0.1}
    actors = {kind: {"shape": kind, **round_one, "position": [x, 1, 0.2]} for x, kind in enumerate(("capsule", "cone"))}
    actors["belt"] = {"shape": "box", "size": 0.2, "position": [0, -1, 0.1], "motion": "kinematic"}
    actors["prop_wall"] = {"shape": "box", "size": 0.2, "position": [1, -1, 0.1], "motion": "static"}
    actors["goal"] = {"shape": "sphere", "radius": 0.1, "position": [0, 0, 2], "collides": False}
    scene = scene_of(scene_file({**actors, "robot": odd_robot}))
    found = run(scene)
    assert found.shapes == shapes_of(scene.model)
    assert found.bodies == {"static": 1 + ENVS, "dynamic": 8 * ENVS, "kinematic": ENVS, "articulations": ENVS}
    assert (found.fell_through, found.blew_up) == (0, 0)
    assert found.joint_travel > 0.5


@pytest.mark.parametrize(("isolation", "pushed_off"), [("groups", False), ("none", True)])
def test_groups_keep_envs_apart_and_leave_them_the_ground(run, scene_of, scene_file, isolation, pushed_off):
    post = {"shape": "box", "size": [0.1, 0.1, 1], "position": [0, 0, -0.5], "motion": "static", "shared": True}
    ball = {"shape": "sphere", "radius": 0.2, "position": [0, 0, 0.2]}
    scene = scene_of(scene_file({"ground": post, "ball": ball}))
    found = run(scene, Layout(spawn_points=1, spawn_jitter=0.02, isolation=isolation))
    assert bool(found.fell_through) == pushed_off


def test_a_joint_to_the_world_holds_in_every_env(run, scene_of, tmp_path):
    path = tmp_path / "pendulum.usda"
    path.write_text(PENDULUM)
    found = run(scene_of(path), Layout(spacing=500.0), seconds=2 / 60)
    assert (found.bodies["kinematic"], found.blew_up) == (ENVS, 0)


def test_a_link_may_be_named_like_a_prop_or_like_its_robot(run, scene_of, scene_file, odd_robot):
    file = Path(odd_robot["file"])
    file.write_text(file.read_text().replace("wing", "prop_1").replace("fist", "robot"))
    found = run(scene_of(scene_file({"robot": odd_robot, "ball": {"shape": "sphere", "radius": 0.1}})))
    assert found.joint_travel > 0.5
    assert not [line for line in found.log.splitlines() if "tensors" in line]


def test_wandering_robots_stay_on_the_terrain(run, scene_of):
    scene = scene_of("quadruped")
    assert run(scene, replace(scene.layout, wander=500.0), seconds=4).fell_through == 0


def test_statistics_that_disagree_with_the_stage_are_refused(run, scene_of):
    scene = scene_of("hand")
    wrong = write_stage(scene.model, scene.dt).each_env + Counter(dynamic=1)
    with pytest.raises(EngineFailed, match="reports 54 dynamic bodies, but the stage has 57"):
        run(scene, each_env=wrong)


def test_the_command_runs_on_the_cpu_and_prints_only_json(cli, engine_python, tmp_path):
    log = tmp_path / "engine.log"
    done = cli("measure", "hand", "--device", "cpu", "--python", engine_python, "--format", "json", "--log", log)
    data = json.loads(done.stdout)
    assert (done.returncode, data["verdict"], data["buffers"], data["warnings"]) == (0, "ran_on_cpu", {}, [])
    assert data["runs"][0]["bodies"]["articulations"] == 4
    assert "omni.physx" in log.read_text()


@pytest.mark.parametrize(("sample", "isolation"), [("arm_cabinet", "env_ids"), ("quadruped", "groups")])
def test_isaac_labs_engine_runs_a_sample_as_it_was_read(lab_python, scene_of, sample, isolation):
    scene = scene_of(sample)
    order = RunOrder(ENVS, replace(scene.layout, isolation=isolation), {}, 180, 120, gpu=False)
    found = Runner(lab_python).run(write_stage(scene.model, scene.dt), order)
    assert found.release.startswith("0.6.")
    assert_runs_as_read(found, scene.model)


def test_a_floating_robot_whose_joints_are_authored_outside_their_limits_does_not_blow_up(
    lab_python, scene_of, tmp_path
):
    legs = "".join(
        f'<body pos="{x} 0 0"><joint name="{name}" axis="0 {x} 0" range="30 100" limited="true"/>'
        f'<geom type="capsule" fromto="0 0 0 {x} 0 0" size=".05"/></body>'
        for name, x in (("front", 0.3), ("back", -0.3))
    )
    trunk = f'<body pos="0 0 .6"><freejoint/><geom size=".2"/>{legs}</body>'
    motors = '<actuator><motor joint="front" gear="15"/><motor joint="back" gear="15"/></actuator>'
    (tmp_path / "legs.xml").write_text(f"<mujoco><worldbody>{trunk}</worldbody>{motors}</mujoco>")
    scene = scene_of(tmp_path / "legs.xml")
    order = RunOrder(ENVS, scene.layout, {}, 30, 120, gpu=False)
    found = Runner(lab_python).run(write_stage(scene.model, scene.dt), order)
    assert (found.blew_up, found.bodies["articulations"]) == (0, ENVS)


def test_with_no_gpu_the_command_says_so(cli, engine_python):
    done = cli("measure", "hand", "--python", engine_python)  # The tests hide every GPU.
    assert (done.returncode, done.stdout) == (2, "")
    assert "No GPU can be used" in done.stderr
