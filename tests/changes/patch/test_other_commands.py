"""A patch that is made for one command takes nothing from another that reads the same files."""

import pytest
from hydra_apps import APPS

from simadvisor import frameworks
from simadvisor.engines.base import Peak
from simadvisor.job.options import Options
from simadvisor.pipeline import remembered
from simadvisor.pipeline.estimate import Reader, estimate
from simadvisor.planning import peak_store

pytestmark = pytest.mark.slow

CONTACTS, PATCHES = "gpu_max_rigid_contact_count", "gpu_max_rigid_patch_count"
ROOMY = f"capacities: {{{CONTACTS}: 16777216, {PATCHES}: 8388608, gpu_found_lost_aggregate_pairs_capacity: 1048576}}\n"
ONE = "simadvisor_scene: 1\nactors: {ground: {shape: plane}, box: {shape: box, size: 0.1, position: [0, 0, 0.05]}}\n"
MANY = ONE.replace("0.05]}", "0.05], grid: {count: [3, 3], pitch: 0.3}}")
GLOBAL = "# @package _global_\n"
APP = {"conf/config.yaml": "defaults: [{task: Base}, _self_]\n"}
BIG = "num_envs: 400000\n"


def sizes(report):
    return {name: buffer["current"] for name, buffer in report["buffers"].items()}


@pytest.fixture
def harmless(checkout):
    """Applies the patch of one command, and holds that each of the others has as much room as it had or needs."""

    def run(files, words, *others, without=()):
        checkout.write(files)
        before = [checkout.report(*other.split()) for other in others]
        done = checkout.patch(*words.split(), without=without, whole=False)
        for old, other in zip(before, others):
            new = checkout.report(*other.split())
            assert new["num_envs"]["requested"] == old["num_envs"]["requested"]
            for name, buffer in old["buffers"].items():
                assert sizes(new)[name] >= min(buffer["current"], buffer["recommended"]), (other, name)
        return done

    return run


@pytest.mark.parametrize(
    "lighter",
    ["actors.box.grid.count=[1,1]", "num_envs=64", "--num-envs=64", "--scene=one.yaml", f"--capacity={PATCHES}=16"],
)
def test_a_lighter_command_leaves_the_file_enough(harmless, lighter):
    files = {"task.yaml": f"{MANY}num_envs: 32768\n{ROOMY}", "one.yaml": ONE}
    harmless(files, f"task.yaml {lighter}", "task.yaml", without=[f"--capacity={PATCHES}=16"])


def test_a_layout_flag_leaves_the_file_enough(harmless):
    scene = f"{ONE}num_envs: 2048\nlayout: {{spawn_points: 1, isolation: groups}}\n"
    files = {"task.yaml": f"{scene}capacities: {{gpu_found_lost_pairs_capacity: 134217728}}\n"}
    harmless(files, "task.yaml --spawn-points=2048", "task.yaml")


def test_the_file_gets_what_it_needs_without_the_overrides(checkout):
    checkout.write({"task.yaml": f"{MANY}num_envs: 32768\ncapacities: {{{PATCHES}: 16}}\n"})
    checkout.patch("task.yaml", "actors.box.grid.count=[1,1]", whole=False)
    assert checkout.report("task.yaml")["overrides"] == []


@pytest.mark.parametrize("count", [4096, 400000])
def test_a_cap_for_another_scene_is_not_written(harmless, count):
    light, heavy = "--scene=one.yaml", "--scene=many.yaml"
    files = {"task.yaml": f"{MANY if count == 4096 else ONE}num_envs: {count}\n", "one.yaml": ONE, "many.yaml": MANY}
    words = f"task.yaml {light if count == 4096 else heavy} num_envs=4000000 --gpu=12GiB"
    assert harmless(files, words, "task.yaml").left[-1].startswith("num_envs=")


@pytest.mark.parametrize(
    ("files", "heir"),
    [
        ({"conf/task/Big.yaml": f"{GLOBAL}defaults: [Base, _self_]\n{BIG}"}, "conf task=Big"),
        ({"conf/exp/big.yaml": f"{GLOBAL}{BIG}"}, "conf +exp=big"),
        ({"conf/train/big.yaml": f"{GLOBAL}{BIG}"}, "conf +train=big"),
        ({"conf/big.yaml": f"defaults: [{{task: Base}}, _self_]\n{BIG}"}, "conf/big.yaml"),
        ({"app/big.yaml": f"defaults: [task/Base, _self_]\nhydra: {{searchpath: ['file://conf']}}\n{BIG}"}, "app"),
    ],
)
def test_nothing_is_lowered_under_an_heir(harmless, checkout, files, heir):
    base = f"{GLOBAL}{ONE}num_envs: 4096\n{ROOMY.replace('1048576', '16')}"
    done = harmless({**APP, "conf/task/Base.yaml": base, **files}, "conf", heir)
    assert done.files == ["conf/task/Base.yaml"] and f"{PATCHES}: 8388608" in checkout.text(done.files[0])
    assert any(PATCHES in word for word in done.left)


