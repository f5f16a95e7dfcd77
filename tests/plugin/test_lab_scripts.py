import os
import sys

import pytest
from hydra_apps import APPS

CONTACTS = "gpu_max_rigid_contact_count"
SMALL_GPU = ("--headless", "+advisor=on", "advisor.gpu=4GiB")


@pytest.mark.slow
@pytest.mark.parametrize(("lab", "flag"), [(2, ["--num_envs", "500000"]), (3, ["--num_env=500000"])])
def test_the_num_envs_flag_is_seen_and_capped(launch, reports, lab, flag):
    (seen,) = launch("lab_train.py", *flag, *SMALL_GPU, LAB=lab).seen
    (report,) = reports()
    assert (report["framework"], report["task"]) == ("isaaclab", "Isaac-Stack-v0")
    assert report["num_envs"]["requested"] == 500000 > seen["num_envs"] == report["num_envs"]["planned"]
    assert seen[CONTACTS] == report["buffers"]["contacts"]["planned"] > 65536


@pytest.mark.slow
def test_a_flag_out_of_reach_is_sized_for_and_the_user_is_told(launch, reports):
    done = launch("lab_train.py", "--num_envs=500000", *SMALL_GPU, LAB="elsewhere")
    assert done.seen[0]["num_envs"] == reports()[0]["num_envs"]["planned"] == 500000
    assert done.seen[0][CONTACTS] >= reports()[0]["buffers"]["contacts"]["recommended"]
    assert "NOT CHANGED. Pass `--num_envs=" in done.stderr


@pytest.mark.slow
def test_one_jobs_cap_does_not_carry_over_to_the_next(launch, reports):
    launch("lab_train.py", "--num_envs=500000", "--multirun", "+advisor=on", "advisor.gpu=4GiB,8GiB", LAB=2)
    assert [report["num_envs"]["requested"] for report in reports()] == [500000, 500000]


@pytest.mark.slow
def test_an_override_that_lab_3_hides_from_hydra_is_kept(launch):
    (seen,) = launch("lab_train.py", f"env.sim.physx.{CONTACTS}=1000", "+advisor=on", LAB=3).seen
    assert seen[CONTACTS] == 1000


@pytest.mark.slow
def test_the_report_gets_past_lab_3s_loading_screen(cwd, monkeypatch):
    pty = pytest.importorskip("pty")
    monkeypatch.chdir(cwd)
    monkeypatch.setenv("LAB", "3")
    shown = []

    def read(terminal):
        shown.append(os.read(terminal, 4096))
        return shown[-1]

    pty.spawn([sys.executable, str(APPS / "lab_train.py"), *SMALL_GPU], read)
    assert b"".join(shown).count(b"simadvisor: saved") == 1
