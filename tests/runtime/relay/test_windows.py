"""The Windows path, run here with the modules that Windows lacks out of reach."""

import os
import signal
import subprocess
import sys

import pytest
from guarded import OVERFLOW, alive, finish, run, soon, start

from simadvisor.runtime.relay.child import ending_of

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="stands in for Windows")

AS_WINDOWS = """
import psutil, select, subprocess, sys
sys.modules.update(dict.fromkeys(["fcntl", "termios", "resource", "simadvisor.runtime.relay.posix"]))
del select.select
from simadvisor.runtime import relay
relay._child = relay.Child
relay.Child.linger = 0.5
"""


def test_output_and_status_pass_and_an_overflow_is_said():
    status, out, err = run("print(OVERFLOW); sys.stderr.write('apart\\n'); sys.exit(4)", setup=AS_WINDOWS)
    assert (status, out) == (4, f"{OVERFLOW}\n".encode())
    assert b"apart\n" in err
    assert b"Cause: patch_buffer" in err


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_stop_ends_the_tree():
    status, out, _ = run(["sh", "-c", f"sleep 600 & echo $! $$; echo '{OVERFLOW}' >&2; wait"], "stop", AS_WINDOWS)
    assert (status, len(out.split())) == (3, 2)
    assert soon(lambda: not any(map(alive, out.split())))


def test_ctrl_c_is_left_to_the_command():
    code = "signal.signal(signal.SIGINT, lambda *_: (print('saved'), sys.exit(6))); print('ready'); time.sleep(600)"
    process = start(code, setup=AS_WINDOWS)
    process.stdout.readline()
    os.killpg(process.pid, signal.SIGINT)
    assert finish(process) == (6, b"saved\n", b"")


@pytest.mark.slow
def test_a_process_left_behind_is_not_waited_for():
    process = start(["sh", "-c", "exec 3<&0; cat <&3 & echo done"], setup=AS_WINDOWS, stdin=subprocess.PIPE)
    assert process.wait(30) == 0
    assert finish(process)[1] == b"done\n"


def test_a_missing_command():
    assert run(["no-such-command"], setup=AS_WINDOWS)[0] == 127


def test_an_access_violation_is_a_crash_and_ctrl_c_is_none():
    violation, ctrl_c = (ending_of(status, interrupted=False, stopped=False) for status in (0xC0000005, 0xC000013A))
    assert (violation.status % 2**32, violation.crash, violation.failed) == (0xC0000005, "Exception 0xC0000005", True)
    assert -(2**31) <= violation.status < 0
    assert (ctrl_c.crash, ctrl_c.failed) == (None, False)