def test_a_lone_file_has_heirs_too_even_one_that_cannot_be_read(harmless, checkout):
    files = {"base.yaml": f"{ONE}{ROOMY}", "big.yaml": f"defaults: [base, made_in_python, _self_]\n{BIG}"}
    assert harmless(files, "base.yaml").files == []


def test_a_task_that_nothing_extends_is_lowered(checkout):
    tasks = {"Base": f"{ONE}{BIG}{ROOMY}", "Small": "defaults: [Base, _self_]\nnum_envs: 64\n"}
    checkout.write({**APP, **{f"conf/task/{name}.yaml": GLOBAL + text for name, text in tasks.items()}})
    checkout.write({"other_app/config.yaml": APP["conf/config.yaml"]})
    done = checkout.patch("conf", "task=Small", "+name=mine")
    assert done.files == ["conf/task/Small.yaml"] and done.new[PATCHES] < 8388608


def test_a_larger_count_is_not_handed_to_an_heir(harmless):
    heir = f"{GLOBAL}defaults: [Base, _self_]\ncapacities: {{{PATCHES}: 81920}}\n"
    files = {**APP, "conf/task/Base.yaml": f"{GLOBAL}{ONE}num_envs: 64\n", "conf/task/Heir.yaml": heir}
    harmless(files, "conf num_envs=4000000 --gpu=8GiB", "conf task=Heir")


@pytest.mark.parametrize(
    ("files", "words", "other"),
    [
        ({"conf/task/Both.yaml": f"{GLOBAL}defaults: [/sizes/big, Base, _self_]\n{BIG}"}, "conf", "conf task=Both"),
        (
            {"conf/config.yaml": "defaults: [{sizes: big}, {task: Base}, _self_]\n"},
            "conf sizes=small",
            "conf num_envs=400000",
        ),
    ],
)
def test_an_added_key_hides_no_larger_value(harmless, files, words, other):
    small = f"{GLOBAL}capacities: {{{PATCHES}: 16}}\n"
    groups = {"conf/sizes/big.yaml": GLOBAL + ROOMY, "conf/sizes/small.yaml": small}
    base = {"conf/task/Base.yaml": f"{GLOBAL}{ONE}num_envs: 100000\n"}
    assert harmless({**APP, **groups, **base, **files}, words, other).files


def test_a_formula_gives_way_only_to_a_number_that_suits_its_heirs(harmless):
    base = f"{GLOBAL}{ONE}num_envs: 4096\ncapacities: {{{CONTACTS}: '${{num_envs}}', {PATCHES}: '${{.{CONTACTS}}}'}}\n"
    heir = f"{GLOBAL}defaults: [Base, _self_]\n{BIG}capacities: {{{CONTACTS}: 8388608}}\n"
    assert harmless({**APP, "conf/task/Base.yaml": base, "conf/task/Big.yaml": heir}, "conf", "conf task=Big").files


@pytest.mark.parametrize("use", ["*size", f"${{task.sim.physx.{PATCHES}}}", "${task.sim.physx}", "1"])
def test_a_value_that_another_part_of_the_file_uses_is_not_lowered(checkout, use):
    task = (APPS / "oige/cfg/task/FrankaCabinet.yaml").read_text().replace(" 33554432", " &size 33554432")
    checkout.write({"task.yaml": f"{task}for_the_big_run: {use}\n"})
    checkout.patch("task.yaml", whole=False)
    assert ("33554432" in checkout.text("task.yaml")) == (use != "1")


@pytest.mark.parametrize("forgetful", ["--no-remember", "--fail-on=guess"])
def test_nothing_is_lowered_under_a_remembered_peak(checkout, monkeypatch, tmp_path, forgetful):
    monkeypatch.setenv("SIMADVISOR_CACHE", str(tmp_path / "cache"))
    checkout.write({"task.yaml": (APPS / "oige/cfg/task/FrankaCabinet.yaml").read_text()})
    job, peak = frameworks.load("task.yaml"), 3_000_000
    slot = remembered.Slot(job, Options(), estimate(job, Options(), Reader()).located)
    peak_store.remember(slot.store(slot.begin(None, (), job.identity)).identity, [Peak("patches", job.num_envs, peak)])
    assert checkout.patch("task.yaml", forgetful, whole=False).new[PATCHES] < peak
    assert sizes(checkout.report("task.yaml"))["patches"] > peak
