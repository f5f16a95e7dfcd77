"""`run` typed into an interactive shell, on a real pseudo-terminal."""

import contextlib
import os
import select
import shlex
import shutil
import struct
import subprocess
import sys
import textwrap

import pytest
from guarded import ENV, PRELUDE, alive, soon, state

pyte, termios, fcntl = map(pytest.importorskip, ("pyte", "termios", "fcntl"))
pytestmark = pytest.mark.skipif(sys.platform != "linux" or not shutil.which("dash"), reason="needs Linux and dash")

PYTHON = shlex.quote(sys.executable)


class Terminal:
    """The shell is dash, which unlike bash does not mend the terminal's modes by itself."""

    def __init__(self, folder):
        self.folder, self.raw = folder, b""
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(200, 50)
        self._stream = pyte.ByteStream(self.screen)
        self.resize(50, 200)
        self.shell = subprocess.Popen(
            ["dash", "-i"],
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.slave),
            cwd=folder,
            env={**ENV, "PS1": "$ ", "TERM": "xterm", "ENV": ""},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        self.expect("$ ")

    def resize(self, rows, columns):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def run(self, code, guard="warn", after='; echo "status $?."'):
        (self.folder / "child.py").write_text(PRELUDE + textwrap.dedent(code))
        self.type(f"{PYTHON} -m simadvisor run --guard {guard} -- {PYTHON} -S child.py{after}\n")

    def type(self, keys):
        os.write(self.master, keys.encode())

    def expect(self, text):
        """Returns what comes up to `text`, and goes on from there the next time."""

        def arrived():
            while select.select([self.master], [], [], 0)[0]:
                data = os.read(self.master, 65536)
                self._stream.feed(data)
                self.raw += data
            return text.encode() in self.raw

        assert soon(arrived), self.raw
        before, _, self.raw = self.raw.partition(text.encode())
        return before


@pytest.fixture
def terminal(tmp_path):
    one = Terminal(tmp_path)
    yield one
    for fd in (one.master, one.slave):
        with contextlib.suppress(OSError):
            os.close(fd)  # The hang-up ends whatever is left.
    one.shell.wait(30)


def test_the_command_has_a_terminal_with_colours_progress_bars_and_input(terminal):
    terminal.run("""
        print('<', [os.isatty(fd) for fd in (0, 1, 2)], tuple(os.get_terminal_size(1)), end='>', flush=True)
        os.write(1, b'\\n\\x1b[31mred\\x1b[0m\\n10%\\r99%\\r\\n')
        import getpass
        print('hello', input('name? '), len(getpass.getpass('word? ')))
    """)
    terminal.expect("< [True, True, True] (200, 50)>")
    assert terminal.expect("name? ") == b"\r\n\x1b[31mred\x1b[0m\r\n10%\r99%\r\r\n"
    terminal.type("me\n")
    terminal.expect("word? ")
    terminal.type("secret\n")
    assert terminal.expect("status 0.") == b"\r\nhello me 6\r\n"
    row = next(row for row, line in enumerate(terminal.screen.display) if line.startswith("red"))
    assert (terminal.screen.buffer[row][0].fg, terminal.screen.display[row + 1].strip()) == ("red", "99%")


def test_only_the_stream_that_goes_to_the_terminal_is_one(terminal):
    terminal.run("print(os.isatty(1), os.isatty(2)); sys.stderr.write('apart')", after=' >out; echo " status $?."')
    terminal.expect("apart status 0.")
    assert (terminal.folder / "out").read_bytes() == b"False True\n"


def test_a_new_window_size_reaches_the_command(terminal):
    terminal.run("""
        signal.signal(signal.SIGWINCH, lambda *_: os.write(1, b'%d by %d' % os.get_terminal_size(1)))
        print('ready'); time.sleep(600)
    """)
    terminal.expect("ready")
    terminal.resize(33, 111)
    terminal.expect("111 by 33")


@pytest.mark.slow
def test_ctrl_c_reaches_the_command_once(terminal):
    terminal.run(
        """
        seen = []
        signal.signal(signal.SIGINT, lambda *_: seen.append(1))
        print('ready')
        while not seen: time.sleep(0.01)
        time.sleep(0.5); print('interrupts', len(seen))
        """,
        after="",
    )
    terminal.expect("ready")
    terminal.type("\x03")
    terminal.expect("interrupts 1\r\n$ ")


def test_ctrl_z_suspends_the_job_and_fg_resumes_it(terminal):
    terminal.run("print(f'<{os.getpid()}>'); print('got', input())", after="")
    terminal.expect("<")
    pid = int(terminal.expect(">"))
    for _ in range(2):
        terminal.type("\x1a")
        terminal.expect("Stopped")
        assert soon(lambda: state(pid) == "T")
        terminal.expect("$ ")
        terminal.type("fg\n")
        assert soon(lambda: state(pid) != "T")
    terminal.type("more\n")
    terminal.expect("got more")


def test_a_job_in_the_background_runs_on(terminal):
    terminal.run("print('from behind')", after=' & wait $!; echo "status $?."')
    terminal.expect("from behind\r\nstatus 0.")


def test_curses_gets_single_keys(terminal):
    pytest.importorskip("curses")
    terminal.run("""
        import curses
        def main(screen):
            screen.addstr('press'); screen.refresh()
            return screen.getkey()
        print('key', curses.wrapper(main))
    """)
    before = termios.tcgetattr(terminal.slave)
    terminal.expect("press")
    terminal.type("q")
    terminal.expect("key q\r\nstatus 0.")
    assert termios.tcgetattr(terminal.slave) == before


def test_the_terminal_is_restored_after_a_crash_before_the_diagnosis(terminal):
    before = termios.tcgetattr(terminal.slave)
    terminal.run("""
        import tty
        tty.setraw(0)
        print('\\x1b[?1049h\\x1b[?25l CUDA out of memory')
        os.kill(os.getpid(), signal.SIGKILL)
    """)
    assert b"\x1b[?1049l" in terminal.expect("Cause: torch_out_of_memory\r\n")
    terminal.expect("status 137.")
    assert (termios.tcgetattr(terminal.slave), terminal.screen.cursor.hidden) == (before, False)


def test_stop_leaves_the_shell_and_the_rest_of_a_pipeline_alone(terminal):
    terminal.run("print(OVERFLOW); time.sleep(600)", "stop", after=' | (cat; echo "reader" "lives"); echo "status $?."')
    terminal.expect("reader lives\r\nstatus 0.")


def test_a_hang_up_ends_the_command(terminal):
    terminal.run("print(f'<{os.getpid()}>'); time.sleep(600)")
    terminal.expect("<")
    pid = terminal.expect(">")
    os.close(terminal.master)
    terminal.master = -1
    assert soon(lambda: not alive(pid))
