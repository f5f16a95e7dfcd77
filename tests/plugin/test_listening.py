"""The guard for a job that no hook follows, in real processes."""

import fcntl
import os
import pty
import signal
import subprocess
import sys
import termios
import textwrap

import guarded
import psutil
import pytest
from hydra_apps import APPS

from simadvisor.plugin import listening

pytestmark = pytest.mark.slow

ON = ("+advisor=on", "advisor.gpu=80GiB", "num_envs=64")
UNADVISED = ("+advisor=on", "advisor.gpu=Voodoo")
PRELUDE = f"{guarded.PRELUDE}import ctypes, io, psutil, threading\ndef train():\n    while True: time.sleep(0.01)\n"
BY_THE_ENGINE = "ctypes.CDLL(None).puts(OVERFLOW.encode())"


@pytest.fixture
def start(gym, cwd):
    """Starts IsaacGymEnvs' stand-in with this code as its task, in a session of its own."""

    def started(task, *words, before=(), stdout=subprocess.PIPE, stderr=subprocess.PIPE, **code):
        code = {name: PRELUDE + textwrap.dedent(text) for name, text in {"TASK": task, **code}.items()}
        return subprocess.Popen(
            [*before, sys.executable, APPS / "any_train.py", *(words or ON)],
            env={**guarded.ENV, "CFG": str(gym), **code},
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=stderr,
            text=True,
            start_new_session=True,
        )

    return started


@pytest.fixture
def run(start):
    return lambda *args, **options: guarded.finish(start(*args, **options), timeout=120)


def relay_of(pid):
    words = ((one, one.info["cmdline"] or []) for one in psutil.process_iter(["cmdline"]))
    return next((one for one, line in words if "simadvisor.runtime.relay.beside" in line and str(pid) in line), None)


@pytest.mark.parametrize("words", [ON, UNADVISED], ids=["advised", "unadvised"])
def test_an_overflow_ends_the_job_with_3_after_its_own_clean_up(run, words):
    task = f"try:\n    {BY_THE_ENGINE}; train()\nfinally:\n    print('saved')"
    status, out, err = run(task, *words, BEFORE="import atexit; atexit.register(print, 'closed')")
    assert (status, out.splitlines()) == (3, [guarded.OVERFLOW, "saved", "closed"])
    assert "gpu_max_rigid_patch_count" in err and "`advisor.guard=warn` would" in err and "Traceback" not in err


@pytest.mark.parametrize(
    "code",
    [
        {"task": BY_THE_ENGINE},
        {"task": "pass", "AFTER": "print(OVERFLOW, file=sys.stderr); train()"},
        {"task": f"try:\n    {BY_THE_ENGINE}; train()\nexcept BaseException:\n    sys.exit(0)"},
    ],
    ids=["as its last act", "after Hydra has returned", "swallowed"],
)
def test_the_status_is_3_wherever_the_overflow_comes(run, code):
    assert run(**code)[0] == 3


@pytest.mark.parametrize(
    "dropped",
    ["Env()", "weakref.finalize(set(), linger, None)", "[Env() for _ in range(3)]"],
    ids=["in __del__", "in a weakref's callback", "in one after another"],
)
def test_a_stop_that_lands_in_a_finalizer_is_not_lost(run, dropped):
    task = f"""
        import weakref
        def linger(self):
            {BY_THE_ENGINE}; train()
        Env = type("Env", (), {{"__del__": linger}})
        try:
            {dropped}; train()
        finally:
            print("saved")
            type("Faulty", (), {{"__del__": lambda self: 1 / 0}})()
    """
    status, out, err = run(task)
    assert (status, out.splitlines()[-1]) == (3, "saved")
    assert err.count("Traceback") == 1 and "ZeroDivisionError" in err  # The job's own is still shown.


