"""How `measure` chooses and judges its runs. A formula stands in for the GPU."""

import json

import pytest

from simadvisor.cli import main
from simadvisor.engines import physx
from simadvisor.engines.physx.runner.run import EngineFailed, Measurement, Runner

CONTACTS = "gpu_max_rigid_contact_count"


@pytest.fixture
def command(monkeypatch, capsys, tmp_path, scene_file):
    """Runs a command on 100,000 boxes, each of which makes `contacts` contacts. Returns the status and the report."""
    monkeypatch.chdir(tmp_path)
    target = scene_file({"box": {"shape": "box", "size": 0.1}}, num_envs=100_000, capacities={CONTACTS: 200_000})

    def run(*args, name="measure", form="json", contacts=4, crashes=False, release="0.4.13", **faults):
        def answer(self, stage, trial, progress):
            if crashes and contacts * trial.num_envs > trial.capacities[CONTACTS]:
                asked = f"please increase its size to at least {contacts * trial.num_envs} in the scene desc!"
                raise EngineFailed(
                    "The engine failed.", f"PhysX error: Contact buffer overflow detected, {asked}\n", release
                )
            peak = {**dict.fromkeys(physx.BUFFERS, 0), "contacts": contacts * trial.num_envs}
            state = {"joint_travel": None, "fell_through": 0, "blew_up": 0, "shapes": {"box": trial.num_envs + 1}}
            return Measurement(release, peak, peak, {"dynamic": 1}, **{**state, **faults}, device_bytes=2**30)

        monkeypatch.setattr(Runner, "run", answer)
        status = main([name, str(target), "--gpu", "80GiB", "--format", form, *args])
        out = capsys.readouterr().out
        return status, json.loads(out) if form == "json" else " ".join(out.split())

    return run


def test_by_default_small_runs_are_scaled_up(command):
    status, data = command()
    assert [run["num_envs"] for run in data["runs"]] == [256, 1024]
    assert (status, data["verdict"], data["extrapolated"], data["warnings"]) == (0, "clean", True, [])
    checked = command(name="check")[1]["buffers"]["contacts"]
    row = data["buffers"]["contacts"]
    assert (row["measured"], row["expected"], row["capacity"]) == (400_000, checked["expected"], checked["planned"])


@pytest.mark.slow
def test_the_estimate_is_for_the_engine_that_ran_and_the_plan_for_the_tasks(command):
    data = command("--physx-version", "5.3", release="0.6.4.72118723")[1]
    own, ran = (command("--physx-version", one, name="check")[1]["buffers"]["contacts"] for one in ("5.3", "5.11"))
    row = data["buffers"]["contacts"]
    assert row["recommended"] == ran["recommended"] != own["recommended"]
    assert row["capacity"] == own["planned"]
    assert data["engine"] == "ovphysx 0.6.4.72118723" and "PhysX 5.11.0, which ran" in data["notes"][0]


def test_a_probe_that_overflows_is_run_again_with_more_room(command):
    status, data = command(contacts=3000)
    assert [run["overflowed"] for run in data["runs"]] == [[], []]
    assert (status, data["buffers"]["contacts"]["measured"]) == (1, 300_000_000)
    assert "The estimate is too small for: contacts" in data["warnings"][0]


def test_verify_runs_the_plan_and_as_configured_the_config(command):
    status, data = command("--verify")
    assert (status, data["runs"][0]["num_envs"], data["extrapolated"]) == (0, 100_000, False)
    assert data["runs"][0]["capacities"][CONTACTS] > 400_000
    status, data = command("--as-configured")
    assert (status, data["runs"][0]["capacities"][CONTACTS], data["runs"][0]["overflowed"]) == (
        1,
        200_000,
        ["contacts"],
    )


def test_verify_fails_on_an_overflow_that_only_the_log_shows(command):
    status, data = command("--verify", log="PhysX error: Patch buffer overflow detected, please increase its size\n")
    assert (status, data["runs"][0]["overflowed"]) == (1, ["patches"])


def test_a_crash_after_an_overflow_is_a_result(command):
    status, text = command("--as-configured", form="text", crashes=True)
    assert status == 1
    assert "as configured: contacts." in text and "contacts 400,000" in text and "The engine failed." in text
    assert command(contacts=3000, crashes=True)[1]["buffers"]["contacts"]["measured"] == 300_000_000


def test_the_text_sets_the_measurement_beside_the_estimate(command):
    status, text = command("--verify", form="text", contacts=100)
    assert status == 1
    assert "overflowed at 100,000 envs, as planned: contacts." in text
    assert "measured expected recommended capacity contacts 10,000,000" in text
    assert "100,000 envs 1.0 GiB" in text


def test_saved_peaks_raise_the_next_plan(command):
    assert command("--save", contacts=100)[0] == 1
    assert command(name="check")[1]["buffers"]["contacts"]["expected"] >= 10_000_000
    assert command("--verify", contacts=100)[0] == 0


@pytest.mark.parametrize(("args", "faults"), [(["--as-configured"], {}), ([], {"blew_up": 50})])
def test_distorted_peaks_are_not_saved(command, tmp_path, args, faults):
    assert "Nothing was saved" in command(*args, "--save", **faults)[1]["notes"][-1]
    assert not list(tmp_path.glob("*calibration*"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("faults", "warning"),
    [
        ({"fell_through": 50}, "50 robots or objects fell"),
        ({"joint_travel": 0.0}, "hardly moved"),
        ({"shapes": {}}, "left out"),
    ],
)
def test_a_run_that_is_not_the_task_is_flagged(command, faults, warning):
    assert warning in command(**faults)[1]["warnings"][0]
