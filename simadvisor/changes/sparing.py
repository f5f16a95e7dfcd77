"""The links whose shapes a task depends on, and which are therefore left as they are."""

from __future__ import annotations

import functools
import re
from collections import Counter, defaultdict

import numpy as np

from simadvisor.changes import fitting, jaws
from simadvisor.changes.case import Case, link_of, matches
from simadvisor.engines.physx.cooking.colliders import Collider
from simadvisor.scene.assets import poses
from simadvisor.scene.assets.model import Asset
from simadvisor.support.findings import last_segment

_FINGERTIP = re.compile(r"tip|distal|(?<![a-z])(pads?|jaws?|claws?)(?![a-z])", re.IGNORECASE)
_FOOT = re.compile(r"foot|feet|(?<![a-z])(toes?|soles?|hoof)(?![a-z])", re.IGNORECASE)
_NEAR = 0.02  # An object within so many metres of a link at spawn is taken to lie on it or in it.


class Sparing:
    def __init__(self, case: Case) -> None:
        self._wishes, self._bodies = case.wishes, case.scene.model.bodies
        model = case.scene.model
        joints = (model.joints[index] for tree in model.articulations for index in tree.joints)
        self._case, self._joints = case, {joint.child: joint for joint in joints}
        self._parts = _parts(model)
        self._ends, self._links = _ends(model, self._parts), self._parts.keys()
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
        if body in self._ends:
            return "ends a limb"
        return "a finger closes against it" if self._is_jaw(body, points) else None

    def _is_jaw(self, body: int, points: np.ndarray) -> bool:
        """It goes by the hull of the whole link, so a finger that only enters one of its hollows counts too."""
        sweeps = self._sweeps.get(self._parts[body], ())
        hull = fitting.one_hull(points) if sweeps else None
        return any(
            jaws.enters(sweep, Collider(0, body, "convex_hull", self._between(link, body), points=hull))
            for link, sweep in sweeps
        )

    def _between(self, link: int, body: int) -> np.ndarray:
        return poses.inverse(self._bodies[link].pose) @ self._bodies[body].pose

    @functools.cached_property
    def _sweeps(self) -> dict[int, list[tuple[int, np.ndarray]]]:
        """Those of the fingers that move on each part. The end of a limb is a finger unless it has a foot."""
        model, fingers, found = self._case.scene.model, defaultdict(list), defaultdict(list)
        feet = {self._parts.get(one.body) for one in model.shapes if _FOOT.search(last_segment(link_of(model, one)))}
        tips = self._ends | {link for link in self._links if _FINGERTIP.search(last_segment(self._bodies[link].name))}
        for one in self._case.colliders:
            if one.body in tips and self._parts[one.body] not in feet:
                fingers[one.body].append(one)
        limbs = Counter(self._parts[joint.parent or 0] for joint in self._joints.values() if joint.axes)
        palms = {link for link, part in self._parts.items() if limbs[part] > 1}
        for link, sweep in (one for finger in fingers.values() for one in jaws.sweeps(finger, self._joints, palms)):
            found[self._parts[link]].append((link, sweep))
        return found

    def _holds(self, body: int, points: np.ndarray) -> bool:
        """A loose object holds only what is inside it, or all in a pile would hold their neighbours."""
        own = self._bodies[body]
        local = (self._places - own.pose[:3, 3]) @ own.pose[:3, :3]
        reach = self._reaches[:, None] * (body in self._links or own.motion != "dynamic")
        inside = ((points.min(axis=0) - reach < local) & (local < points.max(axis=0) + reach)).all(axis=1)
        return bool((inside & (self._actors != own.actor)).any())


def _parts(model: Asset) -> dict[int, int]:
    """Returns for each link the first of those that it is fixed to."""
    parts = {tree.root: tree.root for tree in model.articulations}
    for joint in (model.joints[index] for tree in model.articulations for index in tree.joints):
        parts[joint.child] = joint.child if joint.axes else parts[joint.parent or 0]
    return parts


def _ends(model: Asset, parts: dict[int, int]) -> set[int]:
    """Returns the links with no moving joint between them and a further collider, as a fingertip or a foot has."""
    solid = {shape.body for shape in model.shapes}
    inner = {tree.root for tree in model.articulations}
    for joint in (model.joints[index] for tree in model.articulations for index in reversed(tree.joints)):
        if joint.child in solid and joint.parent is not None:
            solid.add(joint.parent)
            inner |= {parts[joint.parent]} if joint.axes else set()
    return {link for link, part in parts.items() if part not in inner}
