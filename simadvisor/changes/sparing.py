"""The links whose shapes a task depends on, and which are therefore left as they are.

They are fingertips, feet, the ends of limbs, links that hold an object, and jaws. A jaw is a link that a finger closes
against, such as a gripper's fixed one or a hand's palm, and is found by moving the finger.
"""

from __future__ import annotations

import functools
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from typing import Container, Iterator, Mapping, Sequence

import numpy as np

from simadvisor.changes import touching
from simadvisor.changes.hulls import link_of, one_hull
from simadvisor.engines.physx.cooking.colliders import Collider
from simadvisor.scene.assets import poses
from simadvisor.scene.assets.model import Asset, Axis, Joint
from simadvisor.support.notes import last_segment

_FINGERTIP = re.compile(r"tip|distal|(?<![a-z])(pads?|jaws?|claws?)(?![a-z])", re.IGNORECASE)
_FOOT = re.compile(r"foot|feet|(?<![a-z])(toes?|soles?|hoof)(?![a-z])", re.IGNORECASE)
_NEAR = 0.02  # An object within so many metres of a link at spawn is taken to lie on it or in it.
_POSES = 64
_FINGER = 0.25  # In metres. A joint that is further than this from a tip moves its arm, unless it is the last.
_KNUCKLE = 1 / 3  # The share of a finger's reach within which it meets the link before it in any robot.
_OVERTRAVEL, _SWING = 0.4, 1.0  # In radians: how far a finger is turned past its limits, and at least from its spawn.


@dataclass(frozen=True)
class Selection:
    """Which actor and links the user wants changed. Links are given by patterns, as a shell has them."""

    actor: str | None = None
    include: tuple[str, ...] = ()  # Changed even if they would be spared.
    spare: tuple[str, ...] = ()

    def allows(self, actor: str) -> bool:
        return self.actor in (None, actor)


def matches(link: str, patterns: Sequence[str]) -> bool:
    return any(name == one or fnmatchcase(name, one) for one in patterns for name in (link, last_segment(link)))


class Sparing:
    """Tells which of a scene's links are spared. A part is a link with all those that are fixed to it."""

    def __init__(self, model: Asset, colliders: Sequence[Collider], selection: Selection) -> None:
        self._model, self._bodies, self._colliders, self._selection = model, model.bodies, colliders, selection
        self._parts = _parts(model)
        self._ends, self._links = _ends(model, self._parts), self._parts.keys()
        sizes = np.zeros(len(model.bodies))
        for one in colliders:
            half = max(one.half_extents) if one.points is None else np.ptp(one.points, axis=0).max() / 2
            sizes[one.body] = max(sizes[one.body], half)
        moving = [index for index, body in enumerate(model.bodies) if body.motion == "dynamic"]
        self._places = np.reshape([model.bodies[index].pose[:3, 3] for index in moving], (-1, 3))
        self._actors = np.array([model.bodies[index].actor for index in moving], dtype=str)
        self._reaches = np.array([0.0 if index in self._links else sizes[index] + _NEAR for index in moving])

    def reason(self, body: int, link: str, points: np.ndarray) -> str | None:
        """Returns why a link is spared, if it is. `points` are those of its hulls, in the frame of `body`."""
        if matches(link, self._selection.spare):
            return "as asked"
        if matches(link, self._selection.include):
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
        hull = one_hull(points) if sweeps else None
        return any(
            _enters(sweep, Collider(0, body, "convex_hull", self._between(link, body), points=hull))
            for link, sweep in sweeps
        )

    def _between(self, link: int, body: int) -> np.ndarray:
        return poses.inverse(self._bodies[link].pose) @ self._bodies[body].pose

    @functools.cached_property
    def _sweeps(self) -> dict[int, list[tuple[int, np.ndarray]]]:
        """Those of the fingers that move on each part. The end of a limb is a finger unless it has a foot."""
        model, fingers, found = self._model, defaultdict(list), defaultdict(list)
        joints = {joint.child: joint for joint in _tree_joints(model)}
        feet = {self._parts.get(one.body) for one in model.shapes if _FOOT.search(last_segment(link_of(model, one)))}
        tips = self._ends | {link for link in self._links if _FINGERTIP.search(last_segment(self._bodies[link].name))}
        for one in self._colliders:
            if one.body in tips and self._parts[one.body] not in feet:
                fingers[one.body].append(one)
        limbs = Counter(self._parts[joint.parent or 0] for joint in joints.values() if joint.axes)
        palms = {link for link, part in self._parts.items() if limbs[part] > 1}
        for finger in fingers.values():
            for link, sweep in _sweep(finger, joints, palms):
                found[self._parts[link]].append((link, sweep))
        return found

    def _holds(self, body: int, points: np.ndarray) -> bool:
        """A loose object holds only what is inside it, or all in a pile would hold their neighbours."""
        own = self._bodies[body]
        local = (self._places - own.pose[:3, 3]) @ own.pose[:3, :3]
        reach = self._reaches[:, None] * (body in self._links or own.motion != "dynamic")
        inside = ((points.min(axis=0) - reach < local) & (local < points.max(axis=0) + reach)).all(axis=1)
        return bool((inside & (self._actors != own.actor)).any())


