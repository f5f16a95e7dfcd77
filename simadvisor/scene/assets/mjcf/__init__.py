"""Reads MuJoCo's MJCF: the tree of bodies, and their joints with the actuators that drive them."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Iterator, NamedTuple
from xml.etree.ElementTree import Element

import numpy as np

from simadvisor.scene.assets import limits, poses, xml
from simadvisor.scene.assets.draft import Draft
from simadvisor.scene.assets.finder import Finder
from simadvisor.scene.assets.mjcf.document import Document, Replicas
from simadvisor.scene.assets.mjcf.geoms import GeomMasks, Geoms, add_filters, material, pairs_by_geom
from simadvisor.scene.assets.model import Articulation, Asset, Axis, Body, Joint, Shape
from simadvisor.scene.spec import Loading

_SHOWN_GROUPS = ("0", "1", "2")  # MuJoCo's viewer hides the others.


def read_mjcf(path: Path, root: Element, finder: Finder, loading: Loading) -> Asset:
    draft = Draft(path)
    add_filters(root, Walk(Document(root, finder, draft)).colliders, loading.groups, draft)
    for option in root.findall("option"):
        step = xml.number(option, "timestep", 0.0, str(path))
        draft.dt = step if 0 < step < math.inf else draft.dt
    draft.deformables += ["volume"] * len(root.findall("deformable/flex"))
    return draft.finish()


@dataclass(frozen=True, eq=False)
class _Place:
    """Where in the tree an element stands."""

    body: int | None  # None is the world.
    frame: np.ndarray  # In that body's frame.
    defaults: str
    tree: list[int] = field(default_factory=list)  # The joints of the articulation so far.


class Geom(NamedTuple):
    """A geom where it stands, whether or not it collides."""

    element: Element
    parent: Element
    settings: Element  # With its class's attributes filled in.
    frame: np.ndarray  # In its body's frame.
    shape: Shape | None


class Walk:
    """Writes out the document's replicas, walks its tree of bodies, and adds what it finds to its draft."""

    def __init__(self, document: Document) -> None:
        self.colliders: list[GeomMasks] = []
        # For `fix`, by the number of each body: its element with its default class, and its geoms.
        self.bodies: dict[int, tuple[Element, str]] = {}
        self.geoms: dict[int | None, list[Geom]] = {}
        self.shapes = Geoms(document)
        self._document, self._draft, self._visited = document, document.draft, 0
        worlds, replicas = document.root.findall("worldbody"), Replicas(document)
        if not worlds:
            raise self._draft.error("has no <worldbody>.")
        for world in worlds:
            replicas.write_out(world)
        self._joints, self._pairs = _Joints(document), pairs_by_geom(document.root)
        for world in worlds:
            self._add_children(world, _Place(None, np.eye(4), world.get("childclass", "main")))

    def _add_children(self, parent: Element, place: _Place) -> None:
        self._visited += 1 + len(parent)
        limits.check(self._visited, limits.MJCF_ELEMENTS, "elements in its bodies and their copies", self._draft.path)
        geoms = {geom: self._document.with_defaults(geom, place.defaults) for geom in parent.findall("geom")}
        drawn = {geom.get("mesh") for geom in geoms.values() if geom.get("group", "0") in _SHOWN_GROUPS}
        for element, geom in geoms.items():
            shape = self._add_geom(geom, place, geom.get("mesh", "") in drawn)
            self.geoms.setdefault(place.body, []).append(Geom(element, parent, geom, place.frame, shape))
        for child in parent:
            if child.tag == "body":
                self._add_body(child, place)
            elif child.tag == "frame":
                self._add_children(child, self._inside(child, place, self._name(place)))
            elif child.tag in ("attach", "composite", "flexcomp"):
                message = f"What the <{child.tag}> in `{self._name(place)}` makes is left out."
                remedy = "Load the model in MuJoCo and save it again, which writes those bodies out."
                self._draft.note("missing-collider", message, remedy, self._name(place))

    def _name(self, place: _Place) -> str:
        return "world" if place.body is None else self._draft.bodies[place.body].name

    def _inside(self, frame: Element, place: _Place, body: str) -> _Place:
        pose = self._document.pose(frame, f"{self._draft.path}: body `{body}`")
        defaults = frame.get("childclass", frame.get("class", place.defaults))
        return replace(place, frame=place.frame @ pose, defaults=defaults)

    def _parts(self, parent: Element, place: _Place, body: str) -> Iterator[tuple[Element, _Place]]:
        """Yields a body's own elements in order, those in its frames too."""
        for child in parent:
            if child.tag == "frame":
                yield from self._parts(child, self._inside(child, place, body), body)
            else:
                yield child, place

    def _axes(self, parts: list[tuple[Element, _Place]], body: str) -> tuple[Axis, ...] | None:
        """Returns None if the body is free."""
        axes: tuple[Axis, ...] = ()
        for part, place in parts:
            if part.tag == "freejoint":
                return None
            if part.tag == "joint":
                joint = self._document.with_defaults(part, place.defaults)
                if joint.get("type") == "free":
                    return None
                axes += self._joints.axes(joint, body, place.frame)
        return axes

    def _add_geom(self, geom: Element, place: _Place, drawn: bool) -> Shape | None:
        draft, owner = self._draft, self._name(place)
        masks = [xml.number(geom, mask, 1, f"{draft.path}: body `{owner}`") for mask in ("contype", "conaffinity")]
        if not all(map(math.isfinite, masks)):
            raise draft.error(f"`contype` and `conaffinity` in body `{owner}` must be whole numbers.")
        pairs = self._pairs.get(geom.get("name", ""), [])
        if not any(masks) and not pairs:
            return None
        name = f"{owner}/{geom.get('name') or f'geom_{len(draft.shapes)}'}"
        body = draft.add_body(Body(name, motion="static")) if place.body is None else place.body
        shape = self.shapes.read(geom, name, body, place.frame)
        if shape is not None:
            shape = replace(shape, also_visual=drawn and shape.kind == "mesh", material=material(geom, pairs))
            draft.add_shape(shape)
            self.colliders.append(GeomMasks(geom.get("name", ""), owner, int(masks[0]), int(masks[1])))
            if 0 < (density := xml.number(geom, "density", 0.0, f"{draft.path}: body `{owner}`")) < math.inf:
                draft.bodies[body] = replace(draft.bodies[body], density=density)
        return shape

    def _add_body(self, element: Element, place: _Place) -> None:
        draft = self._draft
        name = element.get("name", f"body_{len(draft.bodies)}")
        what = f"{draft.path}: body `{name}`"
        defaults = element.get("childclass", place.defaults)
        parts = list(self._parts(element, _Place(None, np.eye(4), defaults), name))
        found = self._axes(parts, name)
        free, axes = found is None, found or ()
        local = place.frame @ self._document.pose(element, what)
        mass = xml.number(next((part for part, _ in parts if part.tag == "inertial"), None), "mass", 0.0, what)
        pose = local if place.body is None else draft.bodies[place.body].pose @ local
        falls = xml.number(element, "gravcomp", 0.0, what) < 1
        body = Body(name, pose, mass=mass if 0 < mass < math.inf else None, gravity=falls)

        starts = free or place.body is None  # Whether it is the root of a new tree.
        tree: list[int] = [] if starts else place.tree
        parent = place.body
        if starts and axes:  # PhysX needs a fixed link for the body to move against.
            parent = draft.add_body(Body(f"{name}/base"))
        first = draft.add_body(body)
        self.bodies[first] = element, defaults
        if axes or not starts:
            joint_name = axes[0].name if len(axes) == 1 else name
            tree.append(draft.add_joint(Joint(joint_name, parent, first, local, axes=axes)))
        self._add_children(element, _Place(first, np.eye(4), defaults, tree))
        if not starts:
            return
        if any(draft.joints[joint].axes for joint in tree) or (free and tree):
            draft.articulations.append(Articulation(first - bool(axes), tuple(tree), not free, self_collision=True))
        elif not free:  # Nothing in it can move, so it is scenery.
            for link in (first, *(draft.joints[joint].child for joint in tree)):
                mocap = element.get("mocap") == "true"
                draft.bodies[link] = replace(draft.bodies[link], motion="kinematic" if mocap else "static")
            del draft.joints[len(draft.joints) - len(tree) :]


