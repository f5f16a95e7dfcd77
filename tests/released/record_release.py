"""Writes `stored/` with the simadvisor that is installed, which must be a released commit.

    git worktree add ../release COMMIT
    python -m venv ../release/env && ../release/env/bin/pip install "../release[usd]"
    cp tests/released/record_release.py ../release/tests/released
    ../release/env/bin/python ../release/tests/released/record_release.py [FOLDER]  # Then copy its output here.

What be4340c wrote lies in `stored/` itself, and what each later release wrote in a FOLDER with its commit's name.
Run it only to store more of what that commit did, never to make a failing test pass.
"""

import json
import os
import shlex
import sys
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
LATER_REPORTS = {**REPORTS, "capture": [STORED / "arm.capture", "--num-envs", 1000, "--gpu", "24GiB"]}


def record_surface(folder):
    public_surface.write_inputs()
    surface = {name: sorted(set(part())) for name, part in public_surface.PARTS.items()}
    (folder / "surface.json").write_text(json.dumps(surface, indent=0) + "\n")


def record_reports(folder, reports):
    """Only the white space and the folders of this machine are changed."""
    for name, words in reports.items():
        text = json.dumps(json.loads(command("check", *words, "--format", "json")[1]), separators=(",", ":"))
        text = text.replace(str(PACKAGE), "/venv/simadvisor").replace(str(TASKS.parents[2]), "/project")
        (folder / f"{name}.report.json").write_text(text + "\n")


def record_calibration(file, log):
    log.write_text(OVERFLOW.format(FLOOR_PATCHES))
    file.unlink(missing_ok=True)
    for target in CALIBRATED.values():
        status, _ = command("diagnose", log, "--task", target, "--num-envs", FLOOR_ENVS, "--save", file)
        assert status == 0, target


if __name__ == "__main__":
    assert TASKS.parents[2] != PACKAGE.parent, "This is the checkout's own simadvisor, and not the released one."
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(SIMADVISOR_CACHE=os.path.join(folder, "cache"), CUDA_VISIBLE_DEVICES="")
        os.chdir(folder)
        later = sys.argv[1:]
        stored = STORED.joinpath(*later)
        stored.mkdir(exist_ok=True)
        record_surface(stored)
        os.chdir(TASKS)  # That commit looks for a scene's `stage` in the working folder.
        record_reports(stored, LATER_REPORTS if later else REPORTS)
        record_calibration(stored / CALIBRATION.name, Path(folder, "train.log"))
