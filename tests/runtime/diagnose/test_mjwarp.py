"""Logs of MuJoCo Warp and Newton."""

import json
import re

import pytest
from checked_reports import causes

from simadvisor.cli import main
from simadvisor.engines.mjwarp.buffers import BUFFERS
from simadvisor.runtime.diagnose import diagnose_text, render, scan

ROWS = "nefc overflow - please increase njmax to {}"
PAIRS = "broadphase overflow - please increase nconmax {0} {1} or naconmax {0} {2}"
CONTACTS = "Number of Newton contacts (6400) exceeded MJWarp limit (640). Increase nconmax."
SILENCE = "To disable the print warning: m.opt.warn_overflow &= ~mjw.OverflowType.NEFC (or = 0 for all)"
SENSOR = "contact match overflow: please increase Option.contact_sensor_maxmatch to 70"
ENTRIES = "njmax_nnz overflow - please increase njmax_nnz to 900"
TRIANGLES = "Warning: Triangle pair buffer overflowed 900 > 500."
NAN = "ValueError: The rewards returned by the environment contain NaN values."
LAB = "│ Physics       newton_mjwarp │\n[INFO]: Scene manager:  <class InteractiveScene>"
MJLAB = "[INFO] Training with: device=cuda:0, seed=42, rank=0"
PLAYGROUND = "Environment Config:\nnjmax: 40\nPPO Training Parameters:"


@pytest.mark.parametrize(
    ("message", "cause", "figure"),
    [
        (ROWS.format(77), "njmax", 77),
        (f"nefc overflow - please increase njmax beyond 76\n{SILENCE}", "njmax", 77),
        ("ValueError: njmax overflow (njmax must be >= 77)", "njmax", 77),
        (ENTRIES, "njmax_nnz", 900),
        ("ValueError: njmax_nnz 5 is below the 77 Jacobian entries of the loaded constraints", "njmax_nnz", 77),
        ("njmax_nnz=5 is too small: sparse Jacobian storage requires capacity of at least 77; the", "njmax_nnz", 77),
        (PAIRS.format("to", 10, 77), "naconmax", 77),
        (PAIRS.format("beyond", 19, 76), "naconmax", 77),
        ("flex contact overflow - please increase naconmax to 77", "naconmax", 77),
        ("SDF pair overflow (9 pair pool exhausted) - please increase naconmax (currently 76)", "naconmax", 77),
        ("ValueError: naconmax overflow (naconmax must be >= 77)", "naconmax", 77),
        (CONTACTS, "naconmax", 6400),
        (CONTACTS.replace("Newton", "eligible Newton"), "naconmax", 6400),
        ("ValueError: nconmax overflow (nconmax must be >= 77)", "nconmax", 77),
        ("CCD overflow - please increase naccdmax to 77", "naccdmax", 77),
        ("IPC candidate overflow - please increase nccdmax beyond 19 or naccdmax beyond 76", "naccdmax", 77),
        ("Warning: Speculative CCD overflow (naccdmax=76). Increase nccdmax or naccdmax.", "naccdmax", 77),
        (SENSOR, "contact_sensor_maxmatch", 70),
        ("nvmax overflow: world 3 needs 77 active DOFs but nvmax = 9 (behavior undefined)", "nvmax", 77),
        ("ValueError: nvmax=9 is too small: the initial state has 77 awake degrees of freedom.", "nvmax", 77),
        ("Warning: Contact buffer overflowed 77 > 9.", "rigid_contact_max", 77),
        ("ValueError: MuJoCo naconmax (77) exceeds contacts.rigid_contact_max (9).", "rigid_contact_max", 77),
        ("ValueError: MuJoCo contact capacity (77) exceeds Contacts capacity (9).", "rigid_contact_max", 77),
        (TRIANGLES, "max_triangle_pairs", 900),
        ("Warning: Contact reduction buffer overflowed; 9 candidates were dropped.", "max_triangle_pairs", None),
        ("Warning: Contact reduction hashtable insert failures 9.", "max_triangle_pairs", None),
        ("Warning: Broad phase pair buffer overflowed 77 > 9.", "newton_buffer", None),
        ("Warning: Per-body rigid contact buffer overflowed 77 > 9.", "newton_buffer", None),
        ("Warning: Kamino per-world contact capacity exceeded.", "newton_buffer", None),
    ],
)
def test_each_overflow_message_gives_its_buffer_and_figure(message, cause, figure):
    found = diagnose_text(f"{message}\n4096 envs stepped\n{message}\n")
    assert (causes(found), found.at_least, found.faults[0].span.count) == ([cause], figure, 2)
    assert (found.table.engine, found.faults[0].buffer_name) == ("MuJoCo Warp", cause if cause in BUFFERS else None)
    assert "physx" not in render.to_text(found).lower()


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("height field collision overflow, number of collisions >= 50 - please adjust", "height_field_hits"),
        ("Warning: EPA horizon = 24 isn't large enough.", "epa_horizon"),
        ("linesearch iterations limit reached - please increase ls_iterations to 5", "solver_iterations"),
        ("tactile sensor collision pair overflow: number of contacting geoms >= 8", "fixed_limit"),
        ("Warning: Contact reduction hashtable fill ratio exceeded 80% (90 / 100).", "contact_reduction"),
        ("ERROR: SDF type not implemented", "sdf_failed"),
    ],
)
def test_what_no_capacity_cures_is_a_warning(read, message, cause):
    (fault,) = read(message, SILENCE).faults
    assert (fault.cause, fault.survivable, fault.buffer) == (cause, True, None)
    assert causes(read(message, ROWS.format(9))) == ["njmax", cause]


