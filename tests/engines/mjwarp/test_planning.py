"""Plans for MuJoCo Warp from a config and the peaks of earlier runs. No engine is needed."""

import json
import re
from dataclasses import replace
from types import SimpleNamespace

import pytest
import yaml

from simadvisor import frameworks, report
from simadvisor.config import overrides
from simadvisor.config.view import Context
from simadvisor.engines.base import Peak
from simadvisor.errors import AdvisorError
from simadvisor.job.options import parse_options
from simadvisor.pipeline.advise import advise
from simadvisor.planning import peak_store
from simadvisor.report import live_text

SOLVER, COLLISION = "env.sim.physics.solver_cfg", "env.sim.physics.collision_cfg"
MANAGER = "isaaclab_newton.physics.mjwarp_manager:NewtonMJWarpManager"
PEAKS = {"njmax": 76, "naconmax": 70_000}


@pytest.fixture
def tree(lab, repo):
    def make(collision=None, **solver):
        path = str(repo / "assets/samples/arm/arm.urdf")
        arm = lab.entity(lab.spawn("from_urdf", asset_path=path, fix_base=True), "Articulation", "{ENV_REGEX_NS}/Arm")
        cube = lab.entity(lab.spawn("cuboid", size=[0.1] * 3, rigid_props={}, collision_props={}))
        made = lab.tree(3, robot=arm, cube=cube)
        solver = {"class_type": MANAGER, "njmax": 1000, "nconmax": 300, "use_mujoco_contacts": not collision, **solver}
        made["env"]["sim"]["physics"] = {"class_type": MANAGER, "solver_cfg": solver, "collision_cfg": collision}
        return made

    return make


@pytest.fixture
def plan(as_json):
    def planned(config, peaks=(), context=None, **options):
        observed = [Peak(name, 4096, value) for name, value in dict(peaks).items()]
        job = frameworks.from_config(config, context)
        return as_json(advise(job, parse_options({"gpu": "24GiB", **options}), observations=observed))

    return planned


def mjlab_env(**sim):
    return {"scene": {"num_envs": 4096}, "sim": {"njmax": 300, "nconmax": None, "mujoco": {"timestep": 0.005}, **sim}}


def test_with_no_run_behind_it_the_sizes_stand_and_the_report_says_why(tree, plan):
    data = plan(tree())
    assert data["changes"] == [] and {one["status"] for one in data["buffers"].values()} == {"unmeasured"}
    assert "its need has not been measured" in " ".join(report.to_text(data).split())
    assert data["buffers"]["njmax"]["bytes"] == 4096 * 1000 * (92 + 4 * 16)  # 15 degrees of freedom, padded.
    assert plan(tree(), fail_on="guess")["failed_on"]


@pytest.mark.parametrize("peaks", [{}, PEAKS, {"njmax": 2000}])
def test_no_word_of_physx_appears(tree, plan, peaks):
    data = plan(tree(), peaks, gpu="6GiB")
    for text in (
        json.dumps(data).replace('"physx_device": null', ""),
        report.to_text(data, verbose=True),
        report.to_html(data),
    ):
        assert not re.search("physx|pinned ram|aggregate|patches", text, re.IGNORECASE)


def test_rows_hold_the_fullest_env_and_contacts_all_envs(tree, plan):
    few, many = (plan(tree(njmax=32, nconmax=4), PEAKS, num_envs=count)["buffers"] for count in (1024, 8192))
    assert few["njmax"]["expected"] == many["njmax"]["expected"] == 76
    assert plan(tree(), PEAKS)["buffers"]["naconmax"]["max_envs"] is None  # `nconmax` grows with the count.
    assert (few["naconmax"]["expected"], many["naconmax"]["expected"]) == (17_500, 140_000)


def test_starved_sizes_are_raised_and_contacts_are_written_for_each_env(tree, plan):
    data = plan(tree(njmax=32, nconmax=4), PEAKS)
    assert data["faults"]["current"] == ["njmax", "naconmax"]
    assert data["overrides"] == [f"{SOLVER}.njmax=192", f"{SOLVER}.nconmax=48"]


def test_only_what_was_measured_is_lowered(tree, plan):
    assert plan(tree(), PEAKS)["overrides"] == [f"{SOLVER}.njmax=256", f"{SOLVER}.nconmax=64"]
    assert plan(tree(), {"njmax": 76})["overrides"] == [f"{SOLVER}.njmax=256"]
    assert plan(tree(), PEAKS, lower=False)["overrides"] == []


def test_a_typed_size_is_kept(tree, plan):
    data = plan(tree(), PEAKS, Context(overrides=(f"{SOLVER}.nconmax=300",)))
    assert data["overrides"] == [f"{SOLVER}.njmax=256"]


@pytest.mark.parametrize(
    ("key", "meant"),
    [
        (f"{SOLVER}.njmx", "njmax"),
        (f"{SOLVER}.naconmax", "nconmax"),
        ("env.sim.physics.njmax", "njmax"),
        (f"{SOLVER}.njmax", None),
        (f"{SOLVER}.nvmax", None),
    ],
)
def test_a_mistyped_size_that_isaac_lab_took_in_silence_is_named(tree, plan, key, meant):
    config = tree()
    overrides.apply(config, [f"++{key}=64"], "a test")
    findings = plan(config, context=Context(overrides=(f"{key}=64",)))["findings"]
    helps = [one["help"] for one in findings if one["code"] == "ignored-key"]
    assert helps == ([f"Set `{SOLVER}.{meant}` instead."] if meant else [])


