"""The plan as lines for the `__post_init__` of an Isaac Lab task, whose config is made by running Python."""

from __future__ import annotations

import re
from typing import Mapping

from simadvisor.job.spellings import LAB_3_PHYSICS, LAB_ENV

_INDENT = " " * 8
_CLASSES = {"isaacsim_physx": "PhysxCfg", "ovphysx": "OvPhysxCfg"}
_PHYSICS = f"self.{LAB_3_PHYSICS}"


def lines(values: Mapping[str, float], ovphysx: bool) -> str:
    """`values` are by their keys in the training command, and `ovphysx` says which engine a lone block is for."""
    named = {re.sub(rf"^({LAB_ENV}\.)?", "self.", key): value for key, value in values.items()}
    body = [
        "# Put these lines at the end of `__post_init__` in the task's env config class.",
        *(f"{name} = {value}" for name, value in named.items()),
        *_for_presets({name: value for name, value in named.items() if name.startswith(f"{_PHYSICS}.")}, ovphysx),
    ]
    return "".join(f"{_INDENT}{line}\n" for line in body)


def _for_presets(values: Mapping[str, float], ovphysx: bool) -> list[str]:
    """Isaac Lab 3 picks a preset after `__post_init__`, and silently drops what was set on the presets' holder.

    A saved config shows only the one that was picked, and not its name, so they are found by their class.
    """
    by_engine: dict[str, list[str]] = {}
    for name, value in values.items():
        *_, block, key = name.split(".")
        engine = block if block in _CLASSES else "ovphysx" if ovphysx else "isaacsim_physx"
        by_engine.setdefault(engine, []).append(f"cfg.{key} = {value}")
    body = []
    for engine, assignments in by_engine.items():
        body += [
            f'    for cfg in (preset, getattr(preset, "{engine}", None)):',
            f'        if type(cfg).__name__ == "{_CLASSES[engine]}":',
            *(f"            {assignment}" for assignment in assignments),
        ]
    head = [
        f"# The loop is needed where `{_PHYSICS}` holds presets, as in most stock tasks.",
        f"for preset in vars({_PHYSICS}).values():",
    ]
    return head + body if body else []
