"""The links whose shapes a task depends on, and which are therefore left as they are."""

from __future__ import annotations

import re

import numpy as np

from simadvisor.assets.model import Asset
from simadvisor.findings.model import last_segment
from simadvisor.whatif.proposal import Case, matches

_FINGERTIP = re.compile(r"tip|distal|(?<![a-z])(pads?|jaws?|claws?)(?![a-z])", re.IGNORECASE)
_FOOT = re.compile(r"foot|feet|(?<![a-z])(toes?|soles?|hoof)(?![a-z])", re.IGNORECASE)
_NEAR = 0.02  # An object within so many metres of a link at spawn is taken to lie on it or in it.


class Sparing:
    def __init__(self, case: Case) -> None:
        self._wishes, self._bodies = case.wishes, case.scene.model.bodies
        model = case.scene.model
        self._ends = _ends(model)
        self._links = {model.joints[index].child for tree in model.articulations for index in tree.joints}
        self._links |= {tree.root for tree in model.articulations}
        sizes = np.zeros(len(model.bodies))
        for one in case.colliders:
            half = max(one.half_extents) if one.points is None else np.ptp(one.points, axis=0).max() / 2
            sizes[one.body] = max(sizes[one.body], half)
        moving = [index for index, body in enumerate(model.bodies) if body.motion == "dynamic"]
        self._places = np.reshape([model.bodies[index].pose[:3, 3] for index in moving], (-1, 3))
        self._actors = np.array([model.bodies[index].actor for index in moving], dtype=str)
        self._reaches = np.array([0.0 if index in self._links else sizes[index] + _NEAR for index in moving])

    def reason(self, body: int, link: str, points: np.ndarray) -> str | None:
        """Returns why a link is spared, if it is. `points` are those of its hulls, in the frame of `body`."""
        if matches(link, self._wishes.spare):
            return "as asked"
        if matches(link, self._wishes.include):
            return None
        if self._holds(body, points):
            return "holds an object"
        if body not in self._links:
            return None
        if _FINGERTIP.search(last_segment(link)):
            return "a fingertip"
        if _FOOT.search(last_segment(link)):
            return "a foot"
        return "ends a limb" if body in self._ends else None

    def _holds(self, body: int, points: np.ndarray) -> bool:
        """A loose object holds only what is inside it, or all in a pile would hold their neighbours."""
        own = self._bodies[body]
        local = (self._places - own.pose[:3, 3]) @ own.pose[:3, :3]
        reach = self._reaches[:, None] * (body in self._links or own.motion != "dynamic")
        inside = ((points.min(axis=0) - reach < local) & (local < points.max(axis=0) + reach)).all(axis=1)
        return bool((inside & (self._actors != own.actor)).any())


def _ends(model: Asset) -> set[int]:
    """Returns the links with no moving joint between them and a further collider, as a fingertip or a foot has."""
    solid = {shape.body for shape in model.shapes}
    ends: set[int] = set()
    for tree in model.articulations:
        joints = [model.joints[index] for index in tree.joints]
        part = {tree.root: tree.root}  # The first of the links that each is fixed to.
        for joint in joints:
            part[joint.child] = joint.child if joint.axes else part[joint.parent or 0]
        inner = {tree.root}
        for joint in reversed(joints):
            if joint.child in solid and joint.parent is not None:
                solid.add(joint.parent)
                inner |= {part[joint.parent]} if joint.axes else set()
        ends.update(link for link in part if part[link] not in inner)
    return ends
