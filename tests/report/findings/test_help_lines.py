"""Following a help line does what it says."""

import re
import shlex

import pytest
import trimesh

CONTACTS, PATCHES = "gpu_max_rigid_contact_count", "gpu_max_rigid_patch_count"
LEARNER = {"name": "rl_games", "horizon": 16, "minibatch_size": 8192}
SMALL = {"gpu": "3GiB", "num_envs": 2**17}


def number(text):
    return int(text.replace(",", ""))


# What a help line may say, and the overrides and options that it then stands for.
STEPS = {
    r"Set `(\S+)` to (\d+)": lambda said, where: ([f"{said[1]}={said[2]}"], {}),
    r"(?:Set it to|raise it until it gives|lowered as far as) (\d+)": lambda said, where: ([f"{where}={said[1]}"], {}),
    r"(?:[Rr]un|at most) ([\d,]+)": lambda said, where: ([], {"num_envs": number(said[1])}),
    r"with `(.*?)`": lambda said, where: (shlex.split(said[1]), {}),
}


@pytest.mark.parametrize(
    ("code", "keys", "typed", "options"),
    [
        ("buffer-overflow", {"capacities": {CONTACTS: 1000}}, [], {}),
        ("buffer-tight", {"capacities": {CONTACTS: 20_000}}, [], {}),
        ("buffer-waste", {"capacities": {PATCHES: 2**25}}, [], {}),
        ("buffer-waste", {"capacities": {PATCHES: 2**25}}, [], {"lower": False}),
        ("capacity-wraps", {"capacities": {CONTACTS: 2**28}}, [], {}),
        ("typed-value-overflows", {}, [f"capacities.{CONTACTS}=1000"], {}),
        ("invalid-env-count", {"learner": LEARNER}, [], {"num_envs": 1030}),
        ("does-not-fit", {}, [], SMALL),
        ("does-not-fit", {}, [], {**SMALL, "cap": False}),
        ("does-not-fit", {"learner": {**LEARNER, "minibatch_size": 2**22}}, [], {**SMALL, "num_envs": 2**18}),
    ],
)
def test_the_finding_goes_away(check, found, scene, code, keys, typed, options):
    path = scene(**keys)
    (finding,) = found(check(path, *typed, **options), code)
    steps = [step(said, finding["where"]) for text, step in STEPS.items() if (said := re.search(text, finding["help"]))]
    overrides = [word for words, _ in steps for word in words]
    again = check(path, *overrides, **{**options, **{key: value for _, more in steps for key, value in more.items()}})
    assert steps and not found(again, code) and again["faults"]["planned"] == []


def test_no_lower_is_advised_only_where_it_leaves_a_count_that_runs(check, found, scene):
    path = scene(capacities={CONTACTS: 2**21}, num_envs=16384)
    needed = check(path, gpu="24GiB")["memory"]["planned"]["total_device"]
    (finding,) = found(check(path, gpu=int(needed / 0.96)), "lowered-to-fit")
    kept = check(path, gpu=int(needed / 0.96), lower=False)
    assert kept["verdict"] == "capped" and f"To run {kept['num_envs']['planned']:,} envs instead" in finding["help"]

    path = scene(capacities={CONTACTS: 2**21})
    needed = check(path, gpu="24GiB")["memory"]["planned"]["total_device"]
    assert check(path, gpu=needed, lower=False)["verdict"] == "does_not_fit"
    assert "--no-lower" not in found(check(path, gpu=needed), "lowered-to-fit")[0]["help"]


@pytest.mark.parametrize(("typed", "options"), [([], {"lower": False}), ([f"capacities.{PATCHES}={2**24}"], {})])
def test_the_smaller_buffers_that_are_named_spare_the_cap(check, found, scene, typed, options):
    path, options = scene(capacities={PATCHES: 2**24}, num_envs=32768), {"gpu": "4GiB", **options}
    capped = check(path, *typed, **options)
    said = re.search(r"smaller buffers, 32,768 envs would fit.*`(.*)`", found(capped, "does-not-fit")[0]["help"])
    assert capped["verdict"] == "capped" and check(path, *shlex.split(said[1]), **options)["verdict"] == "ok"


