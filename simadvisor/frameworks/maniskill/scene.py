"""Makes the scene of each kind of env from what `child/` read in SAPIEN."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from dataclasses import replace
from typing import Any, Dict, Iterator, Sequence

import numpy as np

from simadvisor.errors import AdvisorError
from simadvisor.scene import parts
from simadvisor.scene.assets import limits, triangles
from simadvisor.scene.assets.model import Articulation, Asset, Axis, Body, Joint, Mesh, Shape, ShapeKind
from simadvisor.scene.built import representatives
from simadvisor.scene.capture import EnvKind
from simadvisor.scene.model import Actor, Scene
from simadvisor.scene.placing import lowest_point
from simadvisor.scene.spec import Layout
from simadvisor.support.notes import Note

Data = Dict[str, Any]

_KINDS: dict[str, ShapeKind] = {
    "Box": "box",
    "Sphere": "sphere",
    "Capsule": "capsule",
    "Cylinder": "cylinder",
    "Plane": "plane",
    "ConvexMesh": "mesh",
    "TriangleMesh": "mesh",
}
_ALONG_X = ("Capsule", "Cylinder", "Plane")  # In SAPIEN. Ours lie along Z.
_Z_TO_X = np.array([[0.0, 0, 1, 0], [0, 1, 0, 0], [-1, 0, 0, 0], [0, 0, 0, 1]])
_GROUNDS = ("Plane", "TriangleMesh")
_BALL = tuple(Axis("angular", one, driven=False) for one in ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)))
_UNLIMITED = 1e9  # SAPIEN writes "no limit" as a large number.


def assemble(answer: Data, layout: Layout, complete: bool) -> tuple[EnvKind, ...]:
    """Returns the kinds of env, the most intricate first."""
    meshes = [
        triangles.checked(np.reshape(one["vertices"], (-1, 3)), np.reshape(one["faces"], (-1, 3)), "A collision mesh")
        for one in answer["meshes"]
    ]
    maker, first = _Maker(meshes), answer["reset"][0]
    others = answer["loaded"][1:]
    grounds = _shared_grounds(others)
    models = [maker.env(_with_shared(one, one, grounds)) for one in answer["reset"]]
    shares = [1.0] * len(models)
    seen = {_signature(first, grounds): 0}
    for other in others:
        number = seen.setdefault(_signature(other, ()), len(models))
        if number == len(models):
            models.append(maker.env(_with_shared(maker.posed_like(first, other), first, grounds)))
            shares.append(0.0)
        shares[number] += 1
    if not all(model.shapes for model in models):
        raise AdvisorError("it holds no collision shapes, so there is nothing to estimate")
    kinds = []
    for share, model in representatives(list(zip(shares, models))):
        names = dict.fromkeys(model.bodies[shape.body].actor for shape in model.shapes)
        actors = tuple(Actor(name, "capture") for name in names)
        model = replace(model, notes=tuple(_notes(model, answer["first_step"][0])))
        scene = Scene(model, actors, layout, answer["dt"], complete, aggregates=False)
        kinds.append(EnvKind(share, replace(scene, first_step=tuple(answer["first_step"]))))
    return tuple(kinds)


def _notes(model: Asset, first_contacts: int) -> Iterator[Note]:
    if first_contacts:
        message = f"The step before the first reset makes {first_contacts:,} contacts per env, as counted on the CPU."
        yield Note("assumed", f"{message} That is a floor.", "Initial poses that keep things apart lower it.")
    if any(shape.kind == "plane" and not model.bodies[shape.body].shared for shape in model.shapes):
        message = "Each env has a plane of its own, which reaches all other envs at any spacing."
        yield Note("assumed", message, "Build one plane for all envs, as `build_ground` does.")


def _shapes(thing: Data) -> Iterator[Data]:
    return (shape for link in thing["links"] for shape in link["shapes"])


def _shared_grounds(others: Sequence[Data]) -> tuple[str, ...]:
    """Returns the kinds of static shape that only the first env has. Unless told not to, ManiSkill builds one plane."""
    if not others:
        return ("Plane",)
    kinds = {one["kind"] for env in others for thing in env["things"] if _is_static(thing) for one in _shapes(thing)}
    return tuple(kind for kind in _GROUNDS if kind not in kinds)


def _is_static(thing: Data) -> bool:
    return bool(thing["motion"] == "static")


def _is_ground(thing: Data, shape: Data, grounds: Sequence[str]) -> bool:
    return _is_static(thing) and shape["kind"] in grounds


def _with_shared(env: Data, first: Data, grounds: Sequence[str]) -> Data:
    """Returns `env` with the first env's grounds as things of their own, which all envs share."""

    def part(thing: Data, shared: bool) -> Data:
        shapes = [one for one in _shapes(thing) if _is_ground(thing, one, grounds) == shared]
        return {**thing, "shared": shared, "links": [{**thing["links"][0], "shapes": shapes}]}

    own = [part(thing, False) if _is_static(thing) else thing for thing in env["things"]]
    return {**env, "things": own + [part(thing, True) for thing in first["things"] if _is_static(thing)]}


