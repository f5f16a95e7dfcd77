"""Reads URDF."""

from __future__ import annotations

import math
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np

from simadvisor.scene.assets import poses, xml
from simadvisor.scene.assets.draft import Draft
from simadvisor.scene.assets.finder import Finder
from simadvisor.scene.assets.meshes import MeshFiles
from simadvisor.scene.assets.model import Articulation, Asset, Axis, Body, Joint, Shape
from simadvisor.scene.spec import Loading

_WORLD_LINKS = ("world", "world_link", "world_frame", "map", "ground")
_REQUIRED = math.nan


def read_urdf(path: Path, robot: Element, finder: Finder, loading: Loading) -> Asset:
    draft = Draft(path)
    _refuse_xacro(robot, draft)
    links = robot.findall("link")
    if not links:
        raise draft.error("has no <link>.")
    index: dict[str, int] = {}
    meshes = MeshFiles(finder, draft)
    for link in links:
        name = link.get("name", "")
        if not name or name in index:
            raise draft.error(f"two links are named `{name}`." if name else "a <link> has no name.")
        mass = xml.number(link.find("inertial/mass"), "value", 0.0, f"{path}: link `{name}`")
        index[name] = draft.add_body(Body(name, mass=mass if 0 < mass < math.inf else None))
        drawn = {mesh.get("filename") for mesh in link.findall("visual/geometry/mesh")}
        for number, collision in enumerate(_colliding(link, loading.visuals, meshes)):
            shape = Shape(f"{name}/{collision.get('name') or f'collision_{number}'}", index[name], "mesh")
            _add_collider(shape, collision, drawn, meshes, draft)
    joints = [(_joint(joint, index, draft), joint.get("type") == "floating") for joint in robot.findall("joint")]
    _add_trees(joints, draft)
    return draft.finish()


def _colliding(link: Element, visuals: str | None, meshes: MeshFiles) -> list[Element]:
    """Returns the elements that become colliders. Isaac Sim 6 fails to remove one whose mesh has many objects."""
    own = link.findall("collision")
    if visuals == "instead":
        forms = ((one, form) for one in own for form in one.findall("geometry/mesh")[:1])
        return [*link.findall("visual"), *(one for one, form in forms if meshes.has_objects(form.get("filename", "")))]
    return link.findall("visual") if visuals == "where_none" and not own else own


def _refuse_xacro(robot: Element, draft: Draft) -> None:
    used = [element for tag in ("link", "joint") for top in robot.findall(tag) for element in top.iter()]
    values = (value for element in used for key, value in element.items() if key != "filename" or "${" in value)
    has_macros = any(element.tag.startswith("xacro:") for element in robot.iter())
    if has_macros or any("${" in value or "$(" in value for value in values):
        raise draft.error("is unexpanded xacro, not URDF. Expand it first: `xacro FILE > robot.urdf`.")


def _origin(element: Element, what: str) -> np.ndarray:
    origin = element.find("origin")
    roll, pitch, yaw = xml.numbers(origin, "rpy", (0, 0, 0), what)
    turn = poses.about(poses.Z, yaw) @ poses.about(poses.Y, pitch) @ poses.about(poses.X, roll)
    return poses.translation(xml.numbers(origin, "xyz", (0, 0, 0), what)) @ turn


def extensions(collision: Element) -> Element:
    """Returns what simulators add to a <collision>, such as its friction, in an element of its own."""
    added = Element("collision", {key: value for key, value in collision.items() if key != "name"})
    added.extend([child for child in collision if child.tag not in ("origin", "geometry")])
    return added


def _material(collision: Element) -> str:
    added = [(one.tag, sorted(one.items()), (one.text or "").split()) for one in extensions(collision).iter()]
    return repr(added) if collision.tag == "collision" and added != [("collision", [], [])] else ""


