"""Real Isaac Lab 3 on Newton, and real mjlab, trained on the CPU. Their first runs compile kernels for minutes."""

import json
import os
import re
import subprocess
import sys

import pytest
from hydra_apps import APPS

pytestmark = pytest.mark.slow

SOLVER, COLLISION = "env.sim.physics.solver_cfg", "env.sim.physics.collision_cfg"
TERRAIN = "env.scene.terrain.terrain_generator"
ROUGH = f"Isaac-Velocity-Rough-AnymalD {TERRAIN}.num_rows=1 {TERRAIN}.num_cols=2"
DRAWER = "Isaac-Open-Drawer-Franka env.scene.robot.spawn.variants.Physics=physx agent.num_steps_per_env=8"


@pytest.fixture(scope="module")
def asset_root(shared, lab_python, tmp_path_factory):
    folder = tmp_path_factory.mktemp("assets")
    subprocess.run([lab_python, shared / "lab" / "make_assets.py", folder], check=True)
    return folder


@pytest.fixture
def train(tmp_path, valid):
    def run(name, command, **variables):
        """Runs of one name share a folder, and what is remembered."""
        folder = tmp_path / name
        folder.mkdir(exist_ok=True)
        variables = {**os.environ, **variables, "SIMADVISOR_CACHE": str(folder / "cache"), "MUJOCO_GL": "disable"}
        done = subprocess.run(
            command, shell=True, cwd=folder, env=variables, capture_output=True, text=True, timeout=1500
        )
        reports = sorted(folder.glob("logs/**/simadvisor/*.json"))
        assert reports, done.stderr
        done.report, done.folder = valid(json.loads(reports[-1].read_text())), reports[-1].parents[1]
        done.said = [line for line in done.stderr.splitlines() if line.startswith("simadvisor")]
        assert not re.search("physx", " ".join([*done.said, reports[-1].with_suffix(".html").read_text()]), re.I)
        return done

    return run


@pytest.fixture
def newton(train, lab_python, asset_root, repo):
    def run(name, words, before=""):
        start = (
            f"{lab_python} {before} {repo}/benchmarks/lab/train.py train --rl_library rsl_rl --num_envs 4 --device cpu"
        )
        command = f"{start} --max_iterations 1 --task {words} agent.device=cpu +advisor=on"
        return train(name, command, ISAACSIM_ASSET_ROOT=str(asset_root))

    return run


@pytest.fixture
def mjlab(train, mjlab_python):
    programs = mjlab_python.parent

    def run(name, words, before=""):
        start = f"{programs}/python {before} {programs}/train Mjlab-Velocity-Flat-Unitree-G1 --env.scene.num-envs 4"
        learner = "--gpu-ids None --agent.logger tensorboard --agent.max-iterations 1"
        return train(name, f"{start} {learner} {words} +advisor=on")

    return run


def starving(setting):
    return f"{APPS / 'starved_warp.py'} {setting}"


def assert_healthy(done):
    assert done.returncode == 0 and len(done.said) == 5 and "no buffer overflowed" in done.said[-1], done.stderr
    assert done.report["run"]["source"] == "statistics" and done.report["observed"]["njmax"]["peak"]


def assert_grew_in_time(grown, roomy):
    assert grown.returncode == 0 and grown.report["run"]["affected_world_steps"] == 0, grown.stderr
    assert all(use["grown"] and not use["overflows"] for use in grown.report["observed"].values())
    assert (grown.folder / "model_0.pt").read_bytes() == (roomy.folder / "model_0.pt").read_bytes()


def overflowed(done):
    return {name for name, use in done.report["observed"].items() if use["overflowed"]}


def test_a_walker_on_terrain_that_grew_ends_bit_for_bit_like_a_roomy_one(newton):
    roomy = newton("roomy", f"{ROUGH} advisor.guard=warn")
    assert_healthy(roomy)
    sizes = f"{SOLVER}.njmax=8 {SOLVER}.nconmax=1 {COLLISION}.rigid_contact_max=6 {COLLISION}.max_triangle_pairs=16"
    assert_grew_in_time(newton("starved", f"{ROUGH} {sizes}"), roomy)

    stopped = newton("stopped", f"{ROUGH} {sizes} advisor.guard=warn")
    assert overflowed(stopped) == {"njmax", "naconmax", "rigid_contact_max", "max_triangle_pairs"}
    assert stopped.report["run"]["affected_world_steps"] >= stopped.stdout.count("nefc overflow") > 0


