"""The flags of Isaac Lab's training scripts, which Hydra never sees and which win over the config."""

from __future__ import annotations

import sys
from dataclasses import dataclass

from simadvisor.config.view import ConfigView, Context
from simadvisor.frameworks.common.fields import number_in, parse_device
from simadvisor.frameworks.isaaclab.settings import LAB_PHYSX
from simadvisor.job.settings import NUM_ENVS_FLAG
from simadvisor.support.units import parse_env_count


@dataclass(frozen=True)
class Launch:
    num_envs: int | None  # None if the config's count stands.
    device: int | None  # The CUDA index, or None for the CPU.
    distributed: bool
    viewer: bool


def read_launch(env: ConfigView, context: Context, generation: int) -> Launch:
    count = _flag(context, NUM_ENVS_FLAG)
    device = _parsed_device(context) or _flag(context, "--device") or env.text("sim.device", "cuda:0")
    distributed = _flag(context, "--distributed") is not None
    if distributed:
        rank: int | None = sum(number_in(name) for name in ("LOCAL_RANK", "JAX_LOCAL_RANK"))
    elif device.startswith("cpu") or not env.flag(f"{LAB_PHYSX}.use_gpu", True):
        rank = None
    else:
        rank = parse_device(device).ordinal
    viewer = context.live and (_has_viewer(env, context, generation) or _renders_unseen(context, generation))
    return Launch(parse_env_count(count, f"`{NUM_ENVS_FLAG}`") if count else None, rank, distributed, viewer)


def _renders_unseen(context: Context, generation: int) -> bool:
    """Whether a renderer starts even in a headless run. For `--video`, Lab 3 adds a visualizer that has no window."""
    if any(_flag(context, name) is not None for name in ("--video", "--xr")):
        return True
    return generation < 3 and (_flag(context, "--enable_cameras") is not None or bool(number_in("ENABLE_CAMERAS")))


def _has_viewer(env: ConfigView, context: Context, generation: int) -> bool:
    if _flag(context, "--livestream") in ("1", "2") or number_in("LIVESTREAM"):
        return True
    if _flag(context, "--headless") is not None or number_in("HEADLESS"):
        return False
    if generation < 3:
        return True
    chosen = _flag(context, "--visualizer") or _flag(context, "--viz")
    return chosen.lower() != "none" if chosen else bool(env.children("sim.visualizer_cfgs"))


def _flag(context: Context, name: str) -> str | None:
    """Returns what follows the flag's last use, or None. As in argparse, any prefix of a flag stands for it."""
    value = None
    for word, following in zip(context.argv, (*context.argv[1:], "")):
        given, equals, rest = word.partition("=")
        if len(given) > 2 and name.startswith(given):
            value = rest if equals else following
    return value


def _parsed_device(context: Context) -> str | None:
    """Up to Isaac Lab 2 the flag defaults to `cuda:0`, and the script writes that over the config's device too."""
    value = getattr(getattr(sys.modules.get("__main__"), "args_cli", None), "device", None) if context.live else None
    return None if value is None else str(value)