@pytest.mark.parametrize(
    "line",
    [
        '    raise ValueError(f"njmax overflow (njmax must be >= {mjd.nefc})")',
        '    wp.printf("nefc overflow - please increase njmax to %u", nefc)',
        "UserWarning: [WARNING] Value for njmax is changed from 4 to 12 following an MjWarp requirement.",
        "UserWarning: NaN/Inf detected in mass or inertia, zeroing out mass and inertia",
        "Warning: Per-body particle contact buffer overflowed 77 > 9; scanning all stored contacts.",
    ],
)
def test_lines_that_only_resemble_faults_are_none(read, line):
    assert read(line).faults == ()


@pytest.mark.parametrize(
    ("host", "message", "step"),
    [
        (LAB, ROWS.format(100), "Set `env.sim.physics.solver_cfg.njmax` to 208,"),
        (LAB, TRIANGLES, "Set `env.sim.physics.collision_cfg.max_triangle_pairs` to 1920,"),
        (LAB, ENTRIES, "Double `env.sim.physics.solver_cfg.njmax` until"),
        (LAB, SENSOR, "Isaac Lab has no key"),
        (LAB, CONTACTS, "Set `env.sim.physics.solver_cfg.nconmax` to 13312 divided by the env count,"),
        (f"{LAB}\n\tNumber of environments: 64", CONTACTS, "solver_cfg.nconmax` to 208 for each env,"),
        (f"{MJLAB}\n| Number of environments | 64 |", CONTACTS, "Set `--env.sim.nconmax` to 208 for each env,"),
        (MJLAB, PAIRS.format("to", 16, 1024), "Set `--env.sim.nconmax` to 32 for each env,"),
        (MJLAB, PAIRS.format("beyond", 16, 1024), "Set `--env.sim.nconmax` to 32 for each env, and double it again"),
        (f"/home/a/isaaclab/venv\n{MJLAB}", SENSOR, "Set `--env.sim.contact-sensor-maxmatch` to 144,"),
        (f"{PLAYGROUND}\nnum_envs: 64", PAIRS.format("to", 16, 1024), "Set `naconmax` under the env's config to 2048,"),
    ],
)
def test_the_step_has_the_hosts_key_in_its_units(read, host, message, step):
    assert step in read(host, message).help[0]


def test_a_capacity_is_not_taken_for_the_need(read):
    found = read("nefc overflow - please increase njmax beyond 300")
    assert "it holds 300, and the log does not say" in found.message
    assert (found.faults[0].trusted, found.faults[0].value) == (301, 640)