class _Joints:
    """Turns joints into axes."""

    def __init__(self, document: Document) -> None:
        self._document, self._draft, root = document, document.draft, document.root
        actuators = [document.with_defaults(actuator) for actuator in root.findall("actuator/*")]
        self._actuators = {actuator.get("joint", actuator.get("jointinparent")): actuator for actuator in actuators}
        # With no actuator at all, the task supplies them; and a cable can pull on any joint.
        self._all_driven = not actuators or (None in self._actuators and root.find("tendon/spatial") is not None)
        self._coupled = {joint.get("joint") for joint in root.findall("tendon/fixed/joint")}
        self._coupled |= {joint.get(end) for joint in root.findall("equality/joint") for end in ("joint1", "joint2")}

    def axes(self, joint: Element, body: str, frame: np.ndarray) -> tuple[Axis, ...]:
        """Returns the axes of a joint that has its defaults filled in. They are zero in the pose as authored.

        `frame` is the pose, in the body, of the frame in which the joint is written.
        """
        name, kind = joint.get("name", ""), joint.get("type", "hinge")
        what = f"{self._draft.path}: body `{body}`"
        if kind not in ("hinge", "slide", "ball"):
            raise self._draft.error(f"a joint of body `{body}` has the unknown type `{kind}`.")
        direction = poses.triple(frame[:3, :3] @ poses.unit(xml.numbers(joint, "axis", poses.Z, what), poses.Z))
        anchor = poses.triple(frame @ (*xml.numbers(joint, "pos", (0, 0, 0), what), 1))
        axis = self._driven(Axis("linear" if kind == "slide" else "angular", direction, anchor=anchor, name=name), what)
        lower, upper = xml.numbers(joint, "range", (0, 0), what)
        if lower < upper and joint.get("limited") != "false":
            step, rest = 1.0 if kind == "slide" else self._document.angle, xml.number(joint, "ref", 0.0, what)
            lower = -upper if kind == "ball" else lower
            axis = replace(axis, lower=(lower - rest) * step, upper=(upper - rest) * step)
        if kind == "ball":
            return tuple(replace(axis, direction=each) for each in (poses.X, poses.Y, poses.Z))
        return (axis,)

    def _driven(self, axis: Axis, what: str) -> Axis:
        actuator = self._actuators.get(axis.name)
        if actuator is None:
            return replace(axis, driven=self._all_driven or axis.name in self._coupled)
        gear = abs(xml.numbers(actuator, "gear", (1, 0, 0, 0, 0, 0), what, least=1)[0])
        span = "ctrlrange" if actuator.tag == "motor" and not actuator.get("forcerange") else "forcerange"
        force = gear * max(map(abs, xml.numbers(actuator, span, (0, 0), what)))
        axis = replace(axis, max_force=force if 0 < force < math.inf else None)
        if actuator.tag == "position":
            gains = xml.number(actuator, "kp", 1.0, what), xml.number(actuator, "kv", 0.0, what)
        elif actuator.tag == "general" and actuator.get("biastype") == "affine":
            bias = xml.numbers(actuator, "biasprm", [0] * 10, what, least=1)
            gains = -bias[1], -bias[2]
        else:
            return axis
        stiffness, damping = (gain * gear * gear if 0 < gain < math.inf else 0.0 for gain in gains)
        return replace(axis, stiffness=stiffness, damping=damping)