@pytest.mark.parametrize("overflow", ["during", "before"])
def test_a_stop_waits_for_clean_up_and_comes_once(run, overflow):
    task = f"""
        from simadvisor.plugin import listening
        try:
            if {overflow == "before"}:
                try:
                    {BY_THE_ENGINE}; train()
                except SystemExit:
                    print("stopped")
            with listening.held():
                {BY_THE_ENGINE}
                while not (listening._tap.owes_stop or {overflow == "before"}): time.sleep(0.01)
                time.sleep(0.2); print("closed")
            time.sleep(0.2); print("went on")
        finally:
            print("saved")
    """
    status, out, err = run(task)
    said = [line for line in out.splitlines() if "PhysX" not in line]
    assert said == {"during": ["closed", "saved"], "before": ["stopped", "closed", "went on", "saved"]}[overflow]
    assert status == 3 and "Traceback" not in err


def test_the_interrupt_from_a_thread_that_steps_is_not_lost_in_a_finalizer_either(run):
    task = """
        import _thread
        from simadvisor.plugin import ending
        class Env:
            def __del__(self):
                threading.Timer(0.2, ending.interrupt, (KeyboardInterrupt, _thread.interrupt_main)).start(); train()
        try:
            Env(); train()
        except KeyboardInterrupt:
            print("interrupted")
    """
    status, out, err = run(task)
    assert (status, out) == (0, "interrupted\n") and "Traceback" not in err


def test_a_job_that_trains_in_a_child_is_ended_with_it(run):
    task = """
        child = subprocess.Popen([sys.executable, "-uc", f"import time; print({OVERFLOW!r}); time.sleep(100)"])
        print(child.pid, file=sys.stderr)
        child.wait()
    """
    status, _, err = run(task, BEFORE="from simadvisor.plugin import ending; ending.GRACE = 1")
    (pid,) = filter(str.isdigit, err.splitlines())
    assert status == 3 and guarded.soon(lambda: not guarded.alive(pid))


@pytest.mark.parametrize(
    ("words", "is_told"),
    [
        ((*ON, "advisor.guard=warn"), True),
        ((*UNADVISED, "advisor.mode=report"), True),
        ((*UNADVISED, "advisor.guard=off"), False),
    ],
)
def test_the_option_guard_is_obeyed(run, words, is_told):
    status, out, err = run(f"{BY_THE_ENGINE}; time.sleep(0.5); print('trained')", *words)
    assert (status, "trained" in out, "too small" in err) == (0, True, is_told)


def test_a_healthy_job_keeps_its_bytes_their_order_and_its_status(start, cwd):
    task = """
        sys.stdout.reconfigure(encoding="latin-1")
        sys.stderr = io.TextIOWrapper(sys.stderr.buffer, line_buffering=True)
        print("BEGIN")
        for number in range(3000):
            print(number, "\\xff", file=sys.stdout); print(number, file=sys.stderr)
        if not os.fork():
            sys.exit(0)
        os.wait()
        assert not psutil.Process().children()
        sys.stdout.write("no end of line"); sys.exit(7)
    """
    with open(cwd / "log", "wb") as log:
        job = start(task, stdout=log, stderr=log)
        assert job.wait(120) == 7
    lines = b"".join(b"%d \xff\n%d\n" % (number, number) for number in range(3000))
    assert (cwd / "log").read_bytes().partition(b"BEGIN\n")[2] == lines + b"no end of line"
    assert guarded.soon(lambda: relay_of(job.pid) is None)


def test_the_last_words_before_a_crash_come_out(run):
    status, out, _ = run("print('last words'); os.kill(os.getpid(), signal.SIGKILL)")
    assert (status, out) == (-signal.SIGKILL, "last words\n")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGUSR1])
def test_a_signal_to_every_process_reaches_the_job_once_and_its_answer_comes_out(start, number):
    task = f"""
        seen = []
        signal.signal({int(number)}, lambda *_: seen.append(1))
        print("ready")
        while not seen: time.sleep(0.01)
        time.sleep(0.3); print(len(seen)); sys.exit(5)
    """
    job = start(task)
    assert job.stdout.readline() == "ready\n"
    relay_of(job.pid).send_signal(number)
    os.killpg(job.pid, number)
    assert guarded.finish(job)[:2] == (5, "1\n")


