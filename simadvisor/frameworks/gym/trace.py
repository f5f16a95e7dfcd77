"""Follows a task's constructor as far as `prepare_sim`, and notes what it asks of Isaac Gym for one env."""

from __future__ import annotations

import contextlib
import functools
import math
import operator
import os
from dataclasses import dataclass, field
from typing import Any, Callable, Sequence

from simadvisor.config.python import Call, SourceReader, TooLongError
from simadvisor.config.python.values import Class, Instance, Native, RaisedError, SourceSpan, Unknown, open_end
from simadvisor.frameworks.common import fields

_LOOP_STEPS = 40_000  # Terrain generators loop for long, and nothing of theirs is needed.
_GROUNDS = {"add_ground": "plane", "add_triangle_mesh": "mesh", "add_heightfield": "height_field"}
_SHAPES = {"create_box": ("box", 3), "create_sphere": ("sphere", 1), "create_capsule": ("capsule", 2)}

_ASSET_OPTIONS = (
    *("fix_base_link", "collapse_fixed_joints", "replace_cylinder_with_capsule", "disable_gravity"),
    *("vhacd_enabled", "convex_decomposition_from_submeshes"),
)


@dataclass(frozen=True, eq=False)
class GymAsset:
    """A file or a shape. Its values may each be an `Unknown`."""

    options: Any
    path: Any = None
    shape: str = ""
    sizes: tuple[Any, ...] = ()


@dataclass(eq=False)
class GymActor:
    """The arguments of one `create_actor`. They may each be an `Unknown`."""

    name: Any
    asset: Any
    position: list[Any]
    rotation: list[Any]  # x, y, z, w
    apart: bool  # Its collision group is not its env's.
    filter: Any
    place: SourceSpan | None
    scale: Any = 1.0
    condition: Unknown | None = None  # What decides whether it is made.
    copies: Unknown | None = None  # What decides how many of it there are.


@dataclass
class Trace:
    actors: list[GymActor] = field(default_factory=list)
    grounds: set[str] = field(default_factory=set)
    cameras: list[tuple[Any, Any]] = field(default_factory=list)  # The width and height of those that each env has.
    aggregate: bool = False
    task: Instance | None = None  # The object whose method made the envs.
    errors: list[Unknown] = field(default_factory=list)  # Where it would raise with this config.
    cut_short: str = ""  # Why the code was not followed to its end.


class _Done(Exception):
    pass


def follow(reader: SourceReader, start: Callable[[], object]) -> Trace:
    """`start` calls the task's class. Its env count must be unknown, so that one round of its loop stands for all."""
    tracer = _Tracer(reader)
    reader.watch, reader.loop_steps, reader.eager = tracer.see, _LOOP_STEPS, False
    reader.passed_errors = tracer.trace.errors
    try:
        with contextlib.suppress(_Done), reader.within_limits():
            start()
    except RaisedError as error:
        tracer.trace.cut_short = f"it comes to {reader.explain(error.why)}"
    except TooLongError as error:
        tracer.trace.cut_short = str(error)
    return tracer.trace


class _Tracer:
    def __init__(self, reader: SourceReader) -> None:
        self.trace = Trace()
        self._reader, self._structs = reader, Structs(reader)
        self._env: Instance | None = None
        self._index: Unknown | None = None  # The env's number.
        self._depths = 0, 0  # The loops and the branches that were open when the env was made.

    def see(self, call: Call) -> Any:
        if call.name == "get_axis_params":  # It is numpy's work, in the task's utilities or Isaac Gym's.
            value, axis = call.arg(0, "value"), call.arg(1, "axis_idx")
            along = [value if axis == one else 0.0 for one in (1, 2)]
            return [call.arg(2, "x_value", 0.0), *along] if axis in (1, 2) else axis
        if not isinstance(call.callee, Unknown):  # The project's own function of such a name is followed.
            return NotImplemented
        maker = self._structs.makers.get(call.name)
        if maker and (".gymapi." in call.callee.name or call.name[0].isupper()):
            return open_end(call.args) or self._reader.attempt(maker, *call.args, **call.kwargs)
        if call.name in _SHAPES:
            shape, count = _SHAPES[call.name]
            sizes = tuple(call.arg(1 + one) for one in range(count))
            return GymAsset(self._options(call, count + 1), shape=shape, sizes=sizes)
        if call.name in _GROUNDS:
            self.trace.grounds.add(_GROUNDS[call.name])
        self.trace.aggregate |= call.name == "begin_aggregate"
        handler = getattr(self, f"_on_{call.name}", None)
        return handler(call) if handler else NotImplemented

    def _on_load_asset(self, call: Call) -> GymAsset:
        def join(root: str, file: str) -> str:
            return str(self._reader.project.resolve(os.path.join(root, file)))

        path = self._reader.compute(join, call.arg(1, "rootpath"), call.arg(2, "filename"))
        return GymAsset(self._options(call, 3), path)

    _on_load_urdf = _on_load_mjcf = _on_load_asset

    def _on_create_env(self, call: Call) -> Instance:
        if self.trace.actors:  # The loop's length was known after all.
            raise _Done
        reader = self._reader
        self._env, self._depths = Instance(), (len(reader.rounds), len(reader.journal.open))
        self._index = reader.rounds[-1] if reader.rounds else None
        receiver = call.frame.method_of and call.frame.method_of[1]
        self.trace.task = receiver if isinstance(receiver, Instance) else None
        return self._env

    def _on_create_actor(self, call: Call) -> GymActor:
        reader, (loops, branches) = self._reader, self._depths
        position, rotation = self._structs.parts(call.arg(2, "pose"), "pr")
        group = call.arg(4, "group", -1)
        is_shifted = isinstance(group, Unknown) and group.shifted is self._index
        actor = GymActor(
            name=call.arg(3, "name"),
            asset=call.arg(1, "asset"),
            position=self._structs.parts(position, "xyz"),
            rotation=self._structs.parts(rotation, "xyzw"),
            apart=bool(self._index and self.trace.actors and is_shifted),
            filter=call.arg(5, "filter", -1),
            place=reader.place,
            condition=next((branch.doubt for branch in reader.journal.open[branches:]), None),
            copies=next(iter(reader.rounds[loops:]), None),
        )
        reader.budget.spend(100)
        self.trace.actors.append(actor)
        return actor

    def _on_set_actor_scale(self, call: Call) -> None:
        if isinstance(actor := call.arg(1), GymActor):
            actor.scale = call.arg(2)

    def _on_create_camera_sensor(self, call: Call) -> Unknown:
        if self._index and self._index in self._reader.rounds and len(self._reader.journal.open) <= self._depths[1]:
            size = (self._reader.attribute(call.arg(1), side, None) for side in ("width", "height"))
            self.trace.cameras.append((next(size), next(size)))
        return self._reader.unknown("a camera")

    def _on_prepare_sim(self, call: Call) -> None:
        raise _Done

    def _options(self, call: Call, index: int) -> Any:
        """Tasks go on to change the same options for their next asset."""
        return self._reader.copy(call.arg(index, "options") or self._structs.asset_options(), deep=True)


