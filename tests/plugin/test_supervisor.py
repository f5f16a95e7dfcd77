"""`simadvisor run` and the Python inside its command."""

import os
import sys

import pytest

from simadvisor.plugin import resume

OVERFLOW = "PhysX error: Patch buffer overflow detected, please increase its size to at least 200000 in the scene desc!"
TAKING = "import os, time; from simadvisor.plugin.supervisor import take_over\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "status"),
    [("take_over('grow')", 0), ("take_over('warn')", 3), ("take_over('grow')()", 3), ("", 3)],
    ids=["as strict", "only warns", "handed back", "no guard"],
)
def test_an_overflow_is_left_only_to_a_command_that_guards_itself_as_strictly(cli, code, status):
    done = cli("run", "--", sys.executable, "-c", f"{TAKING}{code}\nprint({OVERFLOW!r}); time.sleep(1)")
    assert (done.returncode, "simadvisor" in done.stderr) == (status, bool(status))


@pytest.mark.slow
@pytest.mark.parametrize("end", ["hand_back()", "os._exit(0)"])
@pytest.mark.parametrize(("later", "status"), [(OVERFLOW, 3), ("healthy", 0)], ids=["overflows", "healthy"])
def test_a_later_job_is_judged_by_its_own_output(cli, end, later, status):
    first = f"{TAKING}hand_back = take_over('grow'); print({OVERFLOW!r}); time.sleep(1); {end}"
    done = cli("run", "--", "sh", "-c", '"$0" -c "$1"; echo "$2"', sys.executable, first, later)
    assert (done.returncode, "simadvisor" in done.stderr) == (status, bool(status))


@pytest.mark.slow
def test_the_crash_of_a_job_that_guarded_itself_is_diagnosed(cli):
    code = f"{TAKING}take_over('grow'); print('torch.OutOfMemoryError: CUDA out of memory.'); time.sleep(1); exit(1)"
    done = cli("run", "--", sys.executable, "-c", code)
    assert done.returncode == 1 and "Its output shows this" in done.stderr


@pytest.mark.slow
def test_another_sitecustomize_still_runs_and_nothing_of_ours_is_imported(cli, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("THEIRS = True")
    code = "import sitecustomize, sys; print(sitecustomize.THEIRS, 'simadvisor' in sys.modules)"
    path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    done = cli("run", "--", sys.executable, "-c", code, env={**os.environ, "PYTHONPATH": path})
    assert (done.stdout, done.stderr) == ("True False\n", "")


@pytest.mark.slow
def test_a_python_without_simadvisor_is_told_of_and_runs_on(cli, tmp_path):
    (tmp_path / "isaaclab" / "sim").mkdir(parents=True)
    code = "import sys; sys.modules['simadvisor'] = None; import isaaclab.sim; print('trained')"
    done = cli("run", "--", sys.executable, "-c", code, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, "trained\n")
    assert f"Install this simadvisor into {sys.executable}" in done.stderr


def test_a_run_is_resumed_under_run_with_its_guard_and_no_override(monkeypatch):
    monkeypatch.setenv("SIMADVISOR_RUN", "stop /nowhere")
    monkeypatch.setenv("SIMADVISOR_SHELL", "posix")
    monkeypatch.setattr(resume, "_as_launched", lambda: ["python", "train.py"])
    setting = "on advisor.guard=stop advisor.cap=false advisor.lower=false ++advisor.capacities.gpu_heap_capacity=8"
    command = resume.command(["env.sim.physx.gpu_heap_capacity=8"], {})
    assert command == f"SIMADVISOR='{setting}' simadvisor run -- python train.py"
