"""Rows that the release saved still apply to tasks that are now read otherwise, and only until the task changes."""

import shutil

import pytest
from public_surface import TASKS
from record_release import CALIBRATION

from simadvisor import frameworks
from simadvisor.engines.physx.demand.law import Observation
from simadvisor.planning import calibration
from simadvisor.scene import generated
from simadvisor.scene.build import Files, build
from simadvisor.scene.fingerprint import fingerprint, task_fingerprint

pytest.importorskip("pxr", reason="needs usd-core")

SEEN_BY_THE_RELEASE = [
    ("probe.usda", "radius = 0.05", "radius = 0.06"),
    ("probe.usda", "= </probe/all>", "= []"),
    ("lifter.urdf", 'length="0.2"', 'length="0.3"'),
    ("env.yaml", "self_collision: true", "self_collision: false"),
    ("env.yaml", "num_cols: 3", "num_cols: 4"),
]
SEEN_ONLY_NOW = [
    ("env.yaml", "Tip: padded", "Tip: bare"),
    ("env.yaml", "collision_from_visuals: false", "collision_from_visuals: true"),
    ("env.yaml", "[{enabled_self_collisions: null, solver_position_iteration_count: 8}]", "null"),
    ("probe.usda", "selfCollisionEnabled = false", "selfCollisionEnabled = true"),
    ("probe.usda", ', "PhysxTriggerAPI"', ""),
    ("fork.obj", "o tine1\n", ""),
]


class Task:
    def __init__(self, folder):
        self.folder = folder

    def read(self, target="env.yaml"):
        job = frameworks.load(str(self.folder / target), [])
        return job, task_fingerprint(job.scene, Files(job.scene))

    def floors(self, file, target="env.yaml"):
        found, _, notes = calibration.read(str(file), *self.read(target))
        return bool(found), [note.code for note in notes]

    def edit(self, name, old, new):
        text = (self.folder / name).read_text()
        assert old in text
        (self.folder / name).write_text(text.replace(old, new))


@pytest.fixture
def task(tmp_path, repo):
    shutil.copytree(TASKS / "lab", tmp_path / "lab")
    (tmp_path / "walker.xml").write_text((TASKS / "walker.xml").read_text().replace("../../..", repo.as_posix()))
    return Task(tmp_path / "lab")


@pytest.mark.parametrize("target", ["env.yaml", "probe.usda"])
def test_an_old_row_applies_although_the_task_is_read_otherwise(task, target):
    assert fingerprint(build(task.read(target)[0].scene)) not in CALIBRATION.read_text()
    assert task.floors(CALIBRATION, target) == (True, ["assumed"])


@pytest.mark.parametrize("change", SEEN_BY_THE_RELEASE)
def test_an_old_row_is_set_aside_when_the_task_changes(task, change):
    task.edit(*change)
    assert task.floors(CALIBRATION) == (False, ["stale-calibration"])


@pytest.mark.slow
@pytest.mark.parametrize("change", [SEEN_BY_THE_RELEASE[0], *SEEN_ONLY_NOW])
def test_a_new_row_is_set_aside_by_changes_that_the_release_could_not_see(task, tmp_path, change):
    file = calibration.save(str(tmp_path / "new.yaml"), *task.read(), [Observation("patches", 8, 9)], "a test")
    assert task.floors(file)[0]
    task.edit(*change)
    assert task.floors(file) == (False, ["stale-calibration"])


def test_the_look_of_generated_terrain_is_no_part_of_the_fingerprint(task, monkeypatch):
    monkeypatch.setattr(generated.terrain, "__code__", (lambda *_: 1 / 0).__code__)
    assert task.floors(CALIBRATION)[0]


@pytest.mark.parametrize("target", ["env.yaml", "../walker.xml"], ids=["on terrain", "on a plane"])
def test_a_scene_that_is_already_built_has_the_same_fingerprint(task, target):
    job, known_as = task.read(target)
    assert task_fingerprint(job.scene, Files(job.scene), build(job.scene)) == known_as
