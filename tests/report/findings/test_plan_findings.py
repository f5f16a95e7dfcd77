import re
import typing
from dataclasses import replace

import pytest

from simadvisor.errors import AdvisorError
from simadvisor.report import findings
from simadvisor.report.findings import env_count
from simadvisor.support import gpus
from simadvisor.support.notes import Note, NoteCode
from simadvisor.support.units import GIB

CONTACTS = "gpu_max_rigid_contact_count"
LEARNER = {"name": "rl_games", "horizon": 16, "minibatch_size": 8192}


def levels(data):
    return [(one["code"], one["level"]) for one in data["findings"]]


def test_a_healthy_scene_has_no_findings(check, scene):
    data = check(scene(), gpu="24GiB")
    assert (data["verdict"], data["findings"], data["overrides"]) == ("ok", [], [])


def test_overflow_is_an_error_whose_help_cures_it(check, scene):
    data = check(scene(capacities={CONTACTS: 1000}))
    assert levels(data) == [("buffer-overflow", "error")]
    key, value = re.fullmatch(r"Set `(.*)` to (\d+)\.", data["findings"][0]["help"]).groups()
    assert check(scene(capacities={CONTACTS: 1000}), f"{key}={value}")["findings"] == []


def test_a_capacity_at_the_expected_peak_is_only_tight(check, scene):
    expected = check(scene())["buffers"]["contacts"]["expected"]
    assert levels(check(scene(capacities={CONTACTS: expected}))) == [("buffer-tight", "warning")]
    assert levels(check(scene(capacities={CONTACTS: expected - 1}))) == [("buffer-overflow", "error")]


@pytest.mark.parametrize("lower", [True, False])
def test_waste_is_given_in_bytes(check, scene, lower):
    data = check(scene(capacities={"gpu_max_rigid_patch_count": 2**25}), lower=lower)
    assert levels(data) == [("buffer-waste", "warning")]
    assert "3.6 GiB of VRAM and 5.6 GiB of pinned RAM" in data["findings"][0]["message"]  # 116 and 180 bytes a patch.
    assert data["findings"][0]["help"].startswith("Set") == lower


def test_a_typed_value_that_overflows_is_said_to_be_kept(check, scene):
    data = check(scene(), f"capacities.{CONTACTS}=1000")
    assert levels(data) == [("buffer-overflow", "error"), ("typed-value-overflows", "warning")]
    assert data["faults"]["planned"] == ["contacts"]


def test_a_buffer_with_no_key_names_the_usd_attribute(check, found, tmp_path):
    path = tmp_path / "app.yaml"
    path.write_text(f"num_envs: 65536\nsim: {{{CONTACTS}: 524288}}\n")
    data = check(path)
    assert data["buffers"]["total_aggregate_pairs"]["key"] is None
    assert any("physxScene:gpuTotalAggregatePairsCapacity" in one["help"] for one in found(data, "no-key-for-buffer"))
    assert not any(one["where"] == CONTACTS for one in found(data, "no-key-for-buffer"))


@pytest.mark.parametrize("value", [2**28, 2**28 + 2**20])
def test_a_wrapping_capacity_gives_one_finding(check, scene, value):
    assert levels(check(scene(capacities={CONTACTS: value}))) == [("capacity-wraps", "error")]


def test_a_run_that_is_too_large_is_told_the_count_that_fits(check, found, scene):
    data = check(scene(learner=LEARNER), num_envs=2**17, gpu="3GiB")
    (finding,) = found(data, "does-not-fit")
    assert finding["level"] == "error" and f"Run {data['num_envs']['planned']:,} envs" in finding["help"]
    (uncapped,) = found(check(scene(learner=LEARNER), num_envs=2**17, gpu="3GiB", cap=False), "does-not-fit")
    assert f"at most {data['num_envs']['planned']:,} envs" in uncapped["help"]


def test_where_no_valid_count_fits_the_named_minibatch_does(check, found, scene):
    path = scene(num_envs=2**18, learner={**LEARNER, "minibatch_size": 2**22})
    (finding,) = found(check(path, gpu="3GiB"), "does-not-fit")
    count, override = re.search(r"Run ([\d,]+) with `(.*)`", finding["help"]).groups()
    again = check(path, override, num_envs=count.replace(",", ""), gpu="3GiB")
    assert again["verdict"] in ("ok", "adjusted") and not found(again, "invalid-env-count")


def test_a_gpu_too_small_for_one_env_is_said_to_be(check, found, scene):
    assert found(check(scene(), gpu="1GiB"), "does-not-fit")[0]["help"].startswith("Not even one env fits")


def test_lowering_to_fit_is_reported(check, found, scene):
    path = scene(capacities={CONTACTS: 2**21})
    roomy = check(path, gpu="24GiB")
    squeezed = check(path, gpu=roomy["memory"]["planned"]["total_device"])
    assert not found(roomy, "lowered-to-fit") and CONTACTS in found(squeezed, "lowered-to-fit")[0]["message"]


