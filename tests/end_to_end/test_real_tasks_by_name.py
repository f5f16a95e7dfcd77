"""Tasks by their names, and scripts without Hydra, in real Isaac Lab 2 and 3."""

import json
import os
import shlex
import subprocess
import sys

import pytest
from hydra_apps import APPS

import simadvisor
from simadvisor.errors import AdvisorError

pytestmark = pytest.mark.slow

MJLAB_TASK = """
from mjlab.tasks.registry import load_env_cfg, load_rl_cfg, register_mjlab_task
cfg = load_env_cfg("Mjlab-Cartpole-Balance")
cfg.sim.njmax = 77
register_mjlab_task("Mine", cfg, cfg, load_rl_cfg("Mjlab-Cartpole-Balance"))
"""


@pytest.fixture
def here(tmp_path, monkeypatch, repo):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(repo))
    monkeypatch.setenv("SIMADVISOR_CACHE", str(tmp_path / "cache"))
    return tmp_path


def figures(report):
    return {name: (one["current"], pytest.approx(one["expected"], rel=0.02)) for name, one in report["buffers"].items()}


def test_lab_3_builds_the_task_of_a_project_that_is_not_installed_as_the_plugin_saw_it(lab_python, repo, here):
    report = simadvisor.check(repo / "benchmarks" / "lab", ["env.blocks=20"], task="Sample-Pile", python=lab_python)
    named = report.to_dict()
    captured = simadvisor.check(repo / "benchmarks" / "captures" / "Sample-Pile_env_blocks_20.capture").to_dict()
    assert (named["basis"], named["task"], named["num_envs"]["learner"]) == ("capture", "Sample-Pile", "rsl_rl")
    assert figures(named) == {name: (one["current"], one["expected"]) for name, one in captured["buffers"].items()}
    assert (named["engine"], named["memory"]["current"]) == (
        captured["engine"],
        pytest.approx(captured["memory"]["current"], rel=0.02),
    )
    assert os.listdir(here) == ["cache"]


def test_lab_3_takes_presets_and_a_learner_and_leaves_assets_on_their_server(lab_python, here):
    overrides = ["physics=ovphysx", "env.scene.num_envs=2048", "++agent.params.config.minibatch_size=8192"]
    report = simadvisor.check("Isaac-Ant", overrides, python=lab_python, rl_library="rl_games").to_dict()
    counts = report["num_envs"]
    assert (report["basis"], counts["requested"], counts["learner"], counts["multiple_of"]) == (
        "profile",
        2048,
        "rl_games",
        512,
    )
    assert "only `--download` lets it fetch" in str(report["assumptions"])
    assert report["again"]["check"][:4] == ["Isaac-Ant", *overrides]


def test_lab_2_loads_a_task_as_pip_installs_it_and_never_starts_kit(lab_python, kit, here, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(str(kit / name) for name in ("lab2", "sim")))
    monkeypatch.delenv("OMNI_KIT_ACCEPT_EULA", raising=False)  # Without it, Kit would ask, and fail.
    report = simadvisor.check("Isaac-Velocity-Rough-Anymal-D-v0", ["env.scene.num_envs=16384"], python=lab_python)
    data = report.to_dict()
    assert (data["buffers"]["patches"]["current"], data["num_envs"]["learner"]) == (10 * 2**15, "rsl_rl")
    assert (data["basis"], data["num_envs"]["requested"]) == ("profile", 16384)
    assert any(word.startswith("env.sim.physx.gpu_max_rigid_patch_count=") for word in report.overrides)
    with pytest.raises(AdvisorError, match="Did you mean `Isaac-Ant-v0`"):
        simadvisor.check("Isaac-Ant", python=lab_python)


def test_mjlab_loads_the_task_of_a_project_and_compiles_it(mjlab_python, here):
    (here / "mine.py").write_text(MJLAB_TASK)
    report = simadvisor.check(here, ["env.scene.num_envs=256"], task="Mine", python=mjlab_python).to_dict()
    assert (report["framework"], report["basis"], report["num_envs"]["requested"]) == ("mjlab", "capture", 256)
    assert (report["buffers"]["njmax"]["current"], report["num_envs"]["learner"]) == (77, "rsl_rl")


def test_the_fix_command_that_the_plugin_prints_runs_as_printed(lab_python, here):
    train = [lab_python, APPS / "real_lab.py", "train", "--rl_library", "rsl_rl", "--task", "Sample-Decomposed-Arm"]
    advisor = ["+advisor=on", "advisor.mode=check", "advisor.gpu=8GiB", "env.scene.num_envs=16384"]
    said = subprocess.run([*train, *advisor], capture_output=True, text=True, timeout=900).stderr
    command = next(line for line in said.replace("\\\n", "").splitlines() if "simadvisor fix" in line)
    done = subprocess.run(
        [lab_python, "-m", *shlex.split(command), "--format", "json"], capture_output=True, text=True, timeout=900
    )
    assert done.returncode == 0, done.stderr
    assert "env.scene.num_envs=16384" in command and list(here.glob("fixed/**/*.urdf"))
    assert "env.scene.robot.spawn.asset_path=" in done.stdout


def test_run_sizes_and_grows_a_script_with_its_own_env(lab_python, here):
    command = [sys.executable, "-m", "simadvisor", "run", "--", lab_python, APPS / "lab_without_hydra.py"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stderr[-3000:]
    report = json.loads(next(here.glob("outputs/simadvisor/*.json")).read_text())
    (growth,) = report["observed"]["patches"]["grown"]
    assert 32 <= growth["from"] < 200_000 < growth["to"]
    assert (report["basis"], report["run"]["steps"]) == ("capture", 6)
    assert report["observed"]["contacts"]["capacity"] >= 2**23, "nothing is lowered"
