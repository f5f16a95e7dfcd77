"""Scene files and other lone YAML files, as people write and save them."""

import codecs
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simadvisor.engines import physx

KEYS = [buffer.key for buffer in physx.BUFFERS.values()]
CONTACTS, PATCHES = "gpu_max_rigid_contact_count", "gpu_max_rigid_patch_count"
SCENE = "simadvisor_scene: 1\nactors: {ground: {shape: plane}, box: {shape: box, size: 0.1, position: [0, 0, 0.05]}}\n"
PAIRS = "gpu_found_lost_aggregate_pairs_capacity"
TYPED = f"capacities.{PAIRS}=400000"  # This leaves the plan only the other two to change.
SMALL = f"{SCENE}num_envs: 4096  # Für später.\ncapacities:\n  # Tuned.\n  {CONTACTS}:\t16   # Why.\n  {PATCHES}: 16\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("\n  C:   16   # a\n\n  # b\n  P: '16'\n", "\n  C:   X   # a\n\n  # b\n  P: Y\n"),
        ("\n    C: 16 # a\n\n# b\nname: n\n", "\n    C: X # a\n    P: Y\n\n# b\nname: n\n"),
        (" # a\n", " # a\n  C: X\n  P: Y\n"),
        (" {C: 16} # a\n", " {C: X, P: Y} # a\n"),
        (" {\n  C: 16,\n}\n", " {\n  C: X,\n  P: Y,\n}\n"),
        ("\n  C: &n 16\n  P: *n\n", "\n  C: &n X\n  P: Y\n"),
        ("\n  C: 16\n  P: ${.C}\n", "\n  C: X\n  P: Y\n"),
        ("\n  C: ${oc.env:unset,16}\n  P: !!int 16\n", "\n  C: ${oc.env:unset,X}\n  P: Y\n"),
        ("\n  <<: {C: 16, P: 16}\n", "\n  <<: {C: 16, P: 16}\n  C: X\n  P: Y\n"),
    ],
)
def test_only_the_values_change(checkout, before, after):
    def scene(capacities, **values):
        names = str.maketrans({"C": CONTACTS, "P": PATCHES, **values})
        return f"{SCENE}num_envs: 100000\ncapacities:{capacities.translate(names)}"

    checkout.write({"task.yaml": scene(before)})
    done = checkout.patch("task.yaml", TYPED)
    assert checkout.text("task.yaml") == scene(after, X=str(done.new[CONTACTS]), Y=str(done.new[PATCHES]))


def test_a_capacity_that_is_right_does_not_move_with_one_that_it_is_tied_to(checkout):
    heap = "gpu_heap_capacity"
    checkout.write({"task.yaml": f"{SCENE}capacities:\n  {PATCHES}: &big 67108864\n  {heap}: *big\n"})
    done = checkout.patch("task.yaml", TYPED)
    assert checkout.text("task.yaml").endswith(f"  {PATCHES}: &big {done.new[PATCHES]}\n  {heap}: 67108864\n")


SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "mixed line ends": lambda text: text.replace("\n", "\r\n", 5).encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "no final line end": lambda text: text.encode()[:-1],
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "document marks": lambda text: f"%YAML 1.1\n---\n{text}...\n".encode(),
}


@pytest.mark.slow
@pytest.mark.parametrize("how", SAVED)
def test_a_file_stays_as_it_was_saved(checkout, how):
    checkout.write({"task.yaml": SAVED[how](SMALL)})
    new = checkout.patch("task.yaml", TYPED).new
    wanted = SMALL.replace("\t16", f"\t{new[CONTACTS]}").replace(": 16", f": {new[PATCHES]}")
    assert (checkout.root / "task.yaml").read_bytes() == SAVED[how](wanted)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["my task.yaml", "tâche/任务.yaml", "a'b#c.yaml"])
def test_any_name_will_do(checkout, name):
    checkout.write({name: SMALL})
    assert checkout.patch(name).files == [name]


def test_it_applies_from_a_subfolder_and_from_the_top(checkout, monkeypatch):
    for place in ("sub", "."):
        checkout.write({"sub/task.yaml": SMALL})
        monkeypatch.chdir(checkout.root / "sub")
        assert checkout.patch("task.yaml", apply_in=checkout.root / place).err == ""


def test_from_elsewhere_it_says_where_to_apply_it(checkout, monkeypatch):
    checkout.write({"sub/task.yaml": SMALL, "other/x": ""})
    monkeypatch.chdir(checkout.root / "other")
    assert f"Run `git apply` in {checkout.root}." in checkout.patch("../sub/task.yaml", apply_in=checkout.root).err


def test_it_applies_where_git_converts_line_ends(checkout):
    checkout.git("config", "core.autocrlf", "true")
    checkout.write({"task.yaml": SAVED["crlf"](SMALL)})
    checkout.git("add", ".")
    checkout.patch("task.yaml", TYPED)
    assert checkout.text("task.yaml").count("\r\n") == checkout.text("task.yaml").count("\n") == SMALL.count("\n")


