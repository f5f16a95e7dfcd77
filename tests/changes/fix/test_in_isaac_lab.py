"""Real Isaac Lab 3 takes the overrides that `fix` gives, and trains with the fixed USD file, on the CPU."""

import json
import os
import subprocess

import numpy as np
import pytest
from fixed_tasks import data_of
from hydra_apps import APPS

pytestmark = pytest.mark.slow

TRAIN = ("train", "--rl_library", "rsl_rl", "--task", "Usd-Arm", "--num_envs", "3", "--max_iterations", "1")
ON_CPU = ("--device", "cpu", "agent.device=cpu")
AS_GPU = ("sim.device=cuda:0", "--num-envs", "4096")


def test_a_task_trains_with_its_fixed_arm_whose_masses_are_the_same(lab_python, arm_task, fix, tmp_path, monkeypatch):
    monkeypatch.setenv("SIMADVISOR_CACHE", str(tmp_path / "cache"))
    file, _ = arm_task("usd")

    def train(name, *overrides):
        folder = tmp_path / name
        folder.mkdir(exist_ok=True)
        done = subprocess.run(
            [lab_python, str(APPS / "lab_with_usd.py"), *TRAIN, *ON_CPU, "+advisor=on", *overrides],
            cwd=folder,
            env={**os.environ, "TMPDIR": str(folder), "ARM": str(file)},
            capture_output=True,
            text=True,
            timeout=900,
        )
        assert (done.returncode, "Learning iteration" in done.stdout) == (0, True), done.stderr[-3000:]
        dump = next(folder.glob("logs/**/env.yaml"))
        built = data_of("check", dump, *AS_GPU)
        assert built["basis"] == "capture"
        return dump, json.loads((folder / "arm.json").read_text()), built

    dump, old, before = train("before")
    fixed = fix(dump, "fewer-hulls,self-collision-off,wider-spacing", *AS_GPU)
    assert "env.scene.robot.spawn.usd_path=out/arm.usda" in fixed["overrides"]
    _, new, after = train(".", *fixed["overrides"])

    arms = [next(row for row in one["assets"] if row["name"] == "robot") for one in (before, after)]
    assert [arm["collision_shapes"] for arm in arms] == [12, 7]
    assert ["self-collision-off" in [one["code"] for one in data["what_if"]] for data in (before, after)] == [
        True,
        False,
    ]
    assert (new["bodies"], new["joints"]) == (old["bodies"], old["joints"])
    for name in ("body_mass", "body_inertia"):
        assert np.array(new[name]) == pytest.approx(np.array(old[name]), rel=1e-3, abs=1e-6)
