"""`--fail-on`, on the command line and in Python."""

import json

import pytest

import simadvisor
from simadvisor.cli import main

CONTACTS = "gpu_max_rigid_contact_count"
GROUND = {"shape": "plane"}
EVERY = "--fail-on=tight,guess,profile,no-gpu,buffer-waste,unadvised"


@pytest.fixture
def gate(capsys):
    def run(*words):
        status, printed = main(["check", *map(str, words)]), capsys.readouterr()
        return status, " ".join(printed.out.split()), printed.err

    return run


@pytest.mark.slow
@pytest.mark.parametrize(
    ("what", "keys", "reason"),
    [
        ("tight", {"capacities": {CONTACTS: 20000}}, f"room in `{CONTACTS}`"),
        ("guess", {"actors": {"ground": GROUND, "arm": {"file": "http://host.invalid/a.usd"}}}, "read for `arm`"),
        ("profile", {"actors": {"ground": GROUND, "arm": {"profile": "lab_table"}}}, "the file of `arm`"),
        ("no-gpu", {}, "No GPU was found"),
        ("buffer-waste", {"capacities": {CONTACTS: 2**25}}, "which wastes"),
    ],
)
def test_each_condition_fails_a_run_that_would_pass_and_says_why(gate, scene, what, keys, reason):
    path = scene(**keys)
    assert gate(path)[0] == 0
    status, text, _ = gate(path, "--fail-on", "oblong-hull", "--fail-on", what)
    assert status == 1 and reason in text.partition(f"`fail_on` has `{what}`, so the status is 1.")[2]


def test_a_healthy_task_passes_them_all(gate, scene):
    status, text, _ = gate(scene(), "--gpu", "24GiB", EVERY)
    assert status == 0 and "fail_on" not in text


@pytest.mark.slow
def test_a_mistyped_asset_path_is_caught(gate, oige, repo):
    arm = repo / "assets/samples/arm/arm.urdf"
    task = (oige, "task=OwnArm", "~train", "num_envs=16")
    mistyped = f"+task.env.robot_file={str(arm).replace('samples', 'sampels')}"
    assert gate(*task, mistyped)[0] == 0 and gate(*task, mistyped, "--fail-on", "guess")[0] == 1
    assert gate(*task, f"+task.env.robot_file={arm}", "--fail-on", "guess")[0] == 0


def test_with_json_the_reason_is_in_the_report_and_on_stderr(gate, scene, valid):
    status, out, err = gate(scene(), "--fail-on", "no-gpu", "--format", "json")
    assert (status, [one["what"] for one in valid(json.loads(out))["failed_on"]]) == (1, ["no-gpu"])
    assert "`no-gpu`, so the status is 1" in err


def test_a_silenced_finding_still_counts(gate, scene):
    assert gate(scene({CONTACTS: 2**25}), "--silence", "buffer-waste", "--fail-on", "buffer_waste")[0] == 1


def test_an_unknown_condition_is_bad_usage(gate, scene):
    status, _, err = gate(scene(), "--fail-on", "tigth")
    assert status == 2 and "Did you mean `tight`" in err


def test_the_api_has_it(scene):
    assert [simadvisor.check(scene(), fail_on=what).exit_status for what in ("no-gpu", ["tight"], None)] == [1, 0, 0]


@pytest.mark.slow
def test_nothing_remembered_counts(train_built):
    first = train_built()
    first.overflow(contacts=10**8)
    first.listener.closing()
    remembering, gated = train_built().config_moment, train_built(fail_on=["no-gpu"]).config_moment
    assert remembering["faults"]["current"] and remembering["num_envs"] != gated["num_envs"]
    assert (gated["faults"]["current"], gated["moment"]) == ([], "config")
