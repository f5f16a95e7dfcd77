"""The end of a job's process: what is done just before it, and that our exit status survives it."""

from __future__ import annotations

import atexit
import contextlib
import sys
import threading
import time
from typing import Any, Callable, NoReturn

from simadvisor.plugin import console
from simadvisor.support import patching

GRACE = 10.0  # Seconds in which a job that is told to stop may clean up.

# By these Kit ends the process, without Python's exit handlers. Ctrl-C, and Isaac Lab 2.0's answer to a stopped
# timeline, shut the app down without `close`.
_KIT_EXITS = (
    ("isaacsim", "SimulationApp", "close"),
    ("omni.isaac.kit", "SimulationApp", "close"),
    ("omni.kit.app", "IApp", "shutdown"),
    ("omni.kit.app", "IApp", "shutdown_and_release_framework"),
)
_KIT_UPDATE = ("omni.kit.app", "IApp", "update")  # It ends the process too, once `sys.exit` has been called.

_acts: list[Callable[[], object]] = []
_status: int | None = None


def before(act: Callable[[], object]) -> None:
    """Has `act` called once, as Python or Kit ends the process. Call it again once Kit may have been loaded."""
    if act not in _acts:
        _acts.append(act)
    _intercept(*_KIT_EXITS)


def stop(status: int) -> NoReturn:
    """Ends a job in the script's normal way."""
    keep_from_kit(status)
    sys.exit(status)


def interrupt(kind: type[BaseException], send: Callable[[], object]) -> None:
    """Has `send` raise `kind` in the main thread, and again if it lands in a finalizer, where Python only prints it."""
    is_lost, usual = False, sys.unraisablehook

    def notice(unraisable: Any) -> None:
        nonlocal is_lost
        if unraisable.exc_type is kind:
            is_lost = True  # No call may follow this, or the next try could land in here.
        else:
            usual(unraisable)

    def send_again() -> None:
        nonlocal is_lost
        deadline = time.monotonic() + GRACE
        while time.monotonic() < deadline and threading.main_thread().is_alive():
            if is_lost:
                is_lost = False
                send()
            time.sleep(0.02)

    sys.unraisablehook = notice
    send()
    with contextlib.suppress(RuntimeError):  # Python starts no thread once it is shutting down.
        threading.Thread(target=send_again, name="simadvisor", daemon=True).start()


def keep_from_kit(status: int) -> None:
    """Kit would exit with 0 if the script, on its way out, updated or closed the app."""
    global _status
    _status = status
    _intercept(*_KIT_EXITS, _KIT_UPDATE)


def insist(status: int) -> None:
    """Sets the status of a process that is ending, whatever the script made of our exit.

    C's exit handlers run after Python's, so the job's loggers and files are still closed as usual.
    """
    keep_from_kit(status)
    try:
        import ctypes

        libc = ctypes.CDLL(None)
        libc["__cxa_atexit"](libc["_exit"], ctypes.c_void_p(status), None)
    except (ImportError, OSError, AttributeError, TypeError):
        console.exit_at_once(status)


@atexit.register
def _act() -> None:
    while _acts:
        _acts.pop(0)()


def _intercept(*methods: tuple[str, str, str]) -> None:
    def act_first(original: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        _act()
        if _status is not None:
            console.exit_at_once(_status)
        return original(*args, **kwargs)

    for module, owner, method in methods:
        with contextlib.suppress(KeyError, AttributeError, TypeError):
            patching.wrap(vars(sys.modules[module])[owner], method, act_first)
