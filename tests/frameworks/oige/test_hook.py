"""The hook in Kit's real kernel, with a small fork of our own, and with OmniIsaacGymEnvs itself where it is at hand."""

import json
import os
import shutil

import pytest
from hydra.core.override_parser.overrides_parser import OverridesParser

from simadvisor.config.yaml_file import read_yaml
from simadvisor.scene import capture, capture_file

pytestmark = pytest.mark.slow

PATCHES = "gpu_mem_rigid_patch_count"
CONTACTS = "gpu_max_rigid_contact_count"


@pytest.fixture
def fork(in_kit):
    def run(*words, **engine):
        return in_kit("oige_train.py", "task=OwnArm", "train=FrankaCabinetPPO", "num_envs=512", *words, **engine)

    return run


@pytest.fixture(scope="module")
def isaac_assets(kit, shared, kit_assets, tmp_path_factory):
    """The nearest files that we have, under the names that the stock tasks ask for."""
    from pxr import Usd, UsdGeom, UsdPhysics

    root = shutil.copytree(kit_assets, tmp_path_factory.mktemp("isaac") / "assets")
    top, lab = root / "Isaac", kit.with_name("assets") / "Isaac"
    franka = lab / "IsaacLab/Robots/FrankaEmika/franka_panda.usda"
    for name, source in {
        "Robots/Franka/franka_instanceable.usd": franka,
        "Robots/FactoryFranka/factory_franka.usd": franka,
        "Props/Sektion_Cabinet/sektion_cabinet_instanceable.usd": None,
        "Robots/ANYbotics/anymal_instanceable.usd": shared / "assets/anymal_d_usd/anymal_d.usda",
        "Robots/ANYbotics/Props/instanceable_meshes.usd": shared / "assets/anymal_d_usd/Props/instanceable_meshes.usd",
    }.items():
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source or lab / name, top / name)
    arm = Usd.Stage.Open(str(top / "Robots/FactoryFranka/factory_franka.usd"))
    UsdPhysics.RigidBodyAPI.Apply(arm.DefinePrim("/panda/panda_fingertip_centered", "Xform"))
    arm.Save()
    for name in ("factory_nut", "factory_bolt"):
        part = Usd.Stage.CreateNew(str(top / f"Props/Factory/{name}_m16_tight/{name}_m16_tight.usd"))
        part.SetDefaultPrim(part.DefinePrim("/Top", "Xform"))
        UsdPhysics.RigidBodyAPI.Apply(part.DefinePrim(f"/Top/{name}", "Xform"))
        box = UsdGeom.Cube.Define(part, f"/Top/{name}/collisions/mesh_0")
        box.CreateSizeAttr(0.02)
        UsdPhysics.CollisionAPI.Apply(box.GetPrim())
        part.Save()
    return root


@pytest.fixture
def stock(request, tmp_path):
    """Runs the real script from a copy of the repository, since it writes its dump there."""
    if not os.environ.get("SIMADVISOR_TEST_OIGE"):
        pytest.skip("needs a checkout of OmniIsaacGymEnvs 4.0.0, named by SIMADVISOR_TEST_OIGE")
    in_kit, assets = map(request.getfixturevalue, ("in_kit", "isaac_assets"))
    package = tmp_path / "oige" / "omniisaacgymenvs"
    shutil.copytree(os.path.join(os.environ["SIMADVISOR_TEST_OIGE"], package.name), package)

    def run(task, *words, **engine):
        script = package / "scripts" / "rlgames_train.py"
        done = in_kit(script, f"task={task}", "headless=True", *words, path=[package.parent], assets=assets, **engine)
        done.dump = package / "runs" / task / "config.yaml"
        return done

    return run


def captured(file):
    layout = capture_file.read_layout(file)
    (kind,) = capture.read(file, layout)
    return kind.scene


def remembered(run):
    (file,) = (run.folder.parent / "cache").rglob("*.capture")
    return captured(file)


def checked(cli, target):
    return json.loads(cli("check", target, "--gpu", "24GiB", "--format", "json").stdout)


