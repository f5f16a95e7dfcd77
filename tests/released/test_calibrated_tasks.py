"""Which changes to a task set its stored rows aside. A row with a single hash counts by its task's name."""

import shutil

import pytest
from public_surface import TASKS
from record_release import CALIBRATION, STORED

from simadvisor import frameworks
from simadvisor.planning import peak_store
from simadvisor.scene import terrain
from simadvisor.scene.build import Files, build
from simadvisor.scene.fingerprint import fingerprint, task_fingerprint

pytest.importorskip("pxr", reason="needs usd-core")

CHANGES = [
    ("probe.usda", "radius = 0.05", "radius = 0.06"),
    ("lifter.urdf", 'length="0.2"', 'length="0.3"'),
    ("env.yaml", "self_collision: true", "self_collision: false"),
    ("env.yaml", "num_cols: 3", "num_cols: 4"),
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
        peaks = peak_store.read(str(file), *self.read(target))
        return bool(peaks.floors), [note.code for note in peaks.notes]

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
def test_a_row_with_one_hash_applies_although_the_task_is_read_otherwise(task, target):
    assert fingerprint(build(task.read(target)[0].scene)) not in CALIBRATION.read_text()
    assert task.floors(CALIBRATION, target) == (True, ["assumed"])


def test_a_row_with_one_hash_counts_for_no_other_task(task):
    task.edit(*CHANGES[0])
    assert task.floors(CALIBRATION)[0]
    assert Task(task.folder.rename(task.folder.with_name("other"))).floors(CALIBRATION) == (False, [])


@pytest.mark.slow
@pytest.mark.parametrize("change", CHANGES)
def test_a_row_with_two_hashes_is_set_aside_when_the_task_changes(task, change):
    file = STORED / "93b7b7c" / CALIBRATION.name
    assert task.floors(file)[0]
    task.edit(*change)
    assert task.floors(file) == (False, ["stale-calibration"])


def test_the_look_of_generated_terrain_is_no_part_of_the_fingerprint(task, monkeypatch):
    monkeypatch.setattr(terrain.rough_ground, "__code__", (lambda *_: 1 / 0).__code__)
    assert task.floors(STORED / "93b7b7c" / CALIBRATION.name)[0]


@pytest.mark.parametrize("target", ["env.yaml", "../walker.xml"], ids=["on terrain", "on a plane"])
def test_a_scene_that_is_already_built_has_the_same_fingerprint(task, target):
    job, known_as = task.read(target)
    assert task_fingerprint(job.scene, Files(job.scene), build(job.scene)) == known_as
