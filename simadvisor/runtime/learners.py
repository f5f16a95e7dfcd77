"""Reaches into a running learner: adds scalars to its own logger, and finds its checkpoints."""

from __future__ import annotations

import contextlib
import functools
import inspect
from pathlib import Path
from types import ModuleType
from typing import Any, Callable, Mapping, NamedTuple

from simadvisor.support import patching

# Is called whenever a learner logs, with its run's folder if it has one. It returns the scalars to add.
Follower = Callable[[Any], Mapping[str, float]]

_CHECKPOINTS = {  # Under a run's folder.
    "rsl_rl": "model_*.pt",
    "rl_games": "nn/*.pth",
    "skrl": "checkpoints/agent_*.pt",
    "sb3": "model_*_steps.zip",
}


class _Logging(NamedTuple):
    """The method by which a learner logs. Its functions get that method's arguments, by their names."""

    module: str
    owner: str
    method: str
    folder: Callable[..., Any]
    write: Callable[..., None]  # It gets a tag and a value first.


def _to_writer(step: Callable[..., int]) -> Callable[..., None]:
    return lambda tag, value, self, **arguments: self.writer.add_scalar(tag, value, step(**arguments))


def _of_skrl(module: str, owner: str) -> _Logging:
    return _Logging(
        module=f"skrl.{module}.base",
        owner=owner,
        method="write_tracking_data",
        folder=lambda self, **_: self.experiment_dir,
        write=lambda tag, value, self, **_: self.track_data(tag, value),
    )


_LOGGING = (
    _Logging("rsl_rl.utils.logger", "Logger", "log", lambda self, **_: self.log_dir, _to_writer(lambda it, **_: it)),
    _Logging(  # Before rsl_rl had a class for it.
        module="rsl_rl.runners.on_policy_runner",
        owner="OnPolicyRunner",
        method="log",
        folder=lambda self, **_: self.log_dir,
        write=_to_writer(lambda locs, **_: locs["it"]),
    ),
    _Logging(
        module="rl_games.common.a2c_common",
        owner="A2CBase",
        method="write_stats",
        folder=lambda self, **_: self.experiment_dir,
        write=_to_writer(lambda frame, **_: frame),
    ),
    _Logging(
        module="stable_baselines3.common.logger",
        owner="Logger",
        method="dump",
        folder=lambda self, **_: Path(self.dir).parent if self.output_formats[1:] else None,
        write=lambda tag, value, self, **_: self.record(tag, value, exclude=("stdout", "log")),
    ),
    *(_of_skrl(f"agents.{library}", "Agent") for library in ("torch", "jax", "warp")),
    *(_of_skrl(f"multi_agents.{library}", "MultiAgent") for library in ("torch", "jax")),
)

_follower: Follower | None = None


def follow(follower: Follower | None) -> None:
    """Takes the place of the last follower. The learner need not have been imported yet."""
    global _follower
    _follower = follower
    _install()


def last_checkpoint(folder: Path, before: float) -> tuple[str, Path] | None:
    """Returns the newest checkpoint of a run that was complete at the time `before`, after its learner's name."""
    files = ((learner, file) for learner, pattern in _CHECKPOINTS.items() for file in folder.glob(pattern))
    dated = [(file.stat().st_mtime, learner, file) for learner, file in files]
    clean = [one for one in dated if one[0] <= before]
    return max(clean)[1:] if clean else None


@functools.lru_cache(None)
def _install() -> None:
    for logging in _LOGGING:
        patching.when_imported(logging.module, functools.partial(_patch, logging))


def _patch(logging: _Logging, module: ModuleType) -> None:
    def log(original: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        with contextlib.suppress(Exception):  # A rank may have no writer, and a fork other names.
            arguments = inspect.signature(original).bind(*args, **kwargs).arguments
            for tag, value in _follower(logging.folder(**arguments)).items() if _follower else ():
                logging.write(tag, value, **arguments)
        return original(*args, **kwargs)

    with contextlib.suppress(AttributeError):
        patching.wrap(getattr(module, logging.owner), logging.method, log)
