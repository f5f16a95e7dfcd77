"""Writes `stored/` with the simadvisor that is installed, which must be the released commit be4340c.

    git worktree add ../release be4340c
    python -m venv ../release/env && ../release/env/bin/pip install "../release[usd]"
    ../release/env/bin/python tests/released/record_release.py

Run it only to store more of what that commit did, never to make a failing test pass.
"""

import json
import os
import shlex
import tempfile
from pathlib import Path

import public_surface
from public_surface import OVERFLOW, PACKAGE, TASKS, command

STORED = TASKS.parent / "stored"
CALIBRATION = STORED / "simadvisor-calibration.yaml"
SAMPLES = ("arm_cabinet", "decomposed_arm", "hand", "quadruped")
SCENES = ("every_key", "maniskill", "stage", "stand_ins")
CALIBRATED = {**{name: name for name in SAMPLES}, **{name: TASKS / f"{name}.yaml" for name in SCENES}}
CALIBRATED.update(lab=TASKS / "lab" / "env.yaml", grouped=TASKS / "lab" / "probe.usda")
FLOOR_ENVS, FLOOR_PATCHES = 1536, 3_000_000  # Far more patches than any of these tasks is expected to need.
REPORTS = {
    **{name: [TASKS / f"{name}.yaml"] for name in (*SCENES, "on_the_cpu")},
    "capped": shlex.split("decomposed_arm --gpu 'RTX 3070' --num-envs 16384"),
    "does_not_fit": [TASKS / "stage.yaml", "--gpu", "64MiB", "--physx-version", "5.1"],
}


def record_surface():
    public_surface.write_inputs()
    surface = {name: sorted(set(part())) for name, part in public_surface.PARTS.items()}
    (STORED / "surface.json").write_text(json.dumps(surface, indent=0) + "\n")


def record_reports():
    """Only the white space and the folders of this machine are changed."""
    for name, words in REPORTS.items():
        text = json.dumps(json.loads(command("check", *words, "--format", "json")[1]), separators=(",", ":"))
        text = text.replace(str(PACKAGE), "/venv/simadvisor").replace(str(TASKS.parents[2]), "/project")
        (STORED / f"{name}.report.json").write_text(text + "\n")


def record_calibration(log):
    log.write_text(OVERFLOW.format(FLOOR_PATCHES))
    CALIBRATION.unlink(missing_ok=True)
    for target in CALIBRATED.values():
        status, _ = command("diagnose", log, "--task", target, "--num-envs", FLOOR_ENVS, "--save", CALIBRATION)
        assert status == 0, target


if __name__ == "__main__":
    assert TASKS.parents[2] != PACKAGE.parent, "This is the checkout's own simadvisor, and not the released one."
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(SIMADVISOR_CACHE=os.path.join(folder, "cache"), CUDA_VISIBLE_DEVICES="")
        os.chdir(folder)
        record_surface()
        os.chdir(TASKS)  # That commit looks for a scene's `stage` in the working folder.
        record_reports()
        record_calibration(Path(folder, "train.log"))
