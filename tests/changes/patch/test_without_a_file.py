"""Targets whose values are in no file of the user's."""

from dataclasses import replace

import pytest
import yaml

from simadvisor import frameworks
from simadvisor.frameworks import from_config
from simadvisor.frameworks.capture import task_member
from simadvisor.scene import capture, capture_file
from simadvisor.scene.build import build
from simadvisor.scene.model import Actor

URDF = (
    '<robot name="r"><link name="a"><collision><geometry><box size=".1 .1 .1"/></geometry></collision></link></robot>'
)
SCENE = "simadvisor_scene: 1\nactors: {ground: {shape: plane}, box: {shape: box, size: 0.1}}\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("box.urdf", "box.urdf holds a scene, and no capacities"),
        ("hand", "`hand` is a sample"),
        ("run/.hydra/config.yaml", "is a copy that a run saved"),
        ("box.capture", "box.capture is a capture"),
    ],
)
def test_the_message_has_the_cause_and_the_values(checkout, target, cause):
    checkout.write({"box.urdf": URDF, "run/.hydra/config.yaml": SCENE})
    job = frameworks.load("run/.hydra")
    scene = build(job.scene)
    scene = replace(scene, actors=tuple(Actor(one.name, "capture") for one in scene.actors))
    members = {
        **task_member(yaml.safe_load(SCENE), job, None, None, from_config),
        **capture.encode((capture.EnvKind(1.0, scene),)),
    }
    checkout.write({"box.capture": capture_file.pack(members)})
    done = checkout.run(target, "--num-envs=200000", "--format=patch")
    assert (done.status, done.out) == (2, b"") and cause in done.err
    changes = checkout.report(target, "--num-envs=200000")["changes"]
    assert changes and all(f"\n  {change['key']} = {change['new']}\n" in done.err for change in changes)


def test_there_is_no_patch_where_nothing_fits(checkout):
    checkout.write({"task.yaml": SCENE})
    done = checkout.run("task.yaml", "--gpu=1GiB", "--host-memory=8GiB", "--format=patch")
    assert (done.status, done.out) == (1, b"") and "No valid env count fits" in done.err