def _signature(env: Data, grounds: Sequence[str]) -> tuple[object, ...]:
    """Is the same for two envs with the same shapes, leaving the grounds aside."""
    shapes = (
        (thing["motion"], one["kind"], one.get("mesh", -1), tuple(one.get("half", ())), tuple(one["groups"]))
        for thing in env["things"]
        for one in _shapes(thing)
        if not _is_ground(thing, one, grounds)
    )
    return tuple(sorted(Counter(shapes).items()))


class _Maker:
    def __init__(self, meshes: Sequence[Mesh]) -> None:
        self._meshes = meshes

    def env(self, env: Data) -> Asset:
        things = [self._thing(thing) for thing in env["things"]]
        starts = [0, *itertools.accumulate(len(thing.bodies) for thing in things)]
        model = parts.join(things)
        ties = tuple(_tie(tie, starts) for tie in env["ties"])
        groups = [tuple(shape["groups"]) for thing in env["things"] for shape in _shapes(thing)]
        model = replace(model, joints=model.joints + ties, filters=tuple(_filters(groups)))
        used = {shape.body for shape in model.shapes} | {body for tie in ties for body in (tie.parent, tie.child)}
        kept = {index for index, body in enumerate(model.bodies) if body.motion != "static" or index in used}
        if len(kept) > limits.BODIES or len(model.shapes) > limits.SHAPES:
            raise AdvisorError(f"it has over the limit of {limits.BODIES:,} bodies or {limits.SHAPES:,} shapes per env")
        return parts.subset(model, kept)

    def posed_like(self, reset: Data, loaded: Data) -> Data:
        """Puts each thing of an env that was only loaded where the reset put its namesake, or else its like."""
        names = {thing["name"] for thing in loaded["things"]}
        by_name = {thing["name"]: thing for thing in reset["things"]}
        unnamed = [thing for thing in reset["things"] if thing["name"] not in names]
        things = []
        for thing in loaded["things"]:
            alike = (one for one in unnamed if one["motion"] == thing["motion"])
            like = by_name.get(thing["name"]) or next(alike, None)
            unnamed = [one for one in unnamed if one is not like]
            things.append(thing if like is None or _is_static(thing) else self._moved(thing, like))
        return {**loaded, "things": things}

    def _moved(self, thing: Data, like: Data) -> Data:
        axes = (link["joint"]["axis"] for link in like["links"][1:] if "axis" in link["joint"])
        positions = {axis["name"]: axis["position"] for axis in axes}

        def posed(link: Data) -> Data:
            axis = link.get("joint", {}).get("axis")
            if axis is None or axis["name"] not in positions:
                return link
            return {**link, "joint": {**link["joint"], "axis": {**axis, "position": positions[axis["name"]]}}}

        moved = {**thing, "pose": np.array(like["pose"]), "links": [posed(link) for link in thing["links"]]}
        if thing["motion"] == "dynamic":  # An object of another height still stands on what the first one does.
            moved["pose"][2, 3] += self._lowest(like) - self._lowest(moved)
        return moved

    def _lowest(self, thing: Data) -> float:
        pose = np.array(thing["pose"])
        return min((lowest_point(shape, pose) for shape in self._thing(thing).shapes), default=pose[2, 3])

    def _thing(self, thing: Data) -> Asset:
        name, is_tree = thing["name"], thing["motion"].endswith("tree")
        bodies: list[Body] = []
        shapes: list[Shape] = []
        joints: list[Joint] = []
        for number, link in enumerate(thing["links"]):
            pose, label = np.array(thing["pose"]), f"{name}/{link['name']}" if is_tree else name
            if number:
                joints.append(_joint(link["joint"], number, label))
                above = bodies[link["joint"]["parent"]].pose
                pose = above @ joints[-1].parent_frame @ np.linalg.inv(joints[-1].child_frame)
            motion: Any = "dynamic" if is_tree else thing["motion"]
            shared = thing.get("shared", False)
            bodies.append(Body(label, pose, motion, link["mass"], link["gravity"], actor=name, shared=shared))
            shapes += [self._shape(one, number, bodies[-1], index) for index, one in enumerate(link["shapes"])]
        tree = Articulation(0, tuple(range(len(joints))), thing["motion"] == "fixed_tree", self_collision=True)
        return Asset(tuple(bodies), tuple(shapes), tuple(joints), (tree,) if is_tree else ())

    def _shape(self, row: Data, number: int, body: Body, index: int) -> Shape:
        kind, pose = row["kind"], np.array(row["pose"])
        x, y, z = row.get("half", (0.0, 0.0, 0.0))
        return Shape(
            name=f"{body.name}/{index}",
            body=number,
            kind=_KINDS[kind],
            pose=pose @ _Z_TO_X if kind in _ALONG_X else pose,
            half_extents=(x, y, z),
            mesh=self._meshes[row["mesh"]] if "mesh" in row else None,
            approximation="convex_hull" if kind != "TriangleMesh" else "sdf" if body.motion == "dynamic" else "none",
            contact_offset=row["offsets"][0],
            rest_offset=row["offsets"][1],
        )


