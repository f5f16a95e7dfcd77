"""The plugin for mjlab, whose commands have no Hydra. It takes `+advisor=on`, or the variable `SIMADVISOR`.

mjlab imports this module as it does any `mjlab.tasks` entry point, before it parses its command line.
"""

from __future__ import annotations

import os
import re
import shlex
import sys
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any, Callable

from simadvisor.plugin import VARIABLE, supervisor


def _take_setting() -> str:
    """Takes our words out of the command line, and returns them as a value of `VARIABLE`."""
    switches = [word for word in sys.argv if re.match(r"\+*advisor=", word)]
    if not switches or "hydra" in sys.modules:
        return supervisor.setting()
    options = [word for word in sys.argv if re.match(r"\+*advisor\.", word)]
    sys.argv[:] = [word for word in sys.argv if word not in switches + options]
    return shlex.join([switches[-1].partition("=")[2], *options])


def _patch(module: ModuleType) -> None:
    from simadvisor.plugin import console
    from simadvisor.support import patching

    with console.failures_reported():
        patching.wrap(module.ManagerBasedRlEnv, "__init__", _make_env)


def _reach_the_workers(torchrunx: Any) -> None:
    """On several GPUs, each rank is a new process that gets only some variables, and no command line."""
    os.environ[VARIABLE] = _SETTING
    torchrunx.DEFAULT_ENV_VARS_FOR_COPY = (*getattr(torchrunx, "DEFAULT_ENV_VARS_FOR_COPY", ()), f"{VARIABLE}*")


def _make_env(original: Callable[..., None], env: Any, cfg: Any, device: str, *args: Any, **kwargs: Any) -> None:
    from simadvisor.frameworks.mjlab import hook
    from simadvisor.plugin import script, session, without_hydra

    if hook.is_following():  # A second env must not take the plan and the guard from the first.
        hook.starting[:] = [hook.Start(env, listener=session.beside())]
    else:
        known = next((one.f_locals for one in script.frames(sys._getframe()) if "task_id" in one.f_locals), {})
        agent, folder = getattr(known.get("cfg"), "agent", None), known.get("log_dir")
        hook.starting[:] = [hook.Start(env, folder and Path(folder).absolute())]
        typed = [
            f"{word[2:].partition('=')[0].replace('-', '_')}=" for word in script.arguments() if word[:6] == "--env."
        ]
        without_hydra.advise(
            _SETTING,
            known.get("task_id"),
            lambda: hook.plain_config(cfg, agent, str(device)),
            SimpleNamespace(env=cfg),
            typed,
        )
    try:
        original(env, cfg, device, *args, **kwargs)
    finally:
        hook.starting.clear()


_SETTING = _take_setting()
if _SETTING:
    from simadvisor.support.patching import when_imported

    when_imported("mjlab.envs.manager_based_rl_env", _patch)
    when_imported("torchrunx", _reach_the_workers)