def _add_collider(shape: Shape, collision: Element, drawn: set[str | None], meshes: MeshFiles, draft: Draft) -> None:
    link = draft.bodies[shape.body].name
    what = f"{draft.path}: link `{link}`"
    shape = replace(shape, pose=_origin(collision, what), material=_material(collision))
    form = collision.find("geometry/*")
    if form is None:
        raise draft.error(f"a <{collision.tag}> of link `{link}` has no geometry.")
    if form.tag == "box":
        size = xml.numbers(form, "size", [_REQUIRED] * 3, what)
        draft.add_shape(replace(shape, kind="box", half_extents=poses.triple(np.divide(size, 2))))
    elif form.tag == "sphere":
        radius = xml.number(form, "radius", _REQUIRED, what)
        draft.add_shape(replace(shape, kind="sphere", half_extents=(radius, radius, radius)))
    elif form.tag in ("cylinder", "capsule"):
        radius, length = (xml.number(form, name, _REQUIRED, what) for name in ("radius", "length"))
        shape = replace(shape, kind="cylinder" if form.tag == "cylinder" else "capsule")
        draft.add_shape(replace(shape, half_extents=(radius, radius, length / 2)))
    elif form.tag == "mesh":
        reference = form.get("filename", "")
        uniform = len(form.get("scale", "").split()) == 1
        scale = xml.numbers(form, "scale", (1,), what) * 3 if uniform else xml.numbers(form, "scale", (1, 1, 1), what)
        found = meshes.get(reference, scale, link)
        sdf = collision.find("sdf")
        if sdf is not None:
            resolution = xml.number(sdf, "resolution", shape.sdf_resolution, what)
            if not 1 <= resolution < math.inf:
                raise draft.error(f"the SDF resolution of link `{link}` must be a positive number.")
            shape = replace(shape, approximation="sdf", sdf_resolution=int(resolution))
        if found:
            draft.add_shape(replace(shape, mesh=found[0], file=found[1], also_visual=reference in drawn))
    else:
        message = f"`{link}` has a <{form.tag}> collider, which is not part of URDF and is left out."
        draft.skip_shape(message, "Use a box, sphere, cylinder, capsule or mesh.", link)


def _joint(element: Element, index: dict[str, int], draft: Draft) -> Joint:
    name = element.get("name", "")
    what = f"{draft.path}: joint `{name}`"
    ends = []
    for side in ("parent", "child"):
        end = element.find(side)
        link = "" if end is None else end.get("link", "")
        if link not in index and not (side == "parent" and link in _WORLD_LINKS):
            raise draft.error(f"the {side} of joint `{name}` is `{link}`, which is no link.")
        if link not in index:
            index[link] = draft.add_body(Body(link))
        ends.append(index[link])
    return Joint(name, ends[0], ends[1], _origin(element, what), axes=_axes(element, what, draft))


def _axes(element: Element, what: str, draft: Draft) -> tuple[Axis, ...]:
    kind, limit = element.get("type"), element.find("limit")
    if kind in ("fixed", "floating"):
        return ()
    direction = poses.triple(poses.unit(xml.numbers(element.find("axis"), "xyz", poses.X, what), poses.X))
    effort = xml.number(limit, "effort", 0.0, what)
    axis = Axis("angular", direction, max_force=effort if 0 < effort < math.inf else None)
    if kind == "continuous":
        return (axis,)
    if kind in ("spherical", "ball"):
        return tuple(replace(axis, direction=each) for each in (poses.X, poses.Y, poses.Z))
    if kind == "planar":
        plane = poses.z_onto(direction)
        return (*(replace(axis, kind="linear", direction=poses.triple(plane[:3, i])) for i in (0, 1)), axis)
    if kind not in ("revolute", "prismatic"):
        raise draft.error(f"joint `{element.get('name', '')}` has the unknown type `{kind}`.")
    lower, upper = (xml.number(limit, end, 0.0, what) for end in ("lower", "upper"))
    if limit is not None and lower <= upper and (limit.get("lower") or limit.get("upper")):
        axis = replace(axis, lower=lower, upper=upper, position=min(max(0.0, lower), upper))
    return (replace(axis, kind="linear") if kind == "prismatic" else axis,)


def _add_trees(joints: list[tuple[Joint, bool]], draft: Draft) -> None:
    """Poses the links from the root down. A floating joint, marked True, starts a new articulation."""
    below: dict[int | None, list[tuple[Joint, bool]]] = {}
    unplaced: set[int] = set()
    for joint, floating in joints:
        if joint.child in unplaced:
            raise draft.error(f"link `{draft.bodies[joint.child].name}` has two parents, so the joints form a cycle.")
        unplaced.add(joint.child)
        below.setdefault(joint.parent, []).append((joint, floating))
    roots = [body for body in range(len(draft.bodies)) if body not in unplaced]
    if len(roots) > 1:
        names = " and ".join(f"`{draft.bodies[root].name}`" for root in roots[:2])
        draft.note("assumed", f"No joint connects {names}, which URDF importers reject; each is read as a root.")
    for root in roots:
        links, order = [root], []
        for link in links:
            for joint, floating in below.get(link, ()):
                pose = draft.bodies[link].pose @ poses.across(joint)
                draft.check_numbers(joint.name, pose)
                draft.bodies[joint.child] = replace(draft.bodies[joint.child], pose=pose)
                unplaced.remove(joint.child)
                (roots if floating else links).append(joint.child)
                if not floating:
                    order.append(draft.add_joint(joint))
        fixed = draft.bodies[root].name.lower() in _WORLD_LINKS
        if order:
            draft.articulations.append(Articulation(root, tuple(order), fixed, self_collision=False))
        elif fixed:
            draft.bodies[root] = replace(draft.bodies[root], motion="static")
    if unplaced:
        raise draft.error(f"the joints above link `{draft.bodies[min(unplaced)].name}` form a cycle.")
