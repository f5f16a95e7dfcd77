"""Signals reach the command once, and `stop` ends all that it started."""

import os
import signal
import subprocess
import sys

import psutil
import pytest
from guarded import ENV, OVERFLOW, PRELUDE, alive, command, finish, run, soon, start

from simadvisor.runtime.relay.signals import group_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

SHORT_GRACE = "from simadvisor.runtime.relay import signals\nsignals.GRACE = 0.5"
REPORTER = """
    for name in ('INT', 'TERM', 'HUP', 'USR1', 'USR2'):
        signal.signal(signal.Signals['SIG' + name], lambda number, _: os.write(1, b'%d\\n' % number))
    os.write(1, b'%d\\n' % os.getpid())
"""
SIGNALS = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1, signal.SIGUSR2]


def to_each_process(leader, number):
    """As Slurm does to a job step."""
    for pid in [pid for pid in psutil.pids() if group_of(pid) == leader]:
        os.kill(pid, number)


@pytest.mark.slow
@pytest.mark.parametrize("send", [os.kill, os.killpg, to_each_process])
def test_each_signal_arrives_once_however_it_was_sent(send):
    process = start(REPORTER + "    os.read(0, 1); time.sleep(0.3); sys.exit(9)", stdin=subprocess.PIPE)
    process.stdout.readline()
    for number in SIGNALS:
        send(process.pid, number)
        assert int(process.stdout.readline()) == number
    assert finish(process) == (9, b"", b"")


def test_a_command_that_dies_of_a_signal_takes_us_and_its_children_with_it():
    process = start(["sh", "-c", "sleep 600 & echo $!; wait"])
    grandchild = process.stdout.readline()
    process.terminate()
    assert finish(process) == (-signal.SIGTERM, b"", b"")
    assert soon(lambda: not alive(grandchild))


@pytest.mark.slow
def test_the_command_does_not_run_on_unseen_once_we_are_killed():
    process = start("time.sleep(0.3); print(os.getpid()); time.sleep(600)")
    child = process.stdout.readline()
    process.kill()
    finish(process)
    assert soon(lambda: not alive(child))


def test_nohup_still_holds():
    code = "print(signal.getsignal(signal.SIGHUP) == signal.SIG_IGN)"
    assert run(code, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)) == (0, b"True\n", b"")


@pytest.mark.slow
def test_a_fault_in_passing_signals_on_leaves_the_command_running():
    setup = "from simadvisor.runtime.relay.signals import Inbox\nInbox.take = lambda _: 1 / 0"
    status, out, err = run("time.sleep(0.3); print('done')", setup=setup)
    assert (status, out, err.count(b"\n")) == (0, b"done\n", 1)


def test_stop_lets_the_command_clean_up_and_exits_with_3():
    code = """
        try:
            print(OVERFLOW); time.sleep(600)
        except KeyboardInterrupt:
            time.sleep(0.2); print('closed')
    """
    status, out, err = run(code, "stop")
    assert (status, out) == (3, f"{OVERFLOW}\nclosed\n".encode())
    assert b"Stopping the command" in err


def test_stop_exits_with_3_and_a_diagnosis_where_the_command_dies_first():
    status, _, err = run(f"os.write(2, {OVERFLOW[:-20].encode()!r}); os._exit(1)", "stop")
    assert status == 3
    assert b"Cause: patch_buffer" in err


@pytest.mark.slow
def test_stop_goes_from_int_to_term_to_kill():
    status, out, _ = run(REPORTER + "    print(OVERFLOW, file=sys.stderr); time.sleep(600)", "stop", SHORT_GRACE)
    pid, *numbers = map(int, out.split())
    assert (status, numbers, alive(pid)) == (3, [signal.SIGINT, signal.SIGTERM], False)


@pytest.mark.slow
def test_stop_reaches_other_sessions_and_orphans_but_no_stranger(tmp_path):
    script = f"setsid sleep 600 & echo $!; (setsid sleep 600 & echo $!); echo $$; echo '{OVERFLOW}' >&2; wait"
    # The shell becomes simadvisor, which so inherits a child that is not the command's.
    outer = ["sh", "-c", 'sleep 600 >/dev/null 2>&1 & echo $!; exec "$@"', "sh"]
    arguments = [*outer, *command(["sh", "-c", script], "stop", SHORT_GRACE)]
    done = subprocess.run(arguments, env=ENV, capture_output=True, timeout=60, start_new_session=True)
    stranger, *pids = map(int, done.stdout.split())
    survivors = [pid for pid in (stranger, *pids) if alive(pid)]
    for pid in survivors:
        os.kill(pid, signal.SIGKILL)
    assert (done.returncode, len(pids), survivors) == (3, 3, [stranger])


WORKER = """
import torch, torch.distributed as dist
dist.init_process_group('gloo')
open(f'pid{dist.get_rank()}', 'w').write(str(os.getpid()))
for step in range(int(sys.argv[1])):
    dist.all_reduce(torch.ones(1))
    if dist.get_rank() == 1:
        print(OVERFLOW if step == 3 else f'iteration {step}')
    time.sleep(0.05)
dist.destroy_process_group()
"""


@pytest.mark.slow
@pytest.mark.parametrize("inside", [False, True], ids=["around torchrun", "once for each rank"])
def test_stop_ends_every_rank_of_a_real_torchrun(tmp_path, lab_python, inside):
    (tmp_path / "worker.py").write_text(PRELUDE + WORKER)
    # `--standalone` meets at localhost, on a free port.
    torchrun = [
        lab_python,
        "-m",
        "torch.distributed.run",
        "--standalone",
        "--local-addr=127.0.0.1",
        "--nproc-per-node=2",
    ]
    arguments = command([*torchrun, "worker.py", "10000"], "stop")
    if inside:
        arguments = [*torchrun, "--no-python", *command([lab_python, "worker.py", "10000"], "stop")]
    env = {**ENV, "GLOO_SOCKET_IFNAME": "lo"}
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    status, _, err = finish(subprocess.Popen(arguments, cwd=tmp_path, env=env, start_new_session=True, **pipes), 300)
    assert err.count(b"patch buffer overflowed") == 1
    assert b"`iteration 2`" in err
    assert (status == 1 and b"simadvisor (rank 1)" in err) if inside else status == 3
    assert [alive((tmp_path / f"pid{rank}").read_text()) for rank in (0, 1)] == [False, False]
