"""How a task drives its robot and resets it. This only refines the estimate, so what cannot be read is left out."""

from __future__ import annotations

import contextlib
import re
from typing import Any, Iterator

from simadvisor.config.view import ConfigView
from simadvisor.errors import AdvisorError
from simadvisor.frameworks.common import fields
from simadvisor.scene.spec import Control, Episodes, JointSetting

_ALL = (".*",)
_RESET_SHARE = 0.5  # A reset puts each joint at 0.5 to 1.5 times its default angle.
_LARGEST = 1e12


def read_control(view: ConfigView) -> Control:
    with contextlib.suppress(AdvisorError):
        links = (one.text("", "") for one in view.children("asset.terminate_after_contacts_on"))
        joints = (*_drives(view.sub("control")), JointSetting(_ALL, "scatter", _RESET_SHARE, share_of="start"))
        return Control(joints, fatal_links=tuple(map(_containing, links)))
    return Control()


def read_episodes(view: ConfigView) -> Episodes:
    """Its training script starts each env at a random point of its episode."""
    with contextlib.suppress(AdvisorError):
        step = fields.real(view, "sim.dt", 0.005, low=1e-6, high=1)
        return Episodes(step * fields.whole(view, "control.decimation", 1, high=1000), staggered=True)
    return Episodes(staggered=True)


def _drives(control: ConfigView) -> Iterator[JointSetting]:
    kind = control.text("control_type", "P")
    if kind == "T":
        yield JointSetting(_ALL, "swing", 0.0)
        yield from _by_joint(control, "action_scale", "effort")
    elif kind != "V":  # Where an action is a speed, the joints may go anywhere.
        for key, name in (("stiffness", "stiffness"), ("damping", "damping"), ("action_scale", "swing")):
            yield from _by_joint(control, key, name)


def _by_joint(control: ConfigView, key: str, name: Any) -> Iterator[JointSetting]:
    """A value is a number, or a mapping from parts of joints' names to numbers. Of a list, the largest counts."""
    if control.is_mapping(key):
        for entry in control.children(key):
            if entry.get() is not None:  # Else it could not be worked out.
                yield JointSetting((_containing(entry.name),), name, _size(entry))
    elif control.get(key) is not None:
        yield JointSetting(_ALL, name, max(map(_size, control.children(key) or [control.sub(key)])))


def _size(entry: ConfigView) -> float:
    return float(abs(fields.real(entry, "", 0.0, low=-_LARGEST, high=_LARGEST)))


def _containing(part: str) -> str:
    return f".*{re.escape(part)}.*"