def turn(axis: Sequence[float], angle: float) -> tuple[float, ...]:
    """Returns the quaternion of a rotation about an axis, as w, x, y, z."""
    return (math.cos(angle / 2), *(part * math.sin(angle / 2) / math.hypot(*axis) for part in axis))


def _euler(roll: float, pitch: float, yaw: float) -> tuple[float, ...]:
    return fields.turned(fields.turned(turn((0, 0, 1), yaw), turn((0, 1, 0), pitch)), turn((1, 0, 0), roll))


class Structs:
    """The small structs of `gymapi`, as the reader's own objects. `makers` has each constructor by its name."""

    def __init__(self, reader: SourceReader) -> None:
        self._reader, self._new = reader, functools.partial(reader.new, by_value=True)
        sums = {"__add__": operator.add, "__sub__": operator.sub, "__mul__": operator.mul}
        self._vector = Class({name: Native(self._entrywise(function)) for name, function in sums.items()})
        self._rotation = Class({"__mul__": Native(self._times), "normalize": Native(lambda rotation: rotation)})
        self.makers: dict[str, Callable[..., Any]] = {
            "Vec3": self.vector,
            "Quat": self.rotation,
            "from_axis_angle": lambda axis, angle: self._rotation_by(turn, self.parts(axis, "xyz"), angle),
            "from_euler_zyx": lambda *angles: self._rotation_by(_euler, *angles),
            "Transform": self._transform,
            "VhacdParams": lambda: self._new(Class(), max_convex_hulls=0),
            "AssetOptions": self.asset_options,
            "CameraProperties": lambda: reader.new(Class(), width=1600, height=900),
        }

    def parts(self, struct: Any, names: str) -> list[Any]:
        return [self._reader.attribute(struct, name, self._reader.unknown("an object")) for name in names]

    def vector(self, x: Any = 0.0, y: Any = 0.0, z: Any = 0.0) -> Instance:
        return self._new(self._vector, x=x, y=y, z=z)

    def rotation(self, x: Any = 0.0, y: Any = 0.0, z: Any = 0.0, w: Any = 1.0) -> Instance:
        return self._new(self._rotation, x=x, y=y, z=z, w=w)

    def asset_options(self) -> Instance:
        return self._new(Class(), vhacd_params=self.makers["VhacdParams"](), **dict.fromkeys(_ASSET_OPTIONS, False))

    def _transform(self, p: Any = None, r: Any = None) -> Instance:
        copy = self._reader.copy
        return self._new(Class(), p=copy(p or self.vector()), r=copy(r or self.rotation()))

    def _entrywise(self, function: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Instance]:
        def apply(left: Any, right: Any) -> Instance:
            others = [right] * 3 if isinstance(right, (int, float)) else self.parts(right, "xyz")
            pairs = zip(self.parts(left, "xyz"), others)
            sums = (self._reader.compute(lambda a, b: function(float(a), float(b)), *pair) for pair in pairs)
            return self.vector(*sums)

        return apply

    def _times(self, left: Any, right: Any) -> Any:
        return self._rotation_by(fields.turned, self.parts(left, "wxyz"), self.parts(right, "wxyz"))

    def _rotation_by(self, function: Callable[..., Any], *args: Any) -> Any:
        parts = self._reader.compute(function, *args)
        return self.rotation(**dict(zip("wxyz", parts))) if isinstance(parts, tuple) else parts