@pytest.mark.parametrize("peaks", [{}, PEAKS], ids=["unmeasured", "typed too small"])
def test_a_built_scene_that_changes_nothing_repeats_nothing(tree, plan, peaks):
    data = plan(tree(njmax=4), peaks, Context(overrides=(f"{SOLVER}.njmax=4",)))
    said = live_text.second_look(data, data, [], colour=False, is_brief=False)
    assert said.strip() == "simadvisor: the built scene changes no value."


def test_check_says_why_it_counts_more_memory_than_the_plugin(tree, plan):
    checked, live = plan(tree()), plan(tree(), context=Context(live=True))
    assert checked["memory"]["current"]["total_device"] > live["memory"]["current"]["total_device"]
    assert ["half the working memory" in json.dumps(data) for data in (checked, live)] == [True, False]


def test_newtons_contacts_are_never_fewer_than_the_solvers(tree, plan):
    data = plan(tree({"rigid_contact_max": 30_000}, nconmax=4), {"naconmax": 70_000})
    assert f"{COLLISION}.rigid_contact_max={48 * 4096}" in data["overrides"]


def test_the_env_count_is_capped_and_unmeasured_buffers_are_not_squeezed(tree, plan):
    data = plan(tree(), gpu="6GiB")
    assert data["verdict"] == "capped" and data["memory"]["planned"]["total_device"] <= data["gpu"]["budget"]
    assert data["overrides"] == [f"env.scene.num_envs={data['num_envs']['planned']}"]
    assert plan(tree(), PEAKS, gpu="6GiB")["num_envs"]["planned"] > data["num_envs"]["planned"]


@pytest.mark.parametrize(("can_grow", "sizes"), [(False, [256, 64]), (True, [192, 48])])
def test_only_what_can_grow_again_goes_down_to_twice_its_peak_to_fit(tree, can_grow, sizes):
    job = replace(frameworks.from_config(tree()), can_grow=can_grow)
    peaks = [Peak(name, 4096, value) for name, value in PEAKS.items()]
    planned = advise(job, parse_options({"gpu": "2GiB", "cap": False}), observations=peaks).plan.capacities
    assert [planned["njmax"], planned["naconmax"] // 4096] == sizes


def test_convex_pairs_take_memory_only_where_the_solver_collides(tree, plan):
    own, newtons = (plan(tree(collision))["buffers"]["naconmax"]["bytes"] for collision in (None, {"reduce": True}))
    assert own > 4096 * 300 * 4996 > newtons


def test_the_option_capacities_takes_only_this_engines_keys(tree, plan, lab):
    assert plan(tree(), capacities={"nconmax": 10})["buffers"]["naconmax"]["current"] == 40_960
    for config, key in ((tree(), "gpu_heap_capacity"), (lab.tree(), "njmax")):
        with pytest.raises(AdvisorError, match="another engine"):
            plan(config, capacities={key: 64})


@pytest.mark.parametrize("manager", ["kamino_manager:NewtonKaminoManager", "coupled:NewtonCoupledMJWarpVBDManager"])
def test_newtons_other_solvers_are_unchecked(tree, plan, manager):
    data = plan(tree(class_type=manager))
    assert data["unchecked"] and manager.partition(":")[2] in data["not_applicable"]


def test_mjlab_takes_flags(plan):
    data = plan({"env": mjlab_env(njmax=64)}, {"njmax": 100, "naconmax": 4096 * 40})
    assert (data["framework"], data["overrides"]) == ("mjlab", ["--env.sim.njmax=256", "--env.sim.nconmax=96"])


@pytest.mark.slow
@pytest.mark.parametrize("framework", ["isaaclab", "mjlab"])
def test_calibrated_peaks_give_a_patch_that_sets_the_plan(tree, cli, tmp_path, framework):
    dump, calibration = tmp_path / "env.yaml", str(tmp_path / peak_store.FILE_NAME)
    dump.write_text(yaml.safe_dump(tree()["env"] if framework == "isaaclab" else mjlab_env(njmax=1000, nconmax=300)))
    result = advise(frameworks.load(str(dump)), parse_options({}))
    peaks = [Peak(name, 4096, value) for name, value in {**PEAKS, "patches": 10**7}.items()]
    peak_store.save(calibration, result.job, result.analysis.fingerprint, peaks, "a test")
    lines = cli("check", dump, "--format", "patch", cwd=tmp_path).stdout

    def sizes(source):
        scope = {"cfg": SimpleNamespace(sim=type("MJWarpSolverCfg", (), {"__dataclass_fields__": {}})())}
        exec(source, scope)
        return vars(scope["cfg"].sim)

    source = f"if True:\n{lines}"
    if framework == "isaaclab":
        classes = f"class Task:\n    def __init__(self, sim):\n        self.sim = sim\n{lines}class Heir(Task): pass\n"
        assert sizes(f"{classes}Heir(cfg.sim)") == {}
        source = f"{classes}Task(cfg.sim)"
    assert sizes(source) == {"njmax": 256, "nconmax": 64}


@pytest.mark.slow
def test_what_only_physx_has_is_refused(tree, cli, tmp_path):
    (tmp_path / "env.yaml").write_text(yaml.safe_dump(tree()["env"]))
    for words in (["measure"], ["fix", "-o", tmp_path / "fixed"], ["check", "--physx-version", "5.6"]):
        done = cli(*words, tmp_path / "env.yaml")
        assert done.returncode == 2 and "MuJoCo Warp" in done.stderr