def _joint(row: Data, child: int, name: str) -> Joint:
    axes = (_axis(row["axis"]),) if "axis" in row else ()
    return Joint(name, row["parent"], child, np.array(row["in_parent"]), np.array(row["in_child"]), axes)


def _axis(row: Data) -> Axis:
    lower, upper = (limit if abs(limit) < _UNLIMITED else math.copysign(math.inf, limit) for limit in row["limits"])
    stiffness, damping, force = row["drive"]
    axis = Axis("linear" if row["slides"] else "angular", (1.0, 0.0, 0.0), lower, upper, row["position"])
    limited = force if 0 < force < _UNLIMITED else None
    if stiffness:
        return replace(axis, name=row["name"], stiffness=stiffness, damping=damping, max_force=limited)
    # A joint under velocity or force control can get anywhere too, so it has the gains of an unknown drive.
    return replace(axis, name=row["name"], driven=row["controlled"], max_force=limited)


def _tie(row: Data, starts: Sequence[int]) -> Joint:
    """A joint outside an articulation, as closes a gripper's loop, is taken to hold only a point."""
    parent, child = (end and starts[end[0]] + end[1] for end in (row["parent"], row["child"]))
    return Joint("tie", parent, child, np.array(row["in_parent"]), np.array(row["in_child"]), _BALL)


def _filters(groups: Sequence[tuple[int, ...]]) -> Iterator[tuple[frozenset[int], frozenset[int]]]:
    """Yields each class of shapes with those that SAPIEN's filter keeps it from."""
    members: dict[tuple[int, ...], list[int]] = {}
    for shape, words in enumerate(groups):
        members.setdefault(words, []).append(shape)
    classes = list(members)
    for number, words in enumerate(classes):
        apart = [shape for other in classes[number:] if not _collide(words, other) for shape in members[other]]
        if apart:
            yield frozenset(members[words]), frozenset(apart)


def _collide(a: tuple[int, ...], b: tuple[int, ...]) -> bool:
    """Each has a type, an affinity, a mask to ignore, and a word that holds a scene's number above an ID."""
    same_scene, same_id = a[3] >> 16 == b[3] >> 16, a[3] & 0xFFFF == b[3] & 0xFFFF
    return same_scene and not (same_id and a[2] & b[2]) and bool(a[0] & b[1] or a[1] & b[0])