@pytest.mark.parametrize("task", ["Isaac-Velocity-Flat-AnymalD", DRAWER], ids=["walker", "arm"])
def test_a_healthy_task_raises_no_alarm(newton, task):
    assert_healthy(newton("run", task))


def test_starved_convex_pairs_are_named(newton):
    done = newton("run", f"{DRAWER} agent.num_steps_per_env=96 advisor.guard=stop", starving("naccdmax=1"))
    assert (done.returncode, overflowed(done)) == (3, {"naccdmax"})


def test_the_next_run_starts_from_the_peaks_and_other_commands_know_them(newton, cli, tmp_path):
    stopped = newton("run", f"Isaac-Ant {SOLVER}.njmax=4 advisor.guard=stop")
    assert (stopped.returncode, overflowed(stopped)) == (3, {"njmax"})
    assert re.search(rf"To start it again, run:\n.* {SOLVER}.njmax=\d\d", stopped.stderr)

    done = newton("run", "Isaac-Ant")
    assert_healthy(done)
    assert done.report["observed"]["njmax"]["expected"] == stopped.report["observed"]["njmax"]["peak"]
    assert b"simadvisor/njmax" in next(done.folder.glob("events.*")).read_bytes()

    variables = {**os.environ, "SIMADVISOR_CACHE": str(tmp_path / "run" / "cache")}
    assert f"constraint rows {done.report['observed']['njmax']['peak']}" in cli("peaks", env=variables).stdout
    checked = json.loads(cli("check", done.folder / "params/env.yaml", "--format=json", env=variables).stdout)
    assert checked["buffers"]["njmax"]["expected"] == done.report["observed"]["njmax"]["peak"]


def test_mjlab_that_grew_ends_bit_for_bit_like_a_roomy_run(mjlab):
    roomy = mjlab("roomy", "--env.sim.nconmax 64 advisor.guard=warn")
    assert_healthy(roomy)
    sizes = "--env.sim.njmax 16 --env.sim.nconmax 2 --env.sim.contact-sensor-maxmatch 2"
    assert_grew_in_time(mjlab("starved", sizes), roomy)


def test_mjlab_names_what_raises_no_flag_and_resumes_as_printed(mjlab, train):
    saving = "--agent.num-steps-per-env 2 --agent.save-interval 1 --agent.max-iterations 6 advisor.guard=stop"
    stopped = mjlab("sensors", f"--env.sim.contact_sensor_maxmatch 2 {saving}")
    assert (stopped.returncode, overflowed(stopped)) == (3, {"contact_sensor_maxmatch"})
    resumed = train(
        "sensors",
        stopped.stderr.partition("To resume from it, run:")[2].strip().splitlines()[0] + " advisor.guard=grow",
    )
    assert resumed.returncode == 0 and f"Loading model checkpoint from: {stopped.folder}" in resumed.stdout

    starved = mjlab("entries", "advisor.guard=stop", starving("njmax_nnz=400"))
    assert (starved.returncode, overflowed(starved)) == (3, {"njmax_nnz"})
    assert "njmax_nnz overflow" not in starved.stdout


@pytest.mark.parametrize(("guard", "status", "event"), [("grow", 0, "grown"), ("stop", 3, "overflowed")])
def test_a_second_env_of_mjlab_is_guarded_like_the_first(mjlab, tmp_path, guard, status, event):
    done = mjlab("run", f"advisor.guard={guard}", str(APPS / "second_mjlab_env.py"))
    assert (done.returncode, "Learning iteration" in done.stdout) == (status, not status), done.stderr
    assert not overflowed(done) and not done.report["observed"]["njmax"]["grown"]
    reports = [json.loads(file.read_text()) for file in tmp_path.glob("run/outputs/simadvisor/*.json")]
    assert sorted(bool(one["observed"]["njmax"][event]) for one in reports) == [False, True]
    assert any(one["run"]["affected_steps"] for one in reports) == bool(status)


def test_our_words_leave_mjlabs_command_line():
    code = "import sys; sys.argv[1:] = ['Task', '+advisor=on', '--video', 'advisor.gpu=RTX 4090']\n"
    code += "from simadvisor.plugin import mjlab; print(sys.argv[1:], mjlab._SETTING)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout.strip() == "['Task', '--video'] on 'advisor.gpu=RTX 4090'"
