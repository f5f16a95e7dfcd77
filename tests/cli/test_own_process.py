import gc
import os
import subprocess
import sys

import pytest

from simadvisor.cli import main

THREADS = "OPENBLAS_NUM_THREADS"
SHOW = f"import os; print('threads', os.environ.get('{THREADS}'))"


def last_line(monkeypatch, *words, given=None):
    monkeypatch.setenv(THREADS, given) if given else monkeypatch.delenv(THREADS, raising=False)
    done = subprocess.run([sys.executable, *words], capture_output=True, text=True, timeout=300, check=True)
    return done.stdout.splitlines()[-1]


@pytest.mark.parametrize(("given", "used"), [(None, "1"), ("4", "4")])
def test_the_command_uses_one_thread_unless_told_otherwise(monkeypatch, given, used):
    script = f"import sys; from simadvisor.cli import main; assert 'numpy' not in sys.modules; main(); {SHOW}"
    assert last_line(monkeypatch, "-c", script, "--version", given=given) == f"threads {used}"


def test_a_watched_command_keeps_its_threads(monkeypatch):
    assert last_line(monkeypatch, "-m", "simadvisor", "run", "--", sys.executable, "-c", SHOW) == "threads None"


def test_a_program_that_calls_the_command_keeps_its_settings(monkeypatch):
    monkeypatch.delenv(THREADS, raising=False)
    before = gc.get_threshold()
    assert main(["--version"]) == 0
    assert (os.environ.get(THREADS), gc.get_threshold()) == (None, before)
