"""The second look and the guard for an Isaac Lab script under `simadvisor run`, which need not use Hydra.

It has no config moment, so the job begins once its scene is built. The script's env count stands. Importing
this module sets the hook, so only `startup/sitecustomize.py` does that.
"""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

from simadvisor.config import objects
from simadvisor.frameworks import isaaclab
from simadvisor.frameworks.hook import Simulator
from simadvisor.job.settings import NUM_ENVS_FLAG
from simadvisor.plugin import console, run, script, session, supervisor, without_hydra

_PLACE = "Where the script makes its config"


class _Listener:
    """Passes each call on to the job's session, and starts one unless the plugin has."""

    _own: object = None

    def built(self, simulator: Simulator) -> None:
        if session.listener() is self._own:
            session.leave()
        if not isinstance(session.listener(), session.Session):
            _begin(simulator)
            self._own = session.listener()
        session.listener().built(simulator)

    def unrecognised(self, cause: str) -> None:
        if session.listener() is self._own or not isinstance(session.listener(), session.Session):
            console.say(f"simadvisor: only this script's output is watched, since {cause}.")
        session.listener().unrecognised(cause)

    def __getattr__(self, name: str) -> Any:
        return getattr(session.listener(), name)


def _begin(simulator: Simulator) -> None:
    argv = (*script.arguments(), f"{NUM_ENVS_FLAG}={simulator.num_envs}")
    task = _task(argv)
    place = "" if isaaclab.FRAMEWORK.class_file(task) else _PLACE  # The script of a registered task takes overrides.
    without_hydra.advise(
        supervisor.setting(),
        task,
        lambda: simulator.config({"agent": _agent()}),
        target=None,
        read=lambda data: run.unplanned(data, argv, place),
    )


def _task(argv: tuple[str, ...]) -> str:
    """Returns what follows `--task`, or else the script's name."""
    words = [part for word in argv for part in word.split("=", 1)]
    return next((name for flag, name in zip(words, words[1:]) if flag == "--task"), Path(sys.argv[0]).stem)


def _agent() -> Any:
    """Scripts have kept Isaac Lab's name for the learner's config."""
    frames = (frame for frame in script.frames(sys._getframe()) if "agent_cfg" in frame.f_locals)
    return next((objects.to_plain(frame.f_locals["agent_cfg"]) for frame in frames), None)


_LISTENER: Any = _Listener()
if supervisor.guard():
    session.HOOKS[isaaclab.FRAMEWORK.name](lambda: _LISTENER)
