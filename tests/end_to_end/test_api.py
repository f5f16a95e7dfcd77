import copy
import dataclasses
import json
import re
import subprocess
import sys
import types

import pytest
import yaml
from omegaconf import OmegaConf

import simadvisor

PATCHES = "gpu_max_rigid_patch_count"
CUBE = {"shape": "box", "size": 0.1}
SCENE = {"simadvisor_scene": 1, "num_envs": 4096, "actors": {"ground": {"shape": "plane"}, "cube": CUBE}}


@pytest.fixture
def app():
    return {"num_envs": 4096, "physx": {"gpu_max_rigid_contact_count": 8, PATCHES: 8}}


def planned(report, buffer="patches"):
    return report.to_dict()["buffers"][buffer]["planned"]


def modules_after(code):
    command = [sys.executable, "-c", f"import sys, simadvisor; {code}; print(*sys.modules)"]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


def test_importing_the_package_imports_none_of_its_work():
    ours = {name for name in modules_after("pass") if name.startswith(("simadvisor", "omegaconf", "numpy"))}
    assert ours == {"simadvisor", "simadvisor._version"}
    assert {"check", "Report", "AdvisorError"} <= set(dir(simadvisor))


@pytest.mark.slow
def test_usd_is_never_imported_into_the_caller(tmp_path):
    path = tmp_path / "cube.usda"
    schemas = '(prepend apiSchemas = ["PhysicsRigidBodyAPI", "PhysicsCollisionAPI"])'
    path.write_text(f'#usda 1.0\n(defaultPrim = "a"\nmetersPerUnit = 1)\ndef Cube "a" {schemas} {{}}\n')
    code = f"assert simadvisor.check({str(path)!r}).to_dict()['assets'][0]['source'] == 'file'"
    assert not {"pxr", "torch"} & modules_after(code)


@pytest.mark.slow
def test_the_report_is_the_commands(cli, tmp_path):
    path = tmp_path / "scene.yaml"
    path.write_text(yaml.safe_dump(SCENE))
    report = simadvisor.check(path, [f"capacities.{PATCHES}=99999"], gpu="24GiB", num_envs=512)
    run = cli("check", path, f"capacities.{PATCHES}=99999", "--gpu", "24GiB", "--num-envs", "512", "--format", "json")
    assert report.to_dict() == json.loads(run.stdout)
    assert (report.num_envs, planned(report)) == (512, 99999)
    assert (report.verdict, report.overrides) == (report.to_dict()["verdict"], report.to_dict()["overrides"])
    assert "patches" in str(report).lower()


@pytest.mark.slow
@pytest.mark.parametrize("kind", [dict, OmegaConf.create])
def test_applying_a_report_leaves_nothing_to_change(app, kind):
    config = kind(copy.deepcopy(app))
    report = simadvisor.check(config)
    assert config == app
    report.apply(config)
    assert config["physx"][PATCHES] == planned(report) > 8
    assert simadvisor.check(config).overrides == []


def test_what_the_plan_was_told_is_applied_too(app):
    simadvisor.check(app, ["num_envs=8", f"physx.{PATCHES}=77777"]).apply(app)
    assert (app["num_envs"], app["physx"][PATCHES]) == (8, 77777)
    simadvisor.check(app, num_envs=16, capacities={PATCHES: 88888}).apply(app)
    assert (app["num_envs"], app["physx"][PATCHES]) == (16, 88888)


@pytest.mark.parametrize("physx", [3, types.MappingProxyType({})])
def test_a_config_that_refuses_one_value_gets_none(app, physx):
    report = simadvisor.check(app, "num_envs=2048")
    config = {"num_envs": 1, "physx": physx}
    with pytest.raises(simadvisor.AdvisorError, match=r"`physx\.gpu_\w+` cannot be set"):
        report.apply(config)
    assert config == {"num_envs": 1, "physx": physx}


def test_an_unrelated_config_is_refused(app):
    with pytest.raises(simadvisor.AdvisorError, match="has no `physx`"):
        simadvisor.check(app).apply({"lr": 0.1})
    with pytest.raises(simadvisor.AdvisorError, match="not to a str"):
        simadvisor.check(app).apply("config.yaml")


def test_a_hopeless_plan_is_not_applied():
    report = simadvisor.check(SCENE, gpu="256MiB")
    assert report.verdict == "does_not_fit"
    with pytest.raises(simadvisor.AdvisorError, match="No valid env count fits"):
        report.apply(copy.deepcopy(SCENE))


def test_labs_config_object_is_read_and_written(lab):
    def as_object(data):
        kind = dataclasses.make_dataclass("Cfg", data, namespace={"to_dict": dataclasses.asdict})
        return kind(*(as_object(value) if isinstance(value, dict) else value for value in data.values()))

    env = as_object(lab.tree()["env"])
    env.sim.physx.gpu_max_rigid_patch_count = 8
    report = simadvisor.check(env, num_envs=1024)
    report.apply(env)
    assert (env.sim.physx.gpu_max_rigid_patch_count, env.scene.num_envs) == (planned(report), 1024)


def test_a_maniskill_scene_fills_in_the_arguments_of_gym_make():
    report = simadvisor.check({**SCENE, "framework": "maniskill"}, num_envs=500_000)
    arguments = {"id": "Cubes-v1", "sim_config": None}
    report.apply(arguments)
    assert arguments["sim_config"]["gpu_memory_config"]["max_rigid_patch_count"] == planned(report)
    assert arguments["num_envs"] == 500_000


def test_where_physx_is_not_in_use_nothing_is_applied(app):
    config = {**app, "sim_device": "cpu"}
    report = simadvisor.check(config)
    report.apply(config)
    assert (report.verdict, report.num_envs, config["physx"][PATCHES]) == ("not_applicable", 4096, 8)


def test_bad_input_raises_one_kind_of_error(app):
    loop = {}
    loop["a"] = loop
    cases = {"of type int": (3, {}), "no such file": ("a/b.yaml", {}), "`num_envs`": (app, {"num_env": 1})}
    for cause, (target, options) in {**cases, "nests over": (loop, {})}.items():
        with pytest.raises(simadvisor.AdvisorError, match=cause):
            simadvisor.check(target, **options)


@pytest.mark.slow
def test_the_manuals_examples_run(repo, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for code in re.findall(r"```python\n(.*?)```", (repo / "docs" / "other-apps.md").read_text(), re.DOTALL):
        exec(code, {})
    assert "patches" in capsys.readouterr().out.lower()