def test_the_most_envs_as_planned_run_with_the_pasted_overrides(check, scene):
    path = scene(capacities={CONTACTS: 1000})
    pasted = check(path)["overrides"]
    most = check(path, *pasted, gpu="24GiB")["num_envs"]["max_planned"]
    faults = [check(path, *pasted, gpu="24GiB", num_envs=count)["faults"]["planned"] for count in (most, most + 1)]
    assert faults == [[], ["contacts"]]


def test_each_assumed_size_is_replaced_by_the_option_that_is_named(check, scene):
    helps = " ".join(one["help"] for one in check(scene())["assumptions"])
    for part in ("host", "learner"):
        data = check(scene(), **{f"{part}_memory": "1GiB"})
        assert f"`{part}_memory`" in helps and data["memory"]["planned"][part] == 2**30
        assert not any(f"`{part}_memory`" in one["help"] for one in data["assumptions"])


def robot(geometry, fixed_links=0):
    more = '<link name="l{0}"/><joint name="j{0}" type="fixed"><parent link="base"/><child link="l{0}"/></joint>'
    arm = '<link name="arm"/><joint name="j" type="continuous"><parent link="base"/><child link="arm"/></joint>'
    links = "".join(map(more.format, range(fixed_links)))
    base = f'<link name="base"><collision><geometry>{geometry}</geometry></collision></link>'
    return f'<robot name="r">{base}{arm}{links}</robot>'


def mesh(scale, file="cube.obj"):
    return f'<mesh filename="{file}" scale="{scale}"/>'


BOX = '<box size="0.1 0.1 0.1"/>'
CROWDED = {"isolation": "groups", "spawn_points": 4}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "says", "before", "after"),
    [
        ("unit-mistake", "by 0.001", {"urdf": robot(mesh("100 100 100"))}, {"urdf": robot(mesh("0.1 0.1 0.1"))}),
        ("oblong-hull", "Use a box", {"urdf": robot(mesh("2 2 0.002"))}, {"urdf": robot('<box size="2 2 0.002"/>')}),
        ("oblong-hull", "thicken", {"urdf": robot(mesh("2 2 0.002"))}, {"urdf": robot(mesh("2 2 0.1"))}),
        ("too-many-links", "Merge", {"urdf": robot(BOX, 70)}, {"importer": {"merge_fixed_joints": True}}),
        (
            "spawned-together",
            "own position",
            {"grid": {"count": [3], "pitch": 0.001}},
            {"grid": {"count": [3], "pitch": 1}},
        ),
        ("quadratic-overlap", "env IDs on", {"layout": CROWDED}, {"layout": {**CROWDED, "isolation": "env_ids"}}),
        ("quadratic-overlap", "more spawn points", {"layout": CROWDED}, {"layout": {**CROWDED, "spawn_points": 1024}}),
        (
            "missing-collider",
            "asset root",
            {"urdf": robot(mesh("0.1 0.1 0.1", "/old/parts/far.obj"))},
            {"root": "kept"},
        ),
    ],
)
def test_a_finding_on_the_scene_goes_away(check, found, scene, tmp_path, code, says, before, after):
    def findings(urdf=None, layout=None, root=None, **actor):
        (tmp_path / "robot.urdf").write_text(urdf or robot(BOX))
        actors = {
            "ground": {"shape": "plane"},
            "robot": {"file": str(tmp_path / "robot.urdf"), "position": [0, 0, 0.1], **actor},
        }
        options = {"asset_root": str(tmp_path / root)} if root else {}
        return found(check(scene(actors=actors, layout=layout or {}, num_envs=1024), **options), code)

    (tmp_path / "kept/parts").mkdir(parents=True)
    for name in ("cube.obj", "kept/parts/far.obj"):
        trimesh.creation.box().export(tmp_path / name)
    assert says in findings(**before)[0]["help"]
    assert findings(**{**before, **after}) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "typed", "says", "follow"),
    [
        ("ignored-key", f"+task.sim.physx.{CONTACTS}s=1048576", r"Set `(\S+)` instead", "{}=1048576"),
        ("rejected-value", f"task.sim.physx.{CONTACTS}=2**20", r"Write it as (\d+)", f"task.sim.physx.{CONTACTS}={{}}"),
    ],
)
def test_a_finding_on_a_key_goes_away(check, found, real_oige, code, typed, says, follow):
    (finding,) = found(check(real_oige, "task=Cartpole", typed), code)
    again = check(real_oige, "task=Cartpole", follow.format(re.search(says, finding["help"])[1]))
    assert not found(again, code) and again["buffers"]["contacts"]["current"] == 2**20
