#!/usr/bin/env python3
"""Writes the sample robots as URDF files with small meshes. The same files come out on every run.

usage: make_samples.py [FOLDER]     (default: assets/samples)
"""

from __future__ import annotations

import math
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterable, Sequence

Vector = Sequence[float]
ORIGIN = (0.0, 0.0, 0.0)
X, Y, Z = (1, 0, 0), (0, 1, 0), (0, 0, 1)


def words(values: Iterable[float]) -> str:
    """Rounds, so that the last bits of a platform's sine do not reach the files."""
    return " ".join(f"{round(value, 5) + 0.0:g}" for value in values)


def loft(rings: Sequence[Sequence[Vector]]) -> str:
    """Returns the closed OBJ surface through convex rings of points, each anticlockwise seen from the next."""
    sides, top = len(rings[0]), (len(rings) - 1) * len(rings[0])
    faces = [face for i in range(1, sides - 1) for face in ((0, i + 1, i), (top, top + i, top + i + 1))]
    for low in range(0, top, sides):
        for i in range(sides):
            a, b = low + i, low + (i + 1) % sides
            faces += [(a, b, b + sides), (a, b + sides, a + sides)]
    lines = [f"v {words(point)}" for ring in rings for point in ring]
    return "\n".join(lines + [f"f {a + 1} {b + 1} {c + 1}" for a, b, c in faces]) + "\n"


def around(radius: float, angle: float, z: float) -> Vector:
    return (radius * math.cos(angle), radius * math.sin(angle), z)


def barrel(radius: float, length: float, sides: int = 12) -> str:
    """Returns a convex housing with bevelled ends, from z = 0 to `length`."""
    profile = ((0.75, 0.0), (1.0, 0.2), (0.92, 0.8), (0.7, 1.0))
    return loft([[around(r * radius, math.tau * i / sides, z * length) for i in range(sides)] for r, z in profile])


@dataclass(frozen=True)
class Part:
    """One collider."""

    geometry: str
    at: Vector = ORIGIN
    rpy: Vector = ORIGIN


def box(size: Vector, at: Vector = ORIGIN) -> Part:
    return Part(f'<box size="{words(size)}"/>', at)


def sphere(radius: float, at: Vector = ORIGIN) -> Part:
    return Part(f'<sphere radius="{radius}"/>', at)


def cylinder(radius: float, length: float, at: Vector = ORIGIN, rpy: Vector = ORIGIN) -> Part:
    return Part(f'<cylinder radius="{radius}" length="{length}"/>', at, rpy)


