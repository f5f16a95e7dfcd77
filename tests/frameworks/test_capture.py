"""What a capture keeps of its task's config."""

import json
from dataclasses import replace

import pytest

from simadvisor import frameworks
from simadvisor.config.view import Context
from simadvisor.errors import AdvisorError
from simadvisor.frameworks import targets
from simadvisor.frameworks.capture import task_member
from simadvisor.scene import capture_file

SECRETS = {
    "note": "hunter2",
    "pin": 48151623,
    "tags": ["a", "hunter2"],
    "users": {"hunter2": True},
    "wandb": {"name": "hunter2", "key": "${oc.env:KEY,hunter2}"},
    "db": "postgres://u:hunter2@h/db",
}
AGENT = {"num_steps_per_env": 24, "max_iterations": 100, "algorithm": {"num_mini_batches": 4}}


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """Returns the paths of a config's capture, and of one that holds the whole config."""
    monkeypatch.chdir(tmp_path)

    def save(config):
        job = frameworks.from_config(config, Context(task="Walk"))
        (text,) = task_member(config, job, None, None, frameworks.from_config).values()
        assert [word for word in (b"hunter2", b"48151623", str(tmp_path).encode()) if word in text] == []
        whole = capture_file.to_bytes({**json.loads(text), "config": config, "left_out": None})
        for name, content in (("part.capture", text), ("whole.capture", whole)):
            (tmp_path / name).write_bytes(capture_file.pack({capture_file.TASK: content}))
        return "part.capture", "whole.capture"

    return save


@pytest.fixture
def lab_captures(saved, lab, tmp_path):
    robots = {
        "robot": lab.robot("https://u:${note}@assets.invalid/walker.usd?key=${oc.env:KEY,hunter2}", **SECRETS),
        "other": lab.robot(str(tmp_path / "other.usd"), articulation_props={"enabled_self_collisions": True}),
    }
    tree = lab.tree(3, env={**SECRETS, "blocks": 24}, **robots)
    return saved({**tree, **SECRETS, "agent": {**AGENT, **SECRETS}, "hydra": {"runtime": {"cwd": str(tmp_path)}}})


def same_jobs(captures, *overrides):
    part, whole = (frameworks.load(path, overrides) for path in captures)
    assert replace(part, scene=None) == replace(whole, scene=None)
    return part, whole


@pytest.mark.slow
def test_it_gives_the_same_job_and_takes_the_same_overrides(lab_captures):
    part, whole = same_jobs(lab_captures)
    assert part.editor.self_collision_off("other") == whole.editor.self_collision_off("other") is not None
    words = ["env.scene.num_envs=64", "env.sim.physics.gpu_max_rigid_patch_count=1024", "agent.num_steps_per_env=7"]
    job, _ = same_jobs(lab_captures, *words, "agent.max_iterations=5", "note=hunter2", "~agent.tags", "+new=1")
    assert (job.num_envs, job.settings.current["gpu_max_rigid_patch_count"], job.learner.horizon) == (64, 1024, 7)
    for word in ("env.blocks=48", "env.blocks=null", "~env.blocks"):
        with pytest.raises(AdvisorError, match="scene is fixed"):
            frameworks.load(lab_captures[0], [word])
    with pytest.raises(AdvisorError, match="there is no key"):
        frameworks.load(lab_captures[0], ["agent.max_iteration=5"])


@pytest.mark.slow
def test_links_between_keys_still_carry_an_override(saved, oige):
    config, _ = targets.read(targets.find(str(oige)), [])
    captures = saved({**config, **SECRETS, "task": {**config["task"], **SECRETS}})
    assert same_jobs(captures, "num_envs=96")[0].num_envs == 96
    same_jobs(captures, "train.params.config.horizon_length=6")


@pytest.mark.slow
def test_many_alike_objects_are_read_only_to_confirm_what_one_of_them_showed(lab, saved):
    block = lab.spawn("cuboid", size=[0.1] * 3, rigid_props={}, collision_props={}, note="hunter2")
    tree, read = lab.tree(3, **{f"b{n}": lab.entity(block, prim=f"{{ENV_REGEX_NS}}/B{n}") for n in range(20)}), []
    task_member(tree, lab.read(tree), None, None, lambda *given: read.append(given) or frameworks.from_config(*given))
    part, whole = same_jobs(saved(tree))
    assert part.editor.scene.actors == whole.editor.scene.actors
    assert sum("b19" in config.get("env", {}).get("scene", ()) for config, _ in read) == 2
