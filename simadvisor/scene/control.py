"""Gives an actor's joints and bodies what its task sets: start positions, drives, actions, resets and episode ends."""

from __future__ import annotations

import math
import re
from dataclasses import replace
from typing import Any, Collection

from simadvisor.errors import AdvisorError
from simadvisor.scene.assets.model import Asset, Axis, Body, Joint
from simadvisor.scene.spec import ActorSpec, JointSetting


def applied(asset: Asset, actor: ActorSpec, bodies: Collection[int]) -> Asset:
    """`bodies` are the actor's, among those of `asset`."""
    try:
        starts = [(re.compile(pattern), value) for pattern, value in actor.joint_positions]
    except re.error as error:
        raise AdvisorError(f"Actor `{actor.name}`: `{error.pattern!s}` is not a pattern: {error.msg}.") from error

    def axis_of(joint: Joint, number: int, axis: Axis) -> Axis:
        names = _names(joint, number, axis)
        start = next((value for pattern, value in starts if any(map(pattern.fullmatch, names))), axis.position)
        axis = replace(axis, position=start, authored=None if start == axis.position else axis.position)
        for setting in actor.control.joints:
            if all(_matches(pattern, names) for pattern in setting.joints):
                axis = _with_setting(axis, setting)
        return axis

    joints = tuple(
        replace(one, axes=tuple(axis_of(one, *entry) for entry in enumerate(one.axes))) if one.child in bodies else one
        for one in asset.joints
    )
    children = {joint.child for joint in asset.joints if joint.parent is not None}
    ruled = (
        _with_rules(body, actor, is_root=index not in children) if index in bodies else body
        for index, body in enumerate(asset.bodies)
    )
    return replace(asset, joints=joints, bodies=tuple(ruled))


def _names(joint: Joint, number: int, axis: Axis) -> list[str]:
    """PhysX names the axes of a joint that has several NAME:0, NAME:1 and so on."""
    name = axis.name or joint.name.rsplit("/", 1)[-1]
    return [name, f"{name}:{number}"] if len(joint.axes) > 1 and not axis.name else [name]


def _matches(pattern: str, names: list[str]) -> bool:
    try:
        return any(re.fullmatch(pattern, name) for name in names)
    except re.error:  # The framework will refuse it.
        return False


def _with_setting(axis: Axis, setting: JointSetting) -> Axis:
    half_range = min(abs(axis.upper - axis.lower) / 2, math.pi)
    whole = {None: 1.0, "start": abs(axis.position), "half_range": half_range, "max_force": axis.max_force}
    share = whole[setting.share_of]
    driven = axis.driven or setting.name in ("stiffness", "effort")
    value: Any = None if setting.value is None or share is None or math.isinf(share) else setting.value * share
    return replace(axis, driven=driven, **{setting.name: value})


def _with_rules(body: Body, actor: ActorSpec, is_root: bool) -> Body:
    control = actor.control
    fatal = any(_matches(pattern, [body.name.rsplit("/", 1)[-1]]) for pattern in control.fatal_links)
    if not is_root or body.motion != "dynamic":
        return replace(body, fatal=fatal)
    return replace(body, fatal=fatal, scatter=control.scatter, lowest=control.lowest)
