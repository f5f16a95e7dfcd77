"""Checked look-ups for the values that describe a scene and its device. Absent and null keys give `default`."""

from __future__ import annotations

import math
import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any, Callable, Iterable, NamedTuple, Sequence

from simadvisor.config.view import ConfigView, Context
from simadvisor.errors import AdvisorError, did_you_mean
from simadvisor.job.options import within
from simadvisor.scene.spec import ActorSpec, Primitive, Terrain
from simadvisor.support.units import parse_count, parse_real

MAX_LENGTH = 1e6  # Metres.
MAX_ACTORS = 4096  # In one env, with grids and choices spelt out.
MAX_TILES = 4096  # Along one side of a terrain.
ON_CPU = "Physics runs on the CPU, where PhysX has no fixed buffers."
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


class Device(NamedTuple):
    kind: str  # As written, such as "cuda", "cpu" or "physx_cuda". Each framework has its own words for the GPU.
    ordinal: int  # The CUDA device index, which is 0 unless one is given.


def parse_device(text: str) -> Device:
    """Takes "cuda:1" apart."""
    match = re.fullmatch(r"(.*):([0-9]{1,4})", text)
    return Device(match[1], int(match[2])) if match else Device(text, 0)


def number_in(variable: str) -> int:
    """Returns the small number that an environment variable holds, or else 0."""
    text = os.environ.get(variable, "")
    return int(text) if re.fullmatch(r"[0-9]{1,4}", text) else 0


def section_of(key: str) -> str:
    return key.rpartition(".")[0]


def name_of(key: str) -> str:
    return key.rpartition(".")[2]


def leaves(section: ConfigView) -> dict[str, Any]:
    """Returns the app's own values as written, by dotted key. Hydra's node and ours name capacities and files too."""
    values = ((key, node) for key, node in section.walk() if not isinstance(node, (dict, list, tuple)))
    return {key: node for key, node in values if section.path(key).split(".")[0] not in ("hydra", "advisor")}


def mapped(node: Any, leaf: Callable[[Any], Any] = lambda value: value) -> Any:
    """Returns a copy of nested dicts and lists, in which `leaf` is applied to every other value."""
    if isinstance(node, dict):
        return {key: mapped(value, leaf) for key, value in node.items()}
    return [mapped(value, leaf) for value in node] if isinstance(node, list) else leaf(node)


def path_at(view: ConfigView, key: str) -> str:
    """One that cannot be resolved is given as it is written, and is then reported as a file that was not found."""
    try:
        return str(view.text(key))
    except AdvisorError:
        return str(view.label(key))


def config_folder(context: Context) -> Path | None:
    return context.config_dir or (context.file.parent if context.file else None)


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


def env_count(view: ConfigView, key: str) -> int:
    require(view, key)
    return int(view.env_count(key))


def choice(view: ConfigView, key: str, choices: Sequence[str], default: Any = None) -> Any:
    def parse(value: object, what: str) -> object:
        if value not in choices:
            hint = did_you_mean(str(value), choices)
            raise AdvisorError(f"{what} must be one of {', '.join(choices)}, but is `{value}`.{hint}")
        return value

    return view.parse(key, parse, default)


def whole(view: ConfigView, key: str, default: Any = None, low: int = 1, high: int = 2**32) -> Any:
    return view.parse(key, within(parse_count, low, high), default)


def real(view: ConfigView, key: str, default: Any = None, low: float = 0, high: float = MAX_LENGTH) -> Any:
    return view.parse(key, within(parse_real, low, high), default)


def signed(view: ConfigView, key: str, default: Any = None) -> Any:
    return real(view, key, default, low=-MAX_LENGTH)


def positive(view: ConfigView, key: str, default: Any = None) -> Any:
    return real(view, key, default, low=_TINY)


def time_step(view: ConfigView, key: str, default: Any = None) -> Any:
    return real(view, key, default, low=_TINY, high=1)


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


def turned(a: Sequence[float], b: Sequence[float]) -> tuple[float, float, float, float]:
    """Returns the product of two quaternions, each as w, x, y, z."""
    return (
        a[0] * b[0] - a[1] * b[1] - a[2] * b[2] - a[3] * b[3],
        a[0] * b[1] + a[1] * b[0] + a[2] * b[3] - a[3] * b[2],
        a[0] * b[2] - a[1] * b[3] + a[2] * b[0] + a[3] * b[1],
        a[0] * b[3] + a[1] * b[2] - a[2] * b[1] + a[3] * b[0],
    )


def joint_positions(view: ConfigView, key: str) -> tuple[tuple[str, float], ...]:
    """Returns the entries of a mapping from patterns for joint names to positions."""
    joints = mapping(view, key).children()
    for joint in joints:
        try:
            re.compile(joint.name)
        except (re.error, OverflowError, RecursionError) as error:
            raise joint.error("", f"is not a regular expression: {error}") from error
    return tuple((joint.name, signed(joint, "", 0.0)) for joint in joints)


def primitive(view: ConfigView, kind: Any) -> Primitive:
    """Returns a shape from `size`, or `radius` and `height`. A capsule's height leaves out its caps."""
    require(view, *DIMENSIONS[kind])
    if kind in ("box", "plane"):
        return Primitive(kind, lengths(view, "size", 3) if kind == "box" else Primitive.size)
    width = 2 * positive(view, "radius")
    height = 0.0 if kind == "sphere" else positive(view, "height")
    return Primitive(kind, (width, width, height + width if kind in ("sphere", "capsule") else height))


def terrain_ground(terrain: Terrain) -> ActorSpec:
    return replace(GROUND, name="terrain", primitive=None, terrain=terrain)
