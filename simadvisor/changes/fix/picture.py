"""An asset's colliders before and after, side by side, as an SVG file."""

from __future__ import annotations

import colorsys
import math
from typing import Collection, Iterator, NamedTuple, Sequence

import numpy as np

from simadvisor.changes import touching
from simadvisor.changes.fix import solids
from simadvisor.engines.physx.cooking.colliders import Collider
from simadvisor.report.markup import Markup, tag
from simadvisor.scene.assets import poses
from simadvisor.scene.assets.model import Asset

_PANEL, _MARGIN, _HEAD = 520, 24, 64  # In pixels.
_TILT = math.radians(18)
_TURNS = 12  # Views around the vertical, of which the one that shows the most is taken.
_LIGHT = np.array([-0.35, 0.55, 0.76])  # Rightwards, upwards and towards the viewer.
_MOST_SHAPES = 1500  # Those of the changed links come first.
_HUES = 0.381966  # The golden section, so that neighbours differ most.
_KEY = "Each shape of a changed link has a colour. Grey links are as they were."


class _Drawn(NamedTuple):
    triangles: np.ndarray
    hue: float | None  # None for a link that was not changed.


def before_and_after(model: Asset, old: Sequence[Collider], new: Sequence[Collider], changed: Collection[int]) -> str:
    """Draws the actor that has the `changed` bodies, with its joints at their spawn positions."""
    frames, actors = poses.at_spawn(model), {model.bodies[body].actor for body in changed}
    own = [
        [one for one in each if model.bodies[one.body].actor in actors and one.kind != "plane"] for each in (old, new)
    ]
    panels = [list(_drawn(colliders, frames, changed)) for colliders in own]
    points = np.concatenate([one.triangles.reshape(-1, 3) for panel in panels for one in panel])
    view = max(map(_view, range(_TURNS)), key=lambda view: np.ptp(points @ view.T, axis=0)[:2].prod())
    low, high = (points @ view.T).min(axis=0), (points @ view.T).max(axis=0)
    scale = _PANEL / (high - low)[:2].max()
    wide, tall = np.maximum((high - low)[:2] * scale, (280, 0))
    parts = []
    for side, (title, panel, colliders) in enumerate(zip(("Before", "After"), panels, own)):
        left = _MARGIN + side * (wide + _MARGIN)
        origin = np.array([left + wide / 2 - scale * (low[0] + high[0]) / 2, _HEAD + scale * high[1]])
        parts.append(_text(f"{title}: {len(colliders):,} shapes", left, 36, 20))
        parts.append(tag("g", *_faces(panel, view, scale, origin), stroke_width=0.6, stroke_linejoin="round"))
    width, height = round(2 * wide + 3 * _MARGIN), round(_HEAD + tall + 3 * _MARGIN)
    parts += _scale_bar(scale, height - 1.7 * _MARGIN)
    parts.append(_text(_KEY, _MARGIN, height - 14, 13))
    size = {"width": width, "height": height}
    title = tag("title", "Collision shapes before and after")
    box, space = f"0 0 {width} {height}", "http://www.w3.org/2000/svg"
    return tag("svg", title, tag("rect", fill="#fff", **size), *parts, xmlns=space, viewBox=box, **size) + "\n"


def _drawn(colliders: Sequence[Collider], frames: Sequence[np.ndarray], changed: Collection[int]) -> Iterator[_Drawn]:
    for number, one in enumerate(sorted(colliders, key=lambda one: one.body not in changed)[:_MOST_SHAPES]):
        triangles = touching.moved(frames[one.body], solids.of_collider(one).triangles)
        yield _Drawn(triangles, number * _HUES % 1 if one.body in changed else None)


def _view(number: int) -> np.ndarray:
    """Returns the directions rightwards, upwards and towards the viewer, as rows."""
    turn = poses.about(poses.X, _TILT - math.pi / 2) @ poses.about(poses.Z, math.tau * (number + 0.5) / _TURNS)
    return turn[:3, :3]


def _faces(panel: Sequence[_Drawn], view: np.ndarray, scale: float, origin: np.ndarray) -> Iterator[Markup]:
    """Yields the triangles that face the viewer, the furthest first."""
    faces = []
    for one in panel:
        seen = one.triangles @ view.T
        normals = np.cross(seen[:, 1] - seen[:, 0], seen[:, 2] - seen[:, 0])
        front = normals[:, 2] > 0
        light = np.maximum(normals[front] @ _LIGHT / np.linalg.norm(normals[front], axis=1), 0)
        faces += [(corners[:, 2].mean(), corners, one.hue, lit) for corners, lit in zip(seen[front], light)]
    for _, corners, hue, lit in sorted(faces, key=lambda face: face[0]):
        tone = (0.0, 0.5 + 0.35 * lit, 0.0) if hue is None else (hue, 0.32 + 0.36 * lit, 0.55)
        colour = "#" + "".join(f"{round(255 * part):02x}" for part in colorsys.hls_to_rgb(*tone))
        outline = " ".join(f"{x:.1f},{y:.1f}" for x, y in origin + corners[:, :2] * (scale, -scale))
        yield tag("path", d=f"M{outline}Z", fill=colour, stroke=colour)


def _scale_bar(scale: float, y: float) -> list[Markup]:
    metres = 10.0 ** math.floor(math.log10(_PANEL / 2.5 / scale))
    bar = tag("path", d=f"M{_MARGIN},{y:.0f}h{metres * scale:.1f}", stroke="#222", stroke_width=2)
    return [bar, _text(f"{1000 * metres:,g} mm", _MARGIN + metres * scale + 8, y + 4, 13)]


def _text(words: str, x: float, y: float, size: int) -> Markup:
    return tag("text", words, x=round(x), y=round(y), font_size=size, font_family="sans-serif", fill="#222")
