"""How an Isaac Lab task drives and resets its assets: actuators, actions, reset events and terminations.

These only refine the estimate, so a setting that cannot be read is left out.
"""

from __future__ import annotations

import contextlib
import math
from dataclasses import replace
from typing import Any, Iterator

from simadvisor.config.view import ConfigView
from simadvisor.errors import AdvisorError
from simadvisor.frameworks.common import fields
from simadvisor.frameworks.isaaclab.spawners import callable_name
from simadvisor.job.learner import Learner
from simadvisor.scene.spec import Control, Episodes, JointSetting

# The keys of an actuator that set each field, the oldest spelling first.
_ACTUATOR_KEYS: dict[Any, tuple[str, ...]] = {
    "stiffness": ("stiffness",),
    "damping": ("damping",),
    "armature": ("armature",),
    "max_force": ("effort_limit_sim", "joint_effort_limit", "effort_limit", "actuator_effort_limit"),
    "max_speed": ("velocity_limit_sim", "joint_velocity_limit"),
}
_ALL = (".*",)
# The networks of ANYmal's and Go1's drives stand for controllers that reach their effort limit at about one radian.
_NETWORK_STIFFNESS, _NETWORK_DAMPING = 1.0, 0.025
_SMOOTHED = 0.5  # Where a new action has less weight than this, the target stays near where it started.
_TASK_SPACE_SWING = 0.5  # Radians. What an action on the hand's pose does to each joint is not known.


def read_control(env: ConfigView, entity: ConfigView, direct: bool) -> Control:
    with contextlib.suppress(AdvisorError):
        joints = [setting for actuator in entity.children("actuators") for setting in _actuator(actuator)]
        name = entity.name[: -len("_cfg")] if entity.name.endswith("_cfg") else entity.name
        control = _by_terms(env, name, joints)
        return _by_custom(env, name, control) if direct and joints else control
    return Control()


def read_episodes(env: ConfigView, learner: Learner) -> Episodes:
    """rsl_rl starts each env at a random point of its episode."""
    with contextlib.suppress(AdvisorError):
        action_dt = fields.time_step(env, "sim.dt", 1 / 60) * fields.whole(env, "decimation", 1, high=1000)
        return Episodes(action_dt, staggered=learner.name == "rsl_rl", authored_start=True)
    return Episodes(authored_start=True)


def _by_terms(env: ConfigView, name: str, joints: list[JointSetting]) -> Control:
    """A Direct task may have events too, and action terms beside its other settings."""
    listed = [term for term in env.children("actions") if term.is_mapping()]
    loose = [one for one in env.children() if one.is_mapping() and callable_name(one, "class_type").endswith("Action")]
    if listed and joints:  # A joint that no action names holds its place.
        joints.append(JointSetting(_ALL, "swing", 0.0))
    for term in (*listed, *loose):
        if term.text("asset_name") == name:
            joints += _action(term)
    control = Control()
    for term in env.children("events"):
        if term.text("mode") == "reset" and is_about(term, name):
            joints += _joint_reset(term)
            if "reset_root_state" in callable_name(term, "func"):
                shift, scatter = zip(*(_middle_and_half(term, f"params.pose_range.{axis}") for axis in "xyz"))
                control = replace(control, shift=shift, scatter=scatter)
    for term in env.children("terminations"):
        function = callable_name(term, "func")
        if function == "root_height_below_minimum" and is_about(term, name):
            control = replace(control, lowest=fields.signed(term, "params.minimum_height"))
        elif function == "bad_orientation" and is_about(term, name):
            control = replace(control, steepest=fields.real(term, "params.limit_angle"))
        elif function == "illegal_contact" and _senses(env, term, name):
            control = replace(control, fatal_links=control.fatal_links + _names(term, "params.sensor_cfg.body_names"))
    return replace(control, joints=tuple(joints))


def _by_custom(env: ConfigView, name: str, control: Control) -> Control:
    """The code of a Direct task is not read, but the stock ones, and the many made from them, name things alike."""
    joints, still = list(control.joints), JointSetting(_ALL, "swing", 0.0)
    if "robot" not in name:
        beside_robot = any("robot" in one.name for one in (*env.children(), *env.children("scene")))
        return replace(control, joints=(still, *joints)) if beside_robot else control
    scale = fields.real(env, "action_scale", 1.0) if isinstance(env.get("action_scale", 1.0), (int, float)) else 1.0
    gears = [JointSetting(where, "effort", scale * gear) for where, gear in _by_joint(env, "joint_gears", _ALL)]
    joints += [still, *gears] if gears else []
    if scatter := half_range(env, "initial_joint_pos_range"):
        joints.append(JointSetting(_ALL, "scatter", scatter))
    return replace(control, joints=tuple(joints), lowest=fields.signed(env, "termination_height"))


