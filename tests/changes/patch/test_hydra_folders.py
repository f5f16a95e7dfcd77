"""Which of a Hydra folder's files takes a value."""

import shutil

import pytest
from hydra_apps import APPS

pytestmark = pytest.mark.slow

PATCHES = "gpu_max_rigid_patch_count"
BOX = "simadvisor_scene: 1\nactors: {ground: {shape: plane}, box: {shape: box, size: 0.1}}\n"
SCENE = "--scene=box.yaml"  # It is quicker than the task's own.
CAPPED = SCENE, "--gpu=8GiB", "num_envs=4000000"


@pytest.fixture
def folder(checkout):
    def copy(name):
        shutil.copytree(APPS / name / "cfg", checkout.root / "cfg")
        task = "cfg/task/FrankaCabinet.yaml"
        checkout.write({"box.yaml": BOX, task: checkout.text(task).replace("default:4096", "default:4000000")})
        return checkout

    return copy


@pytest.mark.parametrize("app", ["gym", "oige"])
def test_a_cap_becomes_the_default_that_num_envs_still_overrides(folder, app):
    checkout = folder(app)
    done = checkout.patch("cfg", *CAPPED, without=CAPPED[-1:], whole=False)
    assert done.files == ["cfg/task/FrankaCabinet.yaml"]
    line = f"  numEnvs: ${{resolve_default:{done.new['numEnvs']},${{...num_envs}}}}\n"
    assert line in checkout.text(done.files[0])


@pytest.mark.parametrize("words", [("cfg", "task=OwnArm"), ("cfg", "--task=OwnArm"), ("cfg/task/OwnArm.yaml",)])
def test_an_inherited_value_goes_into_the_tasks_own_file(folder, words):
    checkout = folder("oige")
    done = checkout.patch(*words, *CAPPED, without=CAPPED[-1:], whole=False)
    text = checkout.text("cfg/task/OwnArm.yaml")
    assert done.files == ["cfg/task/OwnArm.yaml"] and "Other tasks" not in done.err
    assert "\nenv:\n  numEnvs: ${resolve_default:" in text and "\n  physx:\n    gpu_" in text


def test_a_shared_file_that_wins_over_the_task_is_edited_and_named(folder):
    checkout = folder("oige")
    checkout.write({"cfg/task/OwnArm.yaml": f"defaults: [_self_, FrankaCabinet]\nsim: {{physx: {{{PATCHES}: 1}}}}\n"})
    base = "cfg/task/FrankaCabinet.yaml"
    checkout.write({base: checkout.text(base).replace("33554432", "16")})
    done = checkout.patch("cfg", "task=OwnArm", "num_envs=4096", SCENE, whole=False)
    assert f"{PATCHES}: 16\n" not in checkout.text(base)
    assert base in done.files and "Other tasks may use" in done.err


def test_a_count_in_the_primary_config_is_changed_there(folder):
    checkout = folder("gym")
    checkout.write({"cfg/config.yaml": checkout.text("cfg/config.yaml").replace("num_envs: ''", "num_envs: 4000000")})
    done = checkout.patch("cfg", *CAPPED[1:-1])
    assert f"\nnum_envs: {done.new['numEnvs']}\n" in checkout.text("cfg/config.yaml")
    assert "resolve_default:4000000," in checkout.text("cfg/task/FrankaCabinet.yaml")


def test_a_task_file_that_is_read_alone(folder):
    checkout = folder("oige")
    shutil.move(checkout.root / "cfg/task/FrankaCabinet.yaml", "Alone.yaml")
    assert checkout.patch("Alone.yaml", *CAPPED[1:], without=CAPPED[-1:]).files == ["Alone.yaml"]


APP = {
    "box.yaml": BOX,
    "conf/config.yaml": "defaults:\n  - sim@world.sim: fast\n  - _self_\nnum_envs: ???\nbatch: ${num_envs}\n",
    "conf/sim/fast.yaml": "defaults: [base, _self_]\n",
    "conf/sim/base.yaml": f"physx:\n  {PATCHES}: 16\n",
    "conf/sim/linked.yaml": f"patches: 16\nsizes:\n  {PATCHES}: ${{..patches}}\nphysx: ${{.sizes}}\n",
    "conf/exp/big.yaml": f"# @package _global_\nworld: {{sim: {{physx: {{{PATCHES}: 32}}}}}}\n",
}


@pytest.mark.parametrize(
    ("words", "file", "start"),
    [
        ((), "conf/sim/fast.yaml", f"defaults: [base, _self_]\nphysx:\n  {PATCHES}: {{}}\n"),
        (("sim@world.sim=linked",), "conf/sim/linked.yaml", "patches: {}\n"),
        (("+exp=big",), "conf/exp/big.yaml", "# @package _global_\nworld: {{sim: {{physx: {{" + PATCHES + ": {}}}"),
    ],
)
def test_any_apps_packages_and_links_are_followed(checkout, words, file, start):
    checkout.write(APP)
    done = checkout.patch("conf", "num_envs=4096", SCENE, *words)
    assert done.files == [file] and checkout.text(file).startswith(start.format(done.new[PATCHES]))


def test_a_count_that_the_files_leave_open_stays_on_the_command_line(checkout):
    checkout.write(APP)
    done = checkout.patch("conf", *CAPPED, without=CAPPED[-1:], whole=False)
    assert done.files == ["conf/sim/fast.yaml"] and done.left[-1] == f"num_envs={done.new['num_envs']}"


def test_no_count_is_made_up_for_an_app_that_has_none(checkout):
    checkout.write({"box.yaml": BOX, "sim.yaml": APP["conf/sim/base.yaml"]})
    done = checkout.run("sim.yaml", SCENE, "--gpu=8GiB", "--num-envs=4000000", "--format=patch")
    assert PATCHES.encode() in done.out and b"num_envs" not in done.out and "names no env count" in done.err


@pytest.mark.parametrize(("project", "task"), [("IsaacGymEnvs", "AllegroHandFF"), ("OmniIsaacGymEnvs", "AntSAC")])
def test_stock_tasks_that_extend_another(checkout, shared, project, task):
    shutil.copytree(shared / "upstream-configs" / project / "cfg", "cfg", copy_function=shutil.copyfile)
    count = "num_envs=1048576"
    done = checkout.patch("cfg", f"task={task}", "--gpu=8GiB", count, without=[count], whole=False)
    assert done.files == [f"cfg/task/{task}.yaml"]
