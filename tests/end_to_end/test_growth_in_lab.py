"""Growth, stopping and resuming in real Isaac Lab 3 with its real learners, on the CPU."""

import json
import os
import subprocess
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hydra_apps import APPS

pytestmark = pytest.mark.slow

PATCHES = "env.sim.physics.gpu_max_rigid_patch_count"
# For each learner: what makes it save and log soon and end, and the env step by which it has.
LEARNERS = {
    "rsl_rl": ("--max_iterations 3 agent.device=cpu agent.save_interval=1 agent.num_steps_per_env=8", 20),
    "rl_games": (
        "--max_iterations 3 agent.params.config.device=cpu agent.params.config.device_name=cpu "
        "agent.params.config.horizon_length=8 agent.params.config.minibatch_size=16 "
        "agent.params.config.save_frequency=1 env.episode_length_s=0.1",  # It saves only once an episode has ended.
        20,
    ),
    "skrl": (
        "--max_iterations 3 agent.agent.rollouts=8 agent.agent.experiment.checkpoint_interval=8 "
        "agent.agent.experiment.write_interval=4",
        20,
    ),
    "sb3": (
        "--log_interval 1000 agent.n_timesteps=4100 agent.n_steps=256 "
        "agent.batch_size=1024 agent.n_epochs=1 agent.device=cpu",
        1010,
    ),
}


@pytest.fixture
def lab(lab_python, tmp_path):
    home = Path(lab_python).parents[2]
    learners = [str(home / "learners" / name) for name in ("current", "rl_games_1.6.1")]  # The second has `gym`.
    paths = [*learners, *filter(None, [os.environ.get("PYTHONPATH")])]

    def run(command, name, **variables):
        folder = tmp_path / name
        folder.mkdir(exist_ok=True)
        variables.update(
            TMPDIR=str(tmp_path), SIMADVISOR_CACHE=str(tmp_path / "cache"), PYTHONPATH=os.pathsep.join(paths)
        )
        done = subprocess.run(
            command,
            shell=True,
            cwd=folder,
            env={**os.environ, **variables},
            capture_output=True,
            text=True,
            timeout=900,
        )
        done.seen = json.loads((folder / "seen.json").read_text())
        done.reports = [json.loads(file.read_text()) for file in sorted(folder.glob("logs/**/simadvisor/*.json"))]
        return done

    def train(task, name, words="--max_iterations 1 agent.device=cpu", learner="rsl_rl", **variables):
        start = f"{lab_python} {APPS / 'growing_lab.py'} train --rl_library {learner} --task {task} --num_envs 4"
        return run(f"{start} --device cpu {words} +advisor=on advisor.gpu=24GiB {PATCHES}=163840", name, **variables)

    return SimpleNamespace(run=run, train=train)


def assert_it_grew(done, valid):
    (growth,), observed = done.seen["growths"], valid(done.reports[0])["observed"]
    assert growth["changed"] == [] and growth["in_the_scene"], done.stderr[-3000:]
    assert [(one["from"], one["to"] >= 450_000) for one in observed["patches"]["grown"]] == [(163_840, True)]
    return growth["compared"]


def test_a_task_with_every_kind_of_state_goes_on_as_if_it_had_not_grown(lab, valid):
    grown, plain = lab.train("Varied", "grown", GROW_AT="6"), lab.train("Varied", "plain")
    assert (grown.returncode, plain.returncode) == (0, 0), grown.stderr[-3000:]
    compared = " ".join(assert_it_grew(grown, valid))
    assert all(word in compared for word in ("tendon_offset", "disable_simulation", "pair ", "prop", "touch history"))
    assert grown.seen["states"][:6] == plain.seen["states"][:6] and not plain.seen["growths"]
    for key, values in plain.seen["states"][-1].items():
        tolerance = 0.01 if "velocity" in key else 0.001  # Contacts are solved afresh.
        assert np.array(grown.seen["states"][-1][key]) == pytest.approx(np.array(values), abs=tolerance), key


def test_a_walker_on_terrain_grows(lab, valid):
    done = lab.train("Sample-Walker-Rough", "walker", GROW_AT="5")
    assert done.returncode == 0 and "contact_forces history" in assert_it_grew(done, valid)


@pytest.mark.parametrize("learner", LEARNERS)
def test_each_learner_logs_the_buffers_and_resumes_from_a_stop(lab, valid, tmp_path, learner):
    words, saved_by = LEARNERS[learner]
    done = lab.train("Pile", learner, f"{words} env.blocks=1", learner, GROW_AT="3", STOP_AT=str(saved_by))
    assert done.returncode == 3 and "Traceback" not in done.stderr, done.stderr[-3000:]
    assert_it_grew(done, valid)
    assert any(b"simadvisor/patches" in file.read_bytes() for file in tmp_path.rglob("*tfevents*"))
    said, _, rest = done.stderr.partition(". To resume from it, run:\n")
    checkpoint, command = said.rpartition("checkpoint is ")[2], rest.splitlines()[0]
    again = lab.run(command, learner)
    assert again.returncode == 0 and again.seen["steps"] > 0, again.stderr[-3000:]
    assert Path(checkpoint).is_file() and checkpoint in command and f"{PATCHES}=163840" not in command
    assert checkpoint in again.stdout or "SAVED MODEL SYSTEM INFO" in again.stdout
