"""The small structs of `gymapi`, as the reader's own objects."""

from __future__ import annotations

import math
import operator
from typing import Any, Callable, Sequence

from simadvisor.config.python import Class, Instance, Native, SourceReader

_ASSET_OPTIONS = (
    *("fix_base_link", "collapse_fixed_joints", "replace_cylinder_with_capsule", "disable_gravity"),
    *("vhacd_enabled", "convex_decomposition_from_submeshes"),
)


def product(first: Sequence[float], second: Sequence[float]) -> tuple[float, float, float, float]:
    """Multiplies two quaternions, each as x, y, z, w."""
    (x1, y1, z1, w1), (x2, y2, z2, w2) = first, second
    return (
        w1 * x2 + x1 * w2 + y1 * z2 - z1 * y2,
        w1 * y2 - x1 * z2 + y1 * w2 + z1 * x2,
        w1 * z2 + x1 * y2 - y1 * x2 + z1 * w2,
        w1 * w2 - x1 * x2 - y1 * y2 - z1 * z2,
    )


def turn(axis: Sequence[float], angle: float) -> tuple[float, ...]:
    return (*(part * math.sin(angle / 2) / math.hypot(*axis) for part in axis), math.cos(angle / 2))


def _euler(roll: float, pitch: float, yaw: float) -> tuple[float, ...]:
    return product(product(turn((0, 0, 1), yaw), turn((0, 1, 0), pitch)), turn((1, 0, 0), roll))


class Structs:
    """`makers` has each constructor by its name."""

    def __init__(self, reader: SourceReader) -> None:
        self._reader = reader
        sums = {"__add__": operator.add, "__sub__": operator.sub, "__mul__": operator.mul}
        self._vector = Class({name: Native(self._entrywise(function)) for name, function in sums.items()})
        self._rotation = Class({"__mul__": Native(self._times), "normalize": Native(lambda rotation: rotation)})
        self.makers: dict[str, Callable[..., Any]] = {
            "Vec3": self.vector,
            "Quat": self.rotation,
            "from_axis_angle": lambda axis, angle: self._rotation_by(turn, self.parts(axis, "xyz"), angle),
            "from_euler_zyx": lambda *angles: self._rotation_by(_euler, *angles),
            "Transform": self._transform,
            "VhacdParams": self._vhacd_params,
            "AssetOptions": self.asset_options,
            "CameraProperties": lambda: reader.new(Class(), width=1600, height=900),
        }

    def parts(self, struct: Any, names: str) -> list[Any]:
        return [self._reader.attribute(struct, name, self._reader.unknown("an object")) for name in names]

    def vector(self, x: Any = 0.0, y: Any = 0.0, z: Any = 0.0) -> Instance:
        return self._reader.new(self._vector, by_value=True, x=x, y=y, z=z)

    def rotation(self, x: Any = 0.0, y: Any = 0.0, z: Any = 0.0, w: Any = 1.0) -> Instance:
        return self._reader.new(self._rotation, by_value=True, x=x, y=y, z=z, w=w)

    def asset_options(self) -> Instance:
        return self._reader.new(
            Class(), by_value=True, vhacd_params=self._vhacd_params(), **dict.fromkeys(_ASSET_OPTIONS, False)
        )

    def _vhacd_params(self) -> Instance:
        return self._reader.new(Class(), by_value=True, max_convex_hulls=0)

    def _transform(self, p: Any = None, r: Any = None) -> Instance:
        copy = self._reader.copy
        return self._reader.new(Class(), by_value=True, p=copy(p or self.vector()), r=copy(r or self.rotation()))

    def _entrywise(self, function: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Instance]:
        def apply(left: Any, right: Any) -> Instance:
            others = [right] * 3 if isinstance(right, (int, float)) else self.parts(right, "xyz")
            pairs = zip(self.parts(left, "xyz"), others)
            return self.vector(
                *(self._reader.compute(lambda a, b: function(float(a), float(b)), *pair) for pair in pairs)
            )

        return apply

    def _times(self, left: Any, right: Any) -> Any:
        return self._rotation_by(product, self.parts(left, "xyzw"), self.parts(right, "xyzw"))

    def _rotation_by(self, function: Callable[..., Any], *args: Any) -> Any:
        parts = self._reader.compute(function, *args)
        return self.rotation(*parts) if isinstance(parts, tuple) else parts
