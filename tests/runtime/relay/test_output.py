"""The command's input, output and status pass as if nothing stood between."""

import os
import random
import shlex
import signal
import subprocess
import sys
import time

import pytest
from guarded import ENV, OVERFLOW, alive, command, finish, run, soon, start

from simadvisor.cli import main

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def test_any_bytes_pass_unchanged_and_apart(tmp_path):
    rng = random.Random(0)
    out, err = (rng.getrandbits(8 * size).to_bytes(size, "big") for size in (3_000_000, 100_000))
    (tmp_path / "out").write_bytes(out)
    (tmp_path / "err").write_bytes(err)
    with (tmp_path / "out").open("rb") as given:
        assert run(["sh", "-c", "cat; cat err >&2; exit 7"], stdin=given, cwd=tmp_path) == (7, out, err)


def test_streams_that_go_to_one_place_keep_their_order():
    status, out, _ = run("for n in range(3000): os.write(1 + n % 2, b'%d\\n' % n)", stderr=subprocess.STDOUT)
    assert (status, out.split()) == (0, [b"%d" % n for n in range(3000)])


def test_output_comes_at_once_with_no_flush_or_line_end():
    process = start("print('name? ', end=''); print(os.read(0, 9))", stdin=subprocess.PIPE)
    assert process.stdout.read(99) == b"name? "
    process.stdin.write(b"me")
    assert finish(process) == (0, b"b'me'\n", b"")


@pytest.mark.parametrize("dashes", [["--"], []])
def test_the_commands_arguments_are_its_own(cli, dashes):
    words = ["--guard", "stop", "--", "-h", "a b", "", "$HOME"]
    assert cli("run", *dashes, "printf", "%s|", *words).stdout == "".join(f"{word}|" for word in words)


def test_other_descriptors_reach_the_command():
    source, sink = os.pipe()
    run(f"os.write({sink}, b'here')", pass_fds=[sink])
    os.close(sink)
    with open(source, "rb") as pipe:
        assert pipe.read() == b"here"


@pytest.mark.parametrize(
    ("name", "status", "message"),
    [("no-such-command", 127, b"there is no such command"), ("./train.py", 126, b"Try `python ./train.py`")],
)
def test_a_command_that_cannot_start_gets_one_line(tmp_path, name, status, message):
    (tmp_path / "train.py").write_text("")
    found, out, err = run([name], cwd=tmp_path)
    assert (found, out, err.count(b"\n")) == (status, b"", 1)
    assert message in err


@pytest.mark.parametrize("arguments", [[], ["--"], ["--guard", "stop"], ["--guard", "halt", "--", "true"]])
def test_bad_usage_is_refused(capsys, arguments):
    assert main(["run", *arguments]) == 2
    assert "simadvisor: error:" in capsys.readouterr().err


def test_a_reader_that_leaves_gives_the_command_a_broken_pipe():
    process = start(["yes"])
    process.stdout.read(10)
    process.stdout.close()
    assert (process.wait(30), process.stderr.read()) == (-signal.SIGPIPE, b"")


@pytest.mark.slow
def test_closed_and_full_outputs_do_not_end_the_run():
    line = shlex.join(command("print('a'); time.sleep(0.1); print('b'); sys.exit(5)"))
    assert subprocess.run(f"{line} <&- >&- 2>&-", shell=True, env=ENV).returncode == 5
    done = subprocess.run(f"{line} >/dev/full", shell=True, env=ENV, capture_output=True)
    assert (done.returncode, done.stderr.count(b"cannot be written")) == (5, 1)


@pytest.mark.slow
def test_a_slow_reader_gets_everything_even_from_a_non_blocking_pipe():
    source, sink = os.pipe()
    os.set_blocking(sink, False)
    process = start("os.write(1, b'x' * 900_000)", stdout=sink)
    os.close(sink)
    time.sleep(3.5)  # Longer than processes that are left behind are waited for.
    with open(source, "rb") as pipe:
        assert len(pipe.read()) == 900_000
    assert finish(process)[0] == 0


@pytest.mark.slow
def test_a_reader_that_has_stalled_does_not_hold_up_a_stop(tmp_path):
    code = "open('pid', 'w').write(str(os.getpid())); os.write(1, OVERFLOW.encode() + b'\\n' * 10**7)"
    process = start(code, "stop", stderr=subprocess.STDOUT, cwd=tmp_path)
    assert soon(lambda: (tmp_path / "pid").exists() and (tmp_path / "pid").read_text())
    assert soon(lambda: not alive((tmp_path / "pid").read_text()))
    status, out, _ = finish(process)
    assert (status, out.count(OVERFLOW.encode()), out.count(b"overflowed")) == (3, 1, 1)


@pytest.mark.slow
@pytest.mark.parametrize("to_file", [True, False])
def test_a_process_left_behind_is_neither_waited_for_nor_harmed(tmp_path, to_file):
    script = "(while [ -e hold ]; do echo tick; sleep 0.05; done; echo late; touch done) & echo first; exit 4"
    (tmp_path / "hold").touch()
    try:
        with (tmp_path / "log").open("wb") as log:
            status, out, _ = run(["sh", "-c", script], cwd=tmp_path, stdout=log if to_file else subprocess.PIPE)
    finally:
        (tmp_path / "hold").unlink()
    assert status == 4
    assert soon((tmp_path / "done").exists)
    assert soon(lambda: (tmp_path / "log").read_bytes().endswith(b"late\n")) if to_file else b"first\n" in out


@pytest.mark.slow
def test_memory_does_not_grow_with_the_output():
    code = """
        for _ in range({}): os.write(1, os.urandom(500_000).replace(b'\\n', b''))
        sys.stderr.write([line for line in open(f'/proc/{{os.getppid()}}/status') if 'VmHWM' in line][0].split()[1])
    """
    small, large = (int(run(code.format(count), stdout=subprocess.DEVNULL)[2]) for count in (10, 100))
    assert large - small < 15_000  # kB
