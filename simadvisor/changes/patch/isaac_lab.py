"""The plan as lines for the `__post_init__` of an Isaac Lab task, whose config is made by running Python."""

from __future__ import annotations

import re
from typing import Mapping

from simadvisor.job.model import Job
from simadvisor.job.spellings import LAB_3_PHYSICS, LAB_ENV

_INDENT = " " * 8
_CLASSES = {"isaacsim_physx": "PhysxCfg", "ovphysx": "OvPhysxCfg"}
_IS_SCENE = 'hasattr(cfg, "replicate_physics") and isinstance(getattr(cfg, "num_envs", None), int)'


def lines(values: Mapping[str, float], job: Job) -> str:
    """`values` are by their keys in the training command.

    Subclasses run these lines too, so they never lower a capacity or raise the env count.
    """
    if any(f"{LAB_3_PHYSICS}." in key for key in job.settings.keys.values()):
        body = _through_presets(values, job)
    else:
        body = [_assignment(re.sub(rf"^({LAB_ENV}[.])?", "self.", key), value) for key, value in values.items()]
    head = "# Put these lines at the end of `__post_init__` in the task's env config class."
    return "".join(f"{_INDENT}{line}\n" for line in (head, *body))


def _assignment(target: str, value: float) -> str:
    return f"{target} = {'min' if target.endswith('.num_envs') else 'max'}({target}, {value})"


def _through_presets(values: Mapping[str, float], job: Job) -> list[str]:
    """Isaac Lab 3 picks its presets after `__post_init__`, and silently drops what was set on their holder.

    The env, `sim`, `sim.physics` and `scene` may each be such a holder. A saved config shows neither that nor the
    presets' names, so the lines find each part by its class.
    """
    by_test: dict[str, list[str]] = {}
    for key, value in values.items():
        *_, block, name = key.split(".")
        engine = block if block in _CLASSES else "ovphysx" if job.bare_engine else "isaacsim_physx"
        is_count = key == job.settings.num_envs_key
        test = _IS_SCENE if is_count else f'type(cfg).__name__ == "{_CLASSES[engine]}"'
        by_test.setdefault(test, []).append(_assignment(f"cfg.{name}", value))
    body = [
        f"# They search the config, since `self.{LAB_3_PHYSICS}` and `self.scene` may still be presets here.",
        "configs = [self]",
        "for cfg in configs:",
        '    configs += [one for one in vars(cfg).values() if hasattr(type(one), "__dataclass_fields__")]',
    ]
    for test, assignments in by_test.items():
        body += [f"    if {test}:", *(f"        {assignment}" for assignment in assignments)]
    return body