def test_a_nan_after_an_overflow_is_its_effect_and_one_before_is_its_cause(read):
    after = read(ROWS.format(336), NAN, ROWS.format(9000))
    assert (causes(after), after.faults[0].trusted) == (["njmax", "nan_blowup"], 336)
    assert "No larger buffer" not in render.to_text(after)

    before = read("Nan, Inf or huge value in QACC at world 3 DOF 0.", ROWS.format(9000))
    assert (causes(before), before.faults[1].value) == (["nan_blowup", "njmax"], None)
    assert "No larger buffer" in before.message and "symptom" in before.faults[1].message

    long_after = read("iteration 1", ROWS.format(336), "iteration 500", NAN)
    assert "No larger buffer" in long_after.faults[1].message


@pytest.mark.parametrize("host", [LAB + "\n[ext: omni.physx-110.0] startup", MJLAB + "\nMjlab-Lift", PLAYGROUND])
@pytest.mark.parametrize(
    "line",
    [
        "RuntimeError: Failed to allocate 4096 bytes on device 'cuda:0'",
        "torch.OutOfMemoryError: CUDA out of memory.",
        "XlaRuntimeError: RESOURCE_EXHAUSTED: Out of memory",
        "Warp CUDA error 700: an illegal memory access was encountered",
        "CUDA error: device-side assert triggered",
        "std::bad_alloc",
        "Segmentation fault",
        "Traceback (most recent call last):",
    ],
)
def test_no_fault_in_such_a_log_is_put_in_physxs_terms(read, host, line):
    found = read(host, line)
    assert found.message != "No fault was found in the log."
    assert not re.search(r"physx|gpu_|{engine}", render.to_text(found), re.IGNORECASE)


def test_an_engines_own_fault_outweighs_a_mention_of_the_other(read):
    found = read("/home/a/mjlab_port/isaaclab.sh", "PhysX error: Patch buffer overflow detected, please increase it")
    assert (found.table.engine, found.framework, found.cause) == ("PhysX", "isaaclab", "patch_buffer")


def test_a_flood_across_blocks_is_counted_once(read):
    lines = [PAIRS.format("to", 1 + n % 50, 64 * (1 + n % 50)) for n in range(scan.BLOCK // 30)]
    fault = read(*lines).faults[0]
    assert (fault.span.count, fault.at_least, fault.envs) == (len(lines), 3200, 64)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def diagnose(log, *arguments):
        (tmp_path / "run.log").write_text(f"{log}\n")
        assert main(["diagnose", "run.log", "--format", "json", *map(str, arguments)]) == 0
        return json.loads(capsys.readouterr().out)

    return diagnose


def test_the_users_env_count_turns_a_total_into_the_value_to_set(run):
    report = run(CONTACTS)
    assert (report["setting"], report["at_least"], report["value"]) == ("nconmax", 6400, None)
    assert (report["engine"], report["is_capacity"], report["is_physx_capacity"]) == ("MuJoCo Warp", True, False)
    assert run(CONTACTS, "--num-envs", 64)["value"] == 208


def test_a_task_on_another_engine_is_neither_planned_nor_saved(run, scene, tmp_path):
    report = run(ROWS.format(100), "--task", scene(), "--save", "peaks.yaml")
    assert (report["value"], report["overrides"]) == (208, [])
    assert "nothing is planned or saved" in report["notes"][-1] and not (tmp_path / "peaks.yaml").exists()


def test_peaks_are_saved_in_the_buffers_units(run, tmp_path):
    sim = {"njmax": 8, "nconmax": 10, "mujoco": {"timestep": 0.005}}
    (tmp_path / "env.yaml").write_text(json.dumps({"scene": {"num_envs": 64}, "sim": sim}))
    log = f"num_envs: 64\n{CONTACTS}\nnefc overflow - please increase njmax beyond 8"
    report = run(log, "--task", "env.yaml", "--save", "peaks.yaml")
    rows = re.findall(r"buffer: (\w+), num_envs: (\d+), value: (\d+)", (tmp_path / "peaks.yaml").read_text())
    assert rows == [("naconmax", "64", "6400"), ("njmax", "64", "9")]
    assert 100 <= report["value"] < 6400
