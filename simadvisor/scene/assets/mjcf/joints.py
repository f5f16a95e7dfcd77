"""Turns MJCF joints, with the actuators that drive them, into axes."""

from __future__ import annotations

import math
from dataclasses import replace
from xml.etree.ElementTree import Element

import numpy as np

from simadvisor.scene.assets import poses, xml
from simadvisor.scene.assets.draft import Draft
from simadvisor.scene.assets.mjcf.document import Document
from simadvisor.scene.assets.model import Axis


class Joints:
    def __init__(self, document: Document, draft: Draft) -> None:
        self._document, self._draft = document, draft
        root = document.root
        actuators = [document.with_defaults(actuator) for actuator in root.findall("actuator/*")]
        self._actuators = {actuator.get("joint", actuator.get("jointinparent")): actuator for actuator in actuators}
        # With no actuator at all, the task supplies them; and a cable can pull on any joint.
        self._all_driven = not actuators or (None in self._actuators and root.find("tendon/spatial") is not None)
        self._coupled = {joint.get("joint") for joint in root.findall("tendon/fixed/joint")}
        self._coupled |= {joint.get(end) for joint in root.findall("equality/joint") for end in ("joint1", "joint2")}

    def axes(self, joint: Element, body: str, frame: np.ndarray) -> tuple[Axis, ...]:
        """Returns the axes of a joint that has its defaults filled in. They are zero in the pose as authored.

        `frame` is the pose, in the body, of the frame in which the joint is written.
        """
        name, kind = joint.get("name", ""), joint.get("type", "hinge")
        what = f"{self._draft.path}: body `{body}`"
        if kind not in ("hinge", "slide", "ball"):
            raise self._draft.error(f"a joint of body `{body}` has the unknown type `{kind}`.")
        direction = poses.triple(frame[:3, :3] @ poses.unit(xml.numbers(joint, "axis", poses.Z, what), poses.Z))
        anchor = poses.triple(frame @ (*xml.numbers(joint, "pos", (0, 0, 0), what), 1))
        axis = self._driven(Axis("linear" if kind == "slide" else "angular", direction, anchor=anchor, name=name), what)
        lower, upper = xml.numbers(joint, "range", (0, 0), what)
        if lower < upper and joint.get("limited") != "false":
            step, rest = 1.0 if kind == "slide" else self._document.angle, xml.number(joint, "ref", 0.0, what)
            lower = -upper if kind == "ball" else lower
            axis = replace(axis, lower=(lower - rest) * step, upper=(upper - rest) * step)
        if kind == "ball":
            return tuple(replace(axis, direction=each) for each in (poses.X, poses.Y, poses.Z))
        return (axis,)

    def _driven(self, axis: Axis, what: str) -> Axis:
        actuator = self._actuators.get(axis.name)
        if actuator is None:
            return replace(axis, driven=self._all_driven or axis.name in self._coupled)
        gear = abs(xml.numbers(actuator, "gear", (1, 0, 0, 0, 0, 0), what, least=1)[0])
        span = "ctrlrange" if actuator.tag == "motor" and not actuator.get("forcerange") else "forcerange"
        force = gear * max(map(abs, xml.numbers(actuator, span, (0, 0), what)))
        axis = replace(axis, max_force=force if 0 < force < math.inf else None)
        if actuator.tag == "position":
            gains = xml.number(actuator, "kp", 1.0, what), xml.number(actuator, "kv", 0.0, what)
        elif actuator.tag == "general" and actuator.get("biastype") == "affine":
            bias = xml.numbers(actuator, "biasprm", [0] * 10, what, least=1)
            gains = -bias[1], -bias[2]
        else:
            return axis
        stiffness, damping = (gain * gear * gear if 0 < gain < math.inf else 0.0 for gain in gains)
        return replace(axis, stiffness=stiffness, damping=damping)