def test_what_python_spawns_raises_the_capacities_and_the_guard_stops_the_run(fork, cli):
    run = fork("advisor.verbose=true", "+stack=100000000", "+checkpoint=old.pth", needs={5: {PATCHES: 50_000_000}})
    run.assert_clean(status=3)
    planned, dump = run.report["observed"]["contacts"]["capacity"], run.folder / "config.yaml"
    assert f"{CONTACTS}: 524288 -> {planned}" in run.said
    assert run.capacities["gpuMaxRigidContactCount"] == read_yaml(dump)["task"]["sim"]["physx"][CONTACTS] == planned
    assert run.capacities["gpuCollisionStackSize"] == run.report["observed"]["collision_stack"]["capacity"] == 10**8
    assert run.said.count("PhysX OVERFLOWED in 3 steps") == 1
    (checkpoint,) = (word for word in run.resuming if "checkpoint=" in word)
    (file,) = run.folder.glob("runs/*/nn/last_ep_0.pth")
    assert OverridesParser.create().parse_override(checkpoint).value() == str(file)
    scene = remembered(run)
    assert (scene.layout.isolation, scene.layout.spacing) == ("groups", 5.0)
    assert checked(cli, dump)["basis"] == "capture"


def test_steps_that_bypass_the_world_are_guarded_and_a_stopped_engine_is_not_read(fork):
    run = fork("+threads=true", f"task.sim.physx.{CONTACTS}=2097152", needs={10: {PATCHES: 4321}}, noise={4: 1001})
    run.assert_clean()
    *start, end = run.lines
    assert len(start) <= 4 and "an overflow will stop the run. No buffer can grow" in start[-1], start
    assert "no buffer overflowed in 16 steps of 512 envs." in end
    assert (run.report["run"]["source"], run.report["observed"]["patches"]["peak"]) == ("statistics", 4321)


def test_an_overflow_stops_steps_that_bypass_the_world(fork):
    run = fork("+threads=true", needs={6: {PATCHES: 50_000_000}}, noise={4: 1001})
    run.assert_clean(status=3)
    assert run.report["run"]["steps"] <= 4


def test_an_abort_stops_the_run_though_kit_passes_on_no_more_errors(fork):
    run = fork(noise={4: 1001}, aborts={7: "memory"}, statistics=False)
    run.assert_clean(status=3)
    assert "PhysX has ABORTED" in run.said and "no buffer overflowed" not in run.said
    assert run.report["run"]["steps"] == 5


def test_the_summary_of_a_blow_up_outlives_ctrl_c(fork):
    run = fork("+observation=nan", needs={3: {PATCHES: 4321}}, interrupt_at=7)
    assert "no buffer overflowed in 4 steps" in run.said
    assert "seems to have blown up" in run.said
    assert run.report["observed"]["patches"]["peak"] == 4321


def test_the_stock_cabinet_task_keeps_its_stages_poses(stock, cli):
    run = stock("FrankaCabinet", "num_envs=16", needs={4: {PATCHES: 4321}})
    run.assert_clean()
    assert run.report["observed"]["patches"]["peak"] == 4321
    scene = remembered(run)
    assert {actor.name for actor in scene.actors} == {"franka", "cabinet", "prop", "ground"}
    assert (scene.layout.isolation, scene.layout.spacing) == ("none", 3.0)
    base = next(body for body in scene.model.bodies if body.actor == "franka")
    assert base.pose[:3, 3] == pytest.approx((1, 0, 0), abs=1e-5)
    assert checked(cli, run.dump)["basis"] == "capture"


def test_the_stock_terrain_task_starts_on_its_first_level_in_its_default_pose(stock):
    small = ("task.env.terrain.numLevels=2", "task.env.terrain.numTerrains=3")
    run = stock("AnymalTerrain", "num_envs=16", *small, "advisor.capture=terrain.capture")
    run.assert_clean()
    scene = captured(run.folder / "terrain.capture")
    assert sorted(site[:2] for site in scene.sites) == [(4, 4), (4, 12), (4, 20)]
    assert scene.layout.spawn_points == 3
    hips = {joint.name.rpartition("/")[2]: joint.axes[0].position for joint in scene.model.joints if joint.axes}
    assert (hips["LF_HFE"], hips["LH_HFE"]) == (0.4, -0.4)


def test_the_stack_that_a_factory_task_sets_in_python_stands(stock):
    run = stock("FactoryTaskNutBoltScrew", "num_envs=4")
    run.assert_clean()
    assert run.capacities["gpuCollisionStackSize"] == run.report["buffers"]["collision_stack"]["planned"] == 2**28
    assert {actor.name for actor in remembered(run).actors} == {"franka", "table", "nut", "bolt", "ground"}