def test_a_rejected_count_names_counts_and_a_minibatch_that_work(run, as_json, check, scene):
    path = scene(learner=LEARNER)
    result = run(path, num_envs=1030)
    (finding,) = as_json(result)["findings"]
    assert (finding["code"], finding["level"], result.fails) == ("invalid-env-count", "warning", False)
    assert finding["help"].startswith("Run 1,024 or 1,536 envs")
    assert check(path, re.search("`(.*)`", finding["help"])[1], num_envs=1030)["findings"] == []


@pytest.mark.parametrize("total, used, busy", [(24, 0.5, False), (24, 7, True), (2, 0.45, True)])
def test_a_busy_gpu_is_a_warning_and_leaves_the_plan_alone(check, found, scene, monkeypatch, total, used, busy):
    monkeypatch.setattr(gpus, "detect", lambda *_, **__: gpus.Gpu("card", total * GIB, int(used * GIB)))
    data = check(scene())
    assert bool(found(data, "gpu-busy")) == busy
    assert data["num_envs"] == check(scene(), gpu=f"{total}GiB")["num_envs"]


def test_pinned_ram_is_judged_against_the_host(check, found, scene, monkeypatch):
    path = scene(capacities={"gpu_max_rigid_patch_count": 2**25})
    assert not found(check(path), "pinned-memory")
    monkeypatch.setattr(env_count, "host_ram", lambda: 4 * GIB)
    assert found(check(path), "pinned-memory")[0]["help"].startswith("Use the plan")


@pytest.mark.slow
def test_only_shared_space_without_env_ids_is_quadratic(check, found, scene):
    crowded = {"num_envs": 4096, "spawn_points": 4}
    assert "4 spawn points" in found(check(scene(), isolation="groups", **crowded), "quadratic-overlap")[0]["message"]
    assert not found(check(scene(), isolation="env_ids", **crowded), "quadratic-overlap")
    assert not found(check(scene(), isolation="groups", spacing=0.3, num_envs=4096), "quadratic-overlap")


def test_a_need_beyond_32_bits_is_reported(check, found, scene):
    data = check(scene(), isolation="groups", spawn_points=1, num_envs=2**17)
    assert "gpu_found_lost_pairs_capacity" in found(data, "beyond-engine-limit")[0]["message"]


def test_the_materials_limit_gives_the_count_that_is_under_it(run, as_json, found, scene):
    result = run(scene())
    figures = result.analysis.figures
    figures = replace(figures, inventory=replace(figures.inventory, materials=100))
    planner = replace(result.planner, demand=replace(result.demand, figures=figures))
    result = replace(result, analysis=replace(result.analysis, figures=figures), planner=planner)
    assert "at most 655 envs" in found(as_json(replace(result, plan=planner.plan(656))), "materials-limit")[0]["help"]
    assert not found(as_json(replace(result, plan=planner.plan(655))), "materials-limit")


def test_every_note_is_a_finding_or_an_assumption(run, as_json, scene):
    codes = typing.get_args(NoteCode)
    data = as_json(replace(run(scene()), notes=tuple(Note(code, f"About {code}.") for code in codes)))
    assert [one["code"] for one in data["findings"]] == [code for code in codes if code != "assumed"]
    assert data["assumptions"] == [{"message": "About assumed.", "help": ""}]


def test_a_misspelt_key_is_reported_where_it_is(check, found, tmp_path):
    path = tmp_path / "app.yaml"
    path.write_text(f"num_envs: 64\nsim: {{{CONTACTS}: 524288, gpu_max_rigid_pach_count: 9}}\n")
    (finding,) = found(check(path), "ignored-key")
    assert (finding["file"], finding["where"]) == (str(path), "sim.gpu_max_rigid_pach_count")


def test_silencing_drops_the_finding_and_nothing_else(run, as_json, check, scene):
    path = scene(capacities={CONTACTS: 1000})
    result = run(path, silence="Buffer_Overflow")
    assert as_json(result) == {**check(path), "findings": []} and result.fails


def test_silencing_an_unknown_code_suggests_one(check, scene):
    with pytest.raises(AdvisorError, match="Did you mean `oblong-hull`"):
        check(scene(), silence="oblong-hulls")


@pytest.mark.slow
@pytest.mark.parametrize("gpu", ["1GiB", "2GiB", "8GiB"])
@pytest.mark.parametrize("num_envs", [1, 4096, 2**24])
@pytest.mark.parametrize("contacts", [0, 2**19, 2**28])
def test_there_is_an_error_just_when_the_exit_status_is_1(run, as_json, scene, gpu, num_envs, contacts):
    result = run(scene(capacities={CONTACTS: contacts}), gpu=gpu, num_envs=num_envs)
    assert any(level == "error" for _, level in levels(as_json(result))) == result.fails


def test_the_manual_lists_every_rule(repo):
    parts = re.search(r"An \*\*error(.*)A \*\*warning(.*?)\n## ", (repo / "docs/report.md").read_text(), re.DOTALL)
    for level, text in zip(("error", "warning"), parts.groups()):
        codes = [rule.code for rule in findings.RULES.values() if rule.level == level]
        assert sorted(re.findall(r"`([a-z][a-z-]+)`", text)) == sorted(codes)
