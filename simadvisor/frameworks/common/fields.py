"""Checked look-ups for the values that describe a scene. Absent and null keys give `default`."""

from __future__ import annotations

import math
import re
from typing import Any, Iterable, Sequence

from simadvisor.config.view import ConfigView
from simadvisor.errors import AdvisorError, did_you_mean
from simadvisor.scene.spec import ActorSpec, Primitive
from simadvisor.support.units import parse_count, parse_real

MAX_LENGTH = 1e6  # Metres.
MAX_ACTORS = 4096  # In one env, with grids and choices spelt out.
GROUND = ActorSpec(
    "ground", primitive=Primitive("plane"), position=(0.0, 0.0, 0.0), motion="static", articulated=False, shared=True
)
_TINY = 1e-6
DIMENSIONS = {
    "box": ("size",),
    "sphere": ("radius",),
    "capsule": ("radius", "height"),
    "cylinder": ("radius", "height"),
    "cone": ("radius", "height"),
    "plane": (),
}


def given(view: ConfigView, key: str) -> bool:
    return view.raw(key) is not None


def mapping(view: ConfigView, key: str = "", known: Iterable[str] | None = None) -> ConfigView:
    """Returns the view of a mapping, empty if it is not given. Any key that is not in `known` is refused."""
    if given(view, key) and not view.is_mapping(key):
        raise view.error(key, "must be a mapping of names to values")
    node = view.sub(key)
    names = list(known or ())
    for child in node.children() if names else ():
        if child.name not in names:
            hint = did_you_mean(child.name, names) or f" The keys are {', '.join(names)}."
            raise AdvisorError(f"{child.what()} is not a known key.{hint}")
    return node


def require(view: ConfigView, *keys: str) -> None:
    for key in keys:
        if view.get(key) is None:
            raise view.error(key, "is missing")


def choice(view: ConfigView, key: str, choices: Sequence[str], default: Any = None) -> Any:
    def parse(value: object, what: str) -> object:
        if value not in choices:
            hint = did_you_mean(str(value), choices)
            raise AdvisorError(f"{what} must be one of {', '.join(choices)}, but is `{value}`.{hint}")
        return value

    return view.parse(key, parse, default)


def whole(view: ConfigView, key: str, default: Any = None, low: int = 1, high: int = 2**32) -> Any:
    return view.parse(key, lambda value, what: _within(parse_count(value, what), low, high, what), default)


def real(view: ConfigView, key: str, default: Any = None, low: float = 0, high: float = MAX_LENGTH) -> Any:
    return view.parse(key, lambda value, what: _within(parse_real(value, what), low, high, what), default)


def positive(view: ConfigView, key: str, default: Any = None) -> Any:
    return real(view, key, default, low=_TINY)


def vector(view: ConfigView, key: str, size: int, default: Any = None, low: float = -MAX_LENGTH) -> Any:
    values = view.reals(key, size)
    if values is not None and not all(low <= value <= MAX_LENGTH for value in values):
        raise view.error(key, f"must hold numbers from {low:g} to {MAX_LENGTH:g}")
    return default if values is None else values


def lengths(view: ConfigView, key: str, size: int, default: Any = None) -> Any:
    """Returns `size` positive numbers; one number stands for all of them."""
    if isinstance(view.get(key, []), list):
        return vector(view, key, size, default, low=_TINY)
    return (positive(view, key),) * size


def quaternion(view: ConfigView, key: str, default: Any = None) -> Any:
    """Returns four numbers of unit length, in the order given."""
    values = vector(view, key, 4)
    if values is None:
        return default
    norm = math.hypot(*values)
    if norm < _TINY:
        raise view.error(key, "must not be all zeros")
    return tuple(value / norm for value in values)


def joint_positions(view: ConfigView, key: str) -> tuple[tuple[str, float], ...]:
    """Returns the entries of a mapping from patterns for joint names to positions."""
    joints = mapping(view, key).children()
    for joint in joints:
        try:
            re.compile(joint.name)
        except (re.error, OverflowError, RecursionError) as error:
            raise joint.error("", f"is not a regular expression: {error}") from error
    return tuple((joint.name, real(joint, "", 0.0, low=-MAX_LENGTH)) for joint in joints)


def primitive(view: ConfigView, kind: Any) -> Primitive:
    """Returns a shape from `size`, or `radius` and `height`. A capsule's height leaves out its caps."""
    require(view, *DIMENSIONS[kind])
    if kind in ("box", "plane"):
        return Primitive(kind, lengths(view, "size", 3) if kind == "box" else Primitive.size)
    width = 2 * positive(view, "radius")
    height = 0.0 if kind == "sphere" else positive(view, "height")
    return Primitive(kind, (width, width, height + width if kind in ("sphere", "capsule") else height))


def _within(number: Any, low: float, high: float, what: str) -> Any:
    if not low <= number <= high:
        raise AdvisorError(f"{what} must be from {low:,.10g} to {high:,.10g}, but is {number:,.10g}.")
    return number