def _tree_joints(model: Asset) -> list[Joint]:
    """Returns the joints of all robots. Each comes after the one above it."""
    return [model.joints[index] for tree in model.articulations for index in tree.joints]


def _parts(model: Asset) -> dict[int, int]:
    """Returns for each link the first of those that it is fixed to."""
    parts = {tree.root: tree.root for tree in model.articulations}
    for joint in _tree_joints(model):
        parts[joint.child] = joint.child if joint.axes else parts[joint.parent or 0]
    return parts


def _ends(model: Asset, parts: dict[int, int]) -> set[int]:
    """Returns the links with no moving joint between them and a further collider, as a fingertip or a foot has."""
    solid = {shape.body for shape in model.shapes}
    inner = {tree.root for tree in model.articulations}
    for joint in reversed(_tree_joints(model)):
        if joint.child in solid and joint.parent is not None:
            solid.add(joint.parent)
            inner |= {parts[joint.parent]} if joint.axes else set()
    return {link for link, part in parts.items() if part not in inner}


def _sweep(
    finger: Sequence[Collider], joints: Mapping[int, Joint], palms: Container[int]
) -> Iterator[tuple[int, np.ndarray]]:
    """Yields each link that a finger moves on, and the finger's points in its frame, as (poses, points, 3).

    `joints` has the joint above each link. `palms` are the links that bear several limbs, where a finger begins.
    """
    tip = link = finger[0].body
    points = np.concatenate([touching.points_in(one) for one in finger])[:: len(finger)]
    size, placed = float(np.ptp(points, axis=0).max()), points  # `placed` is in the frame of `link`.
    chain: list[Joint] = []
    while link in joints:
        joint, has_moved = joints[link], any(one.axes for one in chain)
        local = touching.moved(poses.inverse(joint.child_frame), placed)
        if joint.axes and has_moved and np.linalg.norm(local - joint.axes[0].anchor, axis=1).max() > _FINGER:
            return
        if joint.axes and not has_moved:
            reach = np.linalg.norm(np.cross(local - joint.axes[0].anchor, joint.axes[0].direction), axis=1)
            points = points[reach >= _KNUCKLE * reach.max()]
            joint = replace(joint, axes=tuple(_loosened(axis, size) for axis in joint.axes))
        chain.insert(0, joint)
        link, placed = joint.parent or 0, touching.moved(poses.across(joint), placed)
        if joint.axes:
            yield link, touching.moved(touching.posed(link, chain, _POSES, np.random.default_rng(0))[tip], points)
            if link in palms:
                return


def _enters(sweep: np.ndarray, hull: Collider) -> bool:
    """Whether a point is clear of a hull in one pose, and inside it in another."""
    gaps = touching.gaps_to(hull, sweep.reshape(-1, 3)).reshape(len(sweep), -1)
    return bool(((gaps.max(axis=0) > touching.TOUCH) & (gaps.min(axis=0) < -touching.TOUCH)).any())


def _loosened(axis: Axis, size: float) -> Axis:
    """A finger's limit may leave room for what it holds. One that slides is moved on by its own size."""
    if axis.kind == "linear":
        low, high = np.nan_to_num([axis.lower, axis.upper], neginf=axis.position - size, posinf=axis.position + size)
        return replace(axis, lower=low - size, upper=high + size)
    low, high = axis.lower - _OVERTRAVEL, axis.upper + _OVERTRAVEL
    return replace(axis, lower=min(low, axis.position - _SWING), upper=max(high, axis.position + _SWING))