def _actuator(actuator: ConfigView) -> Iterator[JointSetting]:
    joints = _either(_names(actuator, "joint_names_expr"))
    for name, keys in _ACTUATOR_KEYS.items():
        for key in keys:
            yield from (JointSetting(where, name, value) for where, value in _by_joint(actuator, key, joints))
    if actuator.has("network_file"):  # Its gains are a network's, whatever the config or the file says.
        yield JointSetting(joints, "stiffness", _NETWORK_STIFFNESS, share_of="max_force")
        yield JointSetting(joints, "damping", _NETWORK_DAMPING, share_of="max_force")


def _action(term: ConfigView) -> Iterator[JointSetting]:
    kind, joints = callable_name(term, "class_type"), _either(_names(term, "joint_names"))
    alpha = max((value for _, value in _by_joint(term, "alpha", _ALL)), default=math.inf)
    if kind == "JointEffortAction":
        yield from (JointSetting(where, "effort", scale) for where, scale in _by_joint(term, "scale", joints))
    elif kind == "JointPositionAction":
        yield JointSetting(joints, "swing", 1.0)
        yield from (JointSetting(where, "swing", scale) for where, scale in _by_joint(term, "scale", joints))
    elif "InverseKinematics" in kind or "OperationalSpace" in kind:
        yield JointSetting(joints, "swing", _TASK_SPACE_SWING)
    elif kind == "EMAJointPositionToLimitsAction" and alpha < _SMOOTHED:
        yield JointSetting(joints, "swing", math.sqrt(alpha), share_of="half_range")
    else:  # It may take the joints anywhere.
        yield JointSetting(joints, "swing", None)


def _joint_reset(term: ConfigView) -> Iterator[JointSetting]:
    function, joints = callable_name(term, "func"), _either(_names(term, "params.asset_cfg.joint_names"))
    if function == "reset_joints_by_offset":
        yield JointSetting(joints, "scatter", half_range(term, "params.position_range"))
    elif function == "reset_joints_by_scale":
        yield JointSetting(joints, "scatter", half_range(term, "params.position_range"), share_of="start")


def _by_joint(view: ConfigView, key: str, joints: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], float]]:
    """A value is a number, or a mapping from patterns to numbers. Of a list in the joints' order, the mean counts."""
    value = view.get(key)
    if isinstance(value, dict):
        found = [((*joints, str(pattern)), number) for pattern, number in value.items()]
    elif isinstance(value, list):
        found = [(joints, sum(numbers) / len(numbers))] if (numbers := view.reals(key)) else []
    else:
        found = [(joints, value)]
    for where, number in found:
        if isinstance(number, (int, float)) and abs(number) < math.inf:
            yield where, min(abs(number), 1e12)


def _names(view: ConfigView, key: str) -> tuple[str, ...]:
    value = view.get(key)
    return () if value is None else tuple(map(str, value)) if isinstance(value, list) else (str(value),)


def _either(patterns: tuple[str, ...]) -> tuple[str, ...]:
    return ("|".join(f"(?:{pattern})" for pattern in patterns),) if patterns else _ALL


def half_range(term: ConfigView, key: str) -> float:
    return _middle_and_half(term, key)[1]


def _middle_and_half(term: ConfigView, key: str) -> tuple[float, float]:
    low, high = fields.vector(term, key, 2, (0.0, 0.0))
    return (low + high) / 2, abs(high - low) / 2


def is_about(term: ConfigView, *names: str) -> bool:
    return term.text("params.asset_cfg.name", "robot") in names


def _senses(env: ConfigView, term: ConfigView, name: str) -> bool:
    """Whether the term's contact sensor is on this asset."""
    sensor = env.sub("scene").sub(term.text("params.sensor_cfg.name", "")).text("prim_path", "")
    return bool(f"{sensor}/".startswith(f"{env.sub('scene').sub(name).text('prim_path')}/"))
