"""A framework is its `Framework`, one line in the registry and its name in the report's schema."""

import json
from dataclasses import replace

import pytest

import simadvisor
from simadvisor.cli import main
from simadvisor.engines import physx
from simadvisor.errors import AdvisorError
from simadvisor.frameworks import from_config, registry, scene_file
from simadvisor.frameworks.base import Framework
from simadvisor.frameworks.common.capacities import read_settings
from simadvisor.frameworks.common.editor import ConfigEditor
from simadvisor.frameworks.common.fields import GROUND
from simadvisor.job.model import Job
from simadvisor.scene.spec import ActorSpec, Primitive, SceneSpec
from simadvisor.support.paths import PACKAGE

NAMES = {key: key.upper() for key in physx.DEFAULTS}
CONTACTS = NAMES["gpu_max_rigid_contact_count"]


def read(view, context):
    cube = ActorSpec("cube", primitive=Primitive("box", (0.1, 0.1, 0.1)), articulated=False)
    settings = read_settings(view, context, "toy.sizes", physx.DEFAULTS, "toy.worlds", NAMES)
    return Job("toy", "cube", view.env_count("toy.worlds"), SceneSpec(actors=(cube, GROUND)), settings)


class ToyEditor(ConfigEditor):
    def spacing(self, metres):
        return self.setting("toy.gap", metres)


TOY = Framework("toy", "Toy", lambda view: view.has("toy.worlds"), read)


@pytest.fixture
def add(monkeypatch):
    return lambda **more: monkeypatch.setattr(registry, "FRAMEWORKS", (replace(TOY, **more), *registry.FRAMEWORKS))


@pytest.fixture
def config():
    return {"toy": {"worlds": 4096, "sizes": {CONTACTS: 8}}}


def test_a_framework_is_known_only_once_it_is_listed(config):
    with pytest.raises(AdvisorError, match="not that of a known framework"):
        simadvisor.check(config)


def test_four_fields_give_a_plan_in_the_frameworks_own_keys(add, config):
    add()
    report = simadvisor.check(config, gpu="24GiB")
    assert (report.to_dict()["framework"], report.verdict) == ("toy", "adjusted")
    assert f"toy.sizes.{CONTACTS}" in str(report)
    report.apply(config)
    assert f"toy.sizes.{CONTACTS}={config['toy']['sizes'][CONTACTS]}" in report.overrides
    assert simadvisor.check(config, gpu="24GiB").exit_status == 0


def test_its_file_is_checked_and_patched(add, config, tmp_path, monkeypatch):
    add()
    monkeypatch.chdir(tmp_path)
    (tmp_path / "toy.yaml").write_text(json.dumps(config))
    assert main(["check", "toy.yaml", "--gpu", "24GiB", "--format", "patch", "-o", "toy.patch"]) == 1
    assert f'"{CONTACTS}": 8}}' in (patch := (tmp_path / "toy.patch").read_text())
    assert f'"{CONTACTS}": {simadvisor.check(config, gpu="24GiB").to_dict()["buffers"]["contacts"]["planned"]}' in patch


def test_it_names_its_editor_and_its_simulators(add, config):
    add(editor=ToyEditor, backends=("isaacsim",))
    assert from_config(config).editor.spacing(3).overrides == ["+toy.gap=3"]
    assert simadvisor.check(config, backend="isaacsim").num_envs == 4096
    with pytest.raises(AdvisorError, match="this is a task of `toy`"):
        simadvisor.check(config, backend="isaacgym")


def test_it_can_load_a_task_by_its_name(add, config):
    add(takes=lambda target, task: target == "Toy-Cube", load=lambda target, task, overrides: from_config(config))
    assert simadvisor.check("Toy-Cube").to_dict()["framework"] == "toy"


def test_the_schema_names_each_framework():
    schema = json.loads((PACKAGE / "report" / "report.schema.json").read_bytes())
    names = [one.name for one in registry.FRAMEWORKS if one is not scene_file.FRAMEWORK]
    assert sorted(schema["properties"]["framework"]["enum"]) == sorted(names)