class Robot:
    """A URDF file in the making, with its meshes."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._lines: list[str] = []
        self._meshes: dict[str, str] = {}

    def mesh(self, name: str, text: str, at: Vector = ORIGIN, rpy: Vector = ORIGIN) -> Part:
        self._meshes[f"meshes/{name}.obj"] = text
        return Part(f'<mesh filename="meshes/{name}.obj"/>', at, rpy)

    def link(self, name: str, mass: float, size: Vector, centre: Vector, parts: Sequence[Part]) -> None:
        """Adds a link with the inertia of a solid box of `size` at `centre`."""
        xx, yy, zz = (mass * (sum(side**2 for side in size) - own**2) / 12 for own in size)
        self._lines += [
            f'  <link name="{name}">',
            f'    <inertial><origin xyz="{words(centre)}"/><mass value="{mass}"/>'
            f'<inertia ixx="{xx:.3g}" iyy="{yy:.3g}" izz="{zz:.3g}" ixy="0" ixz="0" iyz="0"/></inertial>',
            *(
                f'    <collision><origin xyz="{words(part.at)}" rpy="{words(part.rpy)}"/>'
                f"<geometry>{part.geometry}</geometry></collision>"
                for part in parts
            ),
            "  </link>",
        ]

    def joint(self, kind: str, parent: str, child: str, at: Vector, axis: Vector, span: Vector, effort: float) -> None:
        """Adds the joint `<child>_joint`. An effort of 0 marks a joint with no motor."""
        self._lines += [
            f'  <joint name="{child}_joint" type="{kind}">',
            f'    <parent link="{parent}"/><child link="{child}"/><origin xyz="{words(at)}"/>',
            f'    <axis xyz="{words(axis)}"/><limit lower="{span[0]}" upper="{span[1]}" effort="{effort}" '
            f'velocity="{1 if kind == "prismatic" else 10}"/>',
            "  </joint>",
        ]

    def files(self) -> dict[str, str]:
        head = ['<?xml version="1.0"?>', "<!-- Made by scripts/make_samples.py. -->", f'<robot name="{self.name}">']
        files = {f"{self.name}.urdf": "\n".join([*head, *self._lines, "</robot>\n"]), **self._meshes}
        return {f"{self.name}/{name}": text for name, text in files.items()}


# Radius, length and mass of each link, then the axis, range and torque of the joint below it.
ARM_LINKS = (
    (0.090, 0.16, 4.0, Z, (0, 0), 0),
    (0.075, 0.18, 3.5, Z, (-2.9, 2.9), 90),
    (0.070, 0.20, 3.0, Y, (-1.8, 1.8), 90),
    (0.065, 0.18, 2.5, Z, (-2.9, 2.9), 60),
    (0.060, 0.20, 2.0, Y, (-2.1, 2.1), 60),
    (0.052, 0.16, 1.5, Z, (-2.9, 2.9), 20),
    (0.048, 0.10, 1.0, Y, (-1.9, 1.9), 15),
    (0.045, 0.09, 0.8, Z, (-2.9, 2.9), 10),
)


def build_arm(name: str, housing: Callable[[Robot, str, float, float], list[Part]]) -> Robot:
    """Returns a 7-joint arm with a parallel gripper. `housing` gives the colliders of one link."""
    robot = Robot(name)
    for i, (radius, length, mass, axis, span, effort) in enumerate(ARM_LINKS):
        parts = housing(robot, f"link{i}", radius, length)
        robot.link(f"link{i}", mass, (2 * radius, 2 * radius, length), (0, 0, length / 2), parts)
        if i:
            robot.joint("revolute", f"link{i - 1}", f"link{i}", (0, 0, ARM_LINKS[i - 1][1]), axis, span, effort)
    for finger, side in (("left_finger", 1), ("right_finger", -1)):
        robot.link(finger, 0.08, (0.02, 0.02, 0.06), (0, 0, 0.03), [robot.mesh("finger", barrel(0.011, 0.06, 8))])
        robot.joint("prismatic", "link7", finger, (0, side * 0.012, ARM_LINKS[-1][1]), (0, side, 0), (0, 0.035), 40)
    return robot


def one_hull(robot: Robot, name: str, radius: float, length: float) -> list[Part]:
    return [robot.mesh(name, barrel(radius, length))]


def shards(robot: Robot, name: str, radius: float, length: float) -> list[Part]:
    """Returns a hollow housing as a decomposition tool leaves it: 18 slivers of wall where one hull would do."""
    bands, sectors = 3, 6
    step, height = math.tau / sectors, length / bands
    outline = ((0.7, 0), (1, 0), (1, step / 2), (1, step), (0.7, step))
    sliver = loft([[around(r * radius, angle, z) for r, angle in outline] for z in (0, height)])
    return [
        robot.mesh(f"{name}_sliver", sliver, (0, 0, band * height), (0, 0, (sector + band / 2) * step))
        for band in range(bands)
        for sector in range(sectors)
    ]


def tray(size: Vector, wall: float) -> list[Part]:
    """Returns a box with no lid, whose floor's underside is centred on the origin."""
    x, y, z = size
    ends = [box((wall, y, z), (side * (x - wall) / 2, 0, z / 2)) for side in (-1, 1)]
    sides = [box((x - 2 * wall, wall, z), (0, side * (y - wall) / 2, z / 2)) for side in (-1, 1)]
    return [box((x - 2 * wall, y - 2 * wall, wall), (0, 0, wall / 2)), *ends, *sides]