def test_json_stays_json(checkout):
    data = {"simadvisor_scene": 1, "num_envs": 131072, "actors": {"floor": {"shape": "plane"}}}
    data["actors"]["ball"] = {"shape": "sphere", "radius": 0.1}
    checkout.write({"task.json": json.dumps(data, indent=2)})
    done = checkout.patch("task.json")
    assert json.loads(checkout.text("task.json")) == {**data, "capacities": done.new}


def test_a_cap_is_written_and_what_would_hide_it_is_named(checkout):
    for asked in ("--num-envs=4000000", "num_envs=4000000"):
        checkout.write({"task.yaml": SMALL})
        done = checkout.patch("task.yaml", asked, "--gpu=8GiB", without=[asked])
        assert f"num_envs: {done.new['num_envs']}  # Für" in checkout.text("task.yaml")
        assert f"leave out `{asked[:8]}" in done.err


def test_a_count_from_the_command_line_is_not_written_and_the_files_own_stays_safe(checkout):
    checkout.write({"task.yaml": SMALL})
    checkout.patch("task.yaml", "--num-envs=8192")
    assert "num_envs: 4096 " in checkout.text("task.yaml")
    checkout.write({"task.yaml": f"{SCENE}num_envs: 1000000\ncapacities: {{{PATCHES}: 33554432}}\n"})
    checkout.patch("task.yaml", "--num-envs=64", whole=False)
    after = checkout.report("task.yaml")
    assert after["num_envs"]["requested"] == 1000000 and after["buffers"]["patches"]["status"] == "ok"


def test_a_typed_capacity_stays_on_the_command_line(checkout):
    checkout.write({"task.yaml": SMALL})
    done = checkout.patch("task.yaml", f"capacities.{PATCHES}=999999")
    assert f"{PATCHES}: 16\n" in checkout.text("task.yaml") and f"keeps `capacities.{PATCHES}`" in done.err


def test_the_values_of_the_capacity_flag_are_written(checkout):
    checkout.write({"task.yaml": SMALL})
    flags = f"--capacity={PATCHES}=999999", f"--capacity={CONTACTS}=32"
    done = checkout.patch("task.yaml", *flags, without=flags)
    assert f"{PATCHES}: 999999\n" in checkout.text("task.yaml") and f"leave out `--capacity {CONTACTS}`," in done.err


def test_a_scene_on_isaac_gym_gets_its_keys(checkout):
    checkout.write({"task.yaml": f"{SCENE}num_envs: 1000000\n"})
    assert "max_gpu_contact_pairs" in checkout.patch("task.yaml", "--physx-version=preview").new


def test_maniskills_arguments_get_their_section(checkout):
    checkout.write({"task.yaml": f"{SCENE}framework: maniskill\nnum_envs: 500000\n"})
    checkout.patch("task.yaml")
    assert "\nsim_config:\n  gpu_memory_config:\n    max_rigid_contact_count: " in checkout.text("task.yaml")


def test_a_file_is_written_by_its_suffix_and_never_over_the_task(checkout):
    checkout.write({"cfg/config.yaml": SMALL})
    assert checkout.run("cfg", "-o", "plan.patch").out == b""
    assert (checkout.root / "plan.patch").read_bytes() == checkout.run("cfg", "--format=patch").out != b""
    assert checkout.run("cfg", "--format=patch", "-o", "cfg/config.yaml").status == 2
    assert checkout.text("cfg/config.yaml") == SMALL


def test_a_healthy_task_gives_an_empty_patch(checkout):
    checkout.write({"task.yaml": f"{SCENE}num_envs: 16\n"})
    done = checkout.run("task.yaml", "--format=patch")
    assert (done.status, done.out, done.err) == (0, b"", "simadvisor: There is nothing to change.\n")
    gated = checkout.run("task.yaml", "--format=patch", "--fail-on=no-gpu")
    assert (gated.status, gated.out) == (1, b"") and "no-gpu" in gated.err


@pytest.mark.slow
@settings(max_examples=30)
@given(
    values=st.dictionaries(st.sampled_from(sorted(KEYS)), st.integers(4, 27).map(lambda bits: 2**bits)),
    count=st.sampled_from([64, 5000, 300000, 4000000]),
    gpu=st.sampled_from(["6GiB", "24GiB"]),
    how=st.sampled_from(sorted(SAVED)),
)
def test_one_patch_settles_any_plan(checkout, values, count, gpu, how):
    text = f"{SCENE}num_envs: {count}\ncapacities:\n" + "".join(f"  {key}: {size}\n" for key, size in values.items())
    checkout.write({"task.yaml": SAVED[how](text)})
    if checkout.report("task.yaml", "--gpu", gpu)["overrides"]:
        checkout.patch("task.yaml", "--gpu", gpu)
    assert checkout.run("task.yaml", "--gpu", gpu, "--format=patch").out == b""