def test_a_job_outlives_its_relay(start):
    job = start("old = os.fstat(1); print('ready')\nwhile os.path.samestat(os.fstat(1), old): pass\nprint('trained')")
    assert job.stdout.readline() == "ready\n"
    relay_of(job.pid).kill()
    status, out, err = guarded.finish(job)
    assert (status, out) == (0, "trained\n") and "NOT GUARDED from here on" in err


def test_a_job_trains_if_no_relay_can_start(run):
    status, out, err = run("print('trained')", *UNADVISED, BEFORE="sys.executable = '/bin/false'")
    assert (status, out) == (0, "trained\n") and "NOT GUARDED" in err


def test_a_terminal_stays_one(start):
    master, terminal = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, bytes([40, 0, 123, 0, 0, 0, 0, 0]))
    job = start("print(sys.stdout.isatty(), os.get_terminal_size().columns)", stdout=terminal)
    assert guarded.finish(job)[0] == 0 and os.read(master, 100) == b"True 123\r\n"
    os.close(master)
    os.close(terminal)


@pytest.mark.parametrize(("launcher", "trained"), [("basic", {"1"}), ("joblib", {"1", "3"})])
def test_in_a_sweep_only_the_job_that_overflows_is_stopped(run, launcher, trained):
    words = ["--multirun", *ON, "+seed=1,2,3"]
    if launcher == "joblib":
        pytest.importorskip("hydra_plugins.hydra_joblib_launcher")
        words += ["hydra/launcher=joblib", "hydra.launcher.n_jobs=2"]
    status, out, err = run(f"if cfg.seed == 2:\n    {BY_THE_ENGINE}; train()\nprint(cfg.seed)", *words)
    assert (status, set(filter(str.isdigit, out.splitlines()))) == (3, trained) and "Traceback" not in err


def test_a_healthy_sweep_leaves_nothing_open(run):
    task = "print('open', len(os.listdir('/proc/self/fd')), threading.active_count())"
    status, out, _ = run(task, "--multirun", *ON, "+seed=1,2,3")
    counts = [line for line in out.splitlines() if line.startswith("open")]
    assert (status, counts) == (0, counts[:1] * 3)


def test_under_run_an_overflow_is_told_once(run):
    status, _, err = run(f"{BY_THE_ENGINE}; train()", before=[sys.executable, "-m", "simadvisor", "run", "--"])
    assert (status, err.count("Stopping the command")) == (3, 1)


def test_a_guard_that_reads_figures_takes_over(train_built):
    relays = []
    train_built(blocks=1, between=lambda simulator: listening.start("stop") and relays.append(relay_of(os.getpid())))
    assert guarded.soon(lambda: not guarded.alive(relays[0].pid), seconds=5)


@pytest.mark.parametrize("flaw", ["gauge.complaints = lambda: 1 / 0", "gauge.statistics = lambda: None"])
def test_a_guard_that_fails_or_sees_nothing_goes_by_the_output(one_block, cwd, flaw):
    pytest.importorskip("pxr")
    code = f"""
        import pathlib, built_runs
        from simadvisor.plugin import run, session
        tree, session.HOOKS["isaaclab"] = {one_block!r}, lambda listener: None
        data = {{**tree, "advisor": {{"gpu": "24GiB"}}, "hydra": {{"runtime": {{"cwd": os.getcwd()}}}}}}
        run.advise_data(data, tree, ()).begin(pathlib.Path.cwd(), print)
        simulator, listener = built_runs.StandIn(tree, built_runs.stage_of_blocks(1)), session.listener()
        gauge = simulator.readings
        {flaw}
        listener.built(simulator); listener.started(); listener.stepped()
        {BY_THE_ENGINE}; train()
    """
    env = {**guarded.ENV, "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-c", PRELUDE + textwrap.dedent(code)]
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=120)
    assert done.returncode == 3 and "Traceback" not in done.stderr and "no buffer overflowed" not in done.stderr