def build_cabinet() -> Robot:
    """Returns a cabinet that faces -X, with two drawers above two doors."""
    robot = Robot("cabinet")
    depth, width, height, wall = 0.5, 0.7, 0.8, 0.02
    frame = [box((depth, wall, height), (0, side * (width - wall) / 2, height / 2)) for side in (-1, 1)]
    frame += [box((depth, width - 2 * wall, wall), (0, 0, z)) for z in (0.05, 0.42, height - wall / 2)]
    frame += [box((wall, width - 2 * wall, height), ((depth - wall) / 2, 0, height / 2))]
    robot.link("frame", 25, (depth, width, height), (0, 0, height / 2), frame)
    size = (0.46, 0.62, 0.14)
    for name, z in (("bottom_drawer", 0.45), ("top_drawer", 0.62)):
        handle = [box((0.015, 0.2, 0.015), (-0.275, 0, 0.07))]
        handle += [box((0.04, 0.015, 0.015), (-0.25, side * 0.09, 0.07)) for side in (-1, 1)]
        robot.link(name, 2, size, (0, 0, 0.05), tray(size, 0.015) + handle)
        robot.joint("prismatic", "frame", name, (-0.02, 0, z), (-1, 0, 0), (0, 0.35), 0)
    for name, side in (("left_door", 1), ("right_door", -1)):
        panel, centre = (wall, 0.34, 0.38), (0, -side * 0.17, 0)
        robot.link(name, 1.5, panel, centre, [box(panel, centre), sphere(0.018, (-0.028, -side * 0.3, 0.1))])
        robot.joint("revolute", "frame", name, (-0.265, side * 0.35, 0.23), (0, 0, -side), (0, 1.57), 0)
    return robot


def build_quadruped() -> Robot:
    """Returns a 16 kg robot dog, built of primitives, with three joints a leg."""
    robot = Robot("quadruped")
    trunk, bone = (0.4, 0.13, 0.12), 0.21
    extras = [box((0.09, 0.1, 0.09), (0.27, 0, 0.02)), box((0.2, 0.1, 0.04), (-0.03, 0, 0.08))]
    robot.link("trunk", 7.6, trunk, ORIGIN, [box(trunk), *extras])
    for leg, front, left in (("fl", 1, 1), ("fr", 1, -1), ("rl", -1, 1), ("rr", -1, -1)):
        hip, thigh, calf, middle = f"{leg}_hip", f"{leg}_thigh", f"{leg}_calf", (0, 0, -bone / 2)
        motor = (0, left * 0.06, 0)
        robot.link(hip, 0.7, (0.09, 0.04, 0.09), motor, [cylinder(0.045, 0.04, motor, (math.pi / 2, 0, 0))])
        robot.link(thigh, 1.1, (0.04, 0.03, bone), middle, [box((0.04, 0.03, bone), middle)])
        shin = [cylinder(0.013, 0.16, (0, 0, -0.09)), sphere(0.023, (0, 0, -bone))]
        robot.link(calf, 0.3, (0.026, 0.026, bone), middle, shin)
        robot.joint("revolute", "trunk", hip, (front * 0.19, left * 0.05, 0), X, (-0.7, 0.7), 24)
        robot.joint("revolute", hip, thigh, (0, left * 0.1, 0), Y, (-0.8, 2.4), 24)
        robot.joint("revolute", thigh, calf, (0, 0, -bone), Y, (-2.6, -0.6), 36)
    return robot


def build_hand() -> Robot:
    """Returns a 16-joint hand, palm up: three fingers along +X and a thumb along +Y."""
    robot = Robot("hand")
    palm = (0.11, 0.12, 0.03)
    robot.link("palm", 0.5, palm, ORIGIN, [box(palm), box((0.05, 0.07, 0.05), (-0.08, 0, 0))])
    bones = (("knuckle", 0.02, 0.02), ("proximal", 0.05, 0.06), ("middle", 0.04, 0.04), ("tip", 0.035, 0.03))
    roots = {"index": (0.055, 0.043, 0), "middle": (0.055, 0, 0), "ring": (0.055, -0.043, 0), "thumb": (-0.02, 0.06, 0)}
    for finger, at in roots.items():
        along, curl, yaw = (Y, X, math.pi / 2) if finger == "thumb" else (X, (0, -1, 0), 0.0)
        parent = "palm"
        for bone, length, mass in bones:
            name, end = f"{finger}_{bone}", tuple(length * part for part in along)
            hull = robot.mesh(bone, barrel(0.014, length, 8), rpy=(0, math.pi / 2, yaw))
            robot.link(name, mass, [max(part, 0.026) for part in end], [part / 2 for part in end], [hull])
            axis, span = (Z, (-0.45, 0.45)) if parent == "palm" else (curl, (-0.15, 1.6))
            robot.joint("revolute", parent, name, at, axis, span, 0.7)
            parent, at = name, end
    return robot


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parent.parent / "assets" / "samples"
    arms = (build_arm("arm", one_hull), build_arm("decomposed_arm", shards))
    for robot in (*arms, build_cabinet(), build_quadruped(), build_hand()):
        for name, text in robot.files().items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.encode())


if __name__ == "__main__":
    main()
