import os
import subprocess
import sys
import venv
from pathlib import Path

import psutil
import pytest

from simadvisor.errors import AdvisorError
from simadvisor.support import child


@pytest.fixture
def call(tmp_path):
    """Calls a function `work(*args)` with this body."""

    def run(body, *args, seconds=120, **options):
        (tmp_path / "job.py").write_text(f"import os, sys, time\ndef work(*args):\n    {body}\n")
        return child.call("job:work", *args, seconds=seconds, env=os.environ, path=[tmp_path], **options)

    return run


def test_objects_go_in_and_come_back_whatever_is_printed(call):
    done = call("print('a'); os.write(2, b'b\\xff'); return args, sys.argv[1:]", Path("x"))
    assert (done.answer, done.status, done.last_line) == (((Path("x"),), []), 0, "b\ufffd")


def test_a_refusal_is_the_answer_and_any_other_error_is_in_the_log(call):
    refused = call("from simadvisor.errors import AdvisorError; raise AdvisorError('no')").answer
    assert (type(refused), str(refused)) == (AdvisorError, "no")
    failed = call("raise ValueError('oh dear')")
    assert (failed.answer, failed.status, failed.last_line) == (None, 1, "ValueError: oh dear")


def test_the_last_answer_outlasts_a_crash(call):
    done = call("yield 1; yield 2; os._exit(7)")
    assert (done.answer, done.status) == (2, 7)


def test_a_child_that_hangs_is_ended(call):
    before, polls = psutil.Process().children(), []
    done = call("time.sleep(600)", seconds=0.3, waiting=lambda: polls.append(True))
    assert done.status is None and polls and psutil.Process().children() == before


def test_the_working_folder_cannot_stand_in_for_a_library(call, tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    (tmp_path / "here" / "pickle.py").write_text("raise SystemExit(3)")
    monkeypatch.chdir(tmp_path / "here")
    assert call("return 1").answer == 1


def test_a_python_with_nothing_installed_is_lent_our_code_and_answers_in_json(call, tmp_path, monkeypatch):
    venv.create(tmp_path / "bare", symlinks=sys.platform != "win32")
    monkeypatch.delenv("PYTHONPATH", raising=False)
    python = str(tmp_path / "bare" / ("Scripts" if sys.platform == "win32" else "bin") / "python")
    body = "import simadvisor.frameworks.maniskill.child.main; return args, {1: sys.prefix}"
    assert "ModuleNotFoundError" in call(body, python=python).last_line
    done = call(
        body, (1, 2), python=python, empty_packages=["simadvisor.frameworks", "simadvisor.frameworks.maniskill"]
    )
    assert done.answer == [[[1, 2]], {"1": str(tmp_path / "bare")}]


@pytest.mark.slow
def test_the_engines_child_needs_only_numpy():
    code = "import sys, simadvisor.support.child, simadvisor.engines.physx.runner.child; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    ours = {"hydra", "omegaconf", "yaml", "trimesh", "scipy", "filelock", "psutil", "pynvml", "wrapt"}
    assert "numpy" in loaded and ours.isdisjoint(loaded)
