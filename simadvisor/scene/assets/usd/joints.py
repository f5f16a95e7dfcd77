"""A stage's joints with their frames, limits and drives, and the articulations that omni.physx builds of them."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Literal, Mapping, Sequence

import numpy as np

from simadvisor.scene.assets import poses
from simadvisor.scene.assets.draft import Draft
from simadvisor.scene.assets.model import Articulation, Axis, Joint
from simadvisor.scene.assets.usd import prims
from simadvisor.scene.assets.usd.bodies import RIGID, Bodies
from simadvisor.scene.assets.usd.prims import Units, Visit

JOINT_TYPES = tuple(f"Physics{kind}Joint" for kind in ("", "Fixed", "Revolute", "Prismatic", "Spherical", "Distance"))
ROOT = "PhysicsArticulationRootAPI"

_DIRECTIONS = {"X": poses.X, "Y": poses.Y, "Z": poses.Z}
_FREE = (-math.inf, math.inf)


def read_joint(visit: Visit, visits: Mapping[str, Visit], bodies: Bodies, units: Units, draft: Draft) -> Joint | None:
    """Returns None for a joint that is switched off or joins nothing that moves."""
    if not prims.value(visit.prim, "physics:jointEnabled", True):
        return None
    ends: list[int | None] = []
    frames = []
    for side in "01":
        paths = prims.targets(visit.prim, f"physics:body{side}")
        target = visits.get(paths[0]) if paths else None
        if paths and target is None:
            message = f"The joint `{visit.name}` is left out: it names `{paths[0]}`, which is not in the stage."
            draft.note("assumed", message, where=visit.name)
            return None
        rigid = target and target.nearest(RIGID)
        body = bodies.index[rigid.name] if rigid else None
        body = None if body is None or draft.bodies[body].motion == "static" else body
        frame = _frame(visit, side, target.affine if target else visit.origin, draft)
        ends.append(body)
        frames.append(frame if body is None else poses.inverse(draft.bodies[body].pose) @ frame)
    first, second = ends
    collide = bool(prims.value(visit.prim, "physics:collisionEnabled", False))
    if second is not None and first != second:
        return Joint(visit.name, first, second, frames[0], frames[1], _axes(visit, units), collide)
    if first is not None and second is None:
        return Joint(visit.name, None, first, frames[1], frames[0], _backwards(_axes(visit, units)), collide)
    return None


def _backwards(axes: tuple[Axis, ...]) -> tuple[Axis, ...]:
    """Returns the same motion as seen from the joint's other end."""
    return tuple(replace(axis, direction=poses.triple(np.negative(axis.direction))) for axis in reversed(axes))


def _frame(visit: Visit, side: str, affine: np.ndarray, draft: Draft) -> np.ndarray:
    """The body's scale moves the joint's position, and leaves its rotation alone."""
    turn = prims.value(visit.prim, f"physics:localRot{side}")
    wxyz = (1, 0, 0, 0) if turn is None else (turn.GetReal(), *turn.GetImaginary())
    position = tuple(prims.value(visit.prim, f"physics:localPos{side}", (0, 0, 0)))
    draft.check_numbers(visit.name, affine, wxyz, position)
    return poses.split(affine @ poses.translation(position))[0] @ poses.from_quaternion(wxyz)


def _axes(visit: Visit, units: Units) -> tuple[Axis, ...]:
    prim, kind = visit.prim, visit.prim.GetTypeName()
    if kind == "PhysicsFixedJoint":
        return ()
    main = prims.value(prim, "physics:axis", "X")
    main = main if main in _DIRECTIONS else "X"
    if kind in ("PhysicsRevoluteJoint", "PhysicsPrismaticJoint"):
        span = prims.value(prim, "physics:lowerLimit", -math.inf), prims.value(prim, "physics:upperLimit", math.inf)
        span = _FREE if span[0] > span[1] else span
        return (_axis(visit, "angular" if kind == "PhysicsRevoluteJoint" else "linear", main, span, units),)
    if kind == "PhysicsSphericalJoint":
        cones = [prims.value(prim, f"physics:coneAngle{number}Limit", -1.0) for number in "01"]
        spans = [_FREE, *((-cone, cone) if cone >= 0 else _FREE for cone in cones)]
        letters = "XYZXY"["XYZ".index(main) :]
        return tuple(_axis(visit, f"rot{letter}", letter, span, units) for letter, span in zip(letters, spans))
    axes = []
    for token in ("transX", "transY", "transZ", "rotX", "rotY", "rotZ"):
        span = _FREE
        if f"PhysicsLimitAPI:{token}" in visit.schemas:
            low, high = (f"limit:{token}:physics:{end}" for end in ("low", "high"))
            span = prims.value(prim, low, -math.inf), prims.value(prim, high, math.inf)
        if not span[0] > span[1]:  # That is how USD locks an axis.
            axes.append(_axis(visit, token, token[-1], span, units))
    return tuple(axes)


def _axis(visit: Visit, token: str, letter: str, span: tuple[float, float], units: Units) -> Axis:
    """USD gives angles, and angular gains, by the degree."""
    prim = visit.prim
    kind: Literal["angular", "linear"] = "angular" if token.startswith(("angular", "rot")) else "linear"
    step = math.radians(1) if kind == "angular" else units.metres
    effort = units.kilograms * units.metres ** (2 if kind == "angular" else 1)
    # The engine starts a joint at its stated position, else at 0. It ignores the links' poses and the drive's target.
    stated = f"PhysicsJointStateAPI:{token}" in visit.schemas
    position = prims.value(prim, f"state:{token}:physics:position", 0.0) if stated else 0.0
    axis = Axis(kind, _DIRECTIONS[letter], span[0] * step, span[1] * step, position * step, driven=False)
    if f"PhysicsDriveAPI:{token}" not in visit.schemas:
        return axis
    drive = f"drive:{token}:physics:"
    force = prims.positive(prim, drive + "maxForce")
    axis = replace(axis, driven=True, max_force=force and force * effort)
    if prims.value(prim, drive + "type") == "acceleration":  # Such gains are not forces.
        return axis
    stiffness, damping = (
        (prims.positive(prim, drive + gain) or 0.0) * effort / step for gain in ("stiffness", "damping")
    )
    return replace(axis, stiffness=stiffness, damping=damping)


def add_articulations(
    roots: Sequence[Visit], joints: Sequence[Visit], index: Mapping[str, int], draft: Draft
) -> dict[str, set[int]]:
    """Returns the links under each root's path. `joints` are the prims of `draft.joints`; `index` finds a body."""
    graph = _Graph(joints, draft)
    links: dict[str, set[int]] = {}
    for visit in roots:
        nested = visit.parent is not None and visit.parent.nearest(ROOT) is not None
        tuned = "PhysxArticulationAPI" in visit.schemas
        if nested or (tuned and not prims.value(visit.prim, "physxArticulation:articulationEnabled", True)):
            continue
        self_collision = not tuned or bool(prims.value(visit.prim, "physxArticulation:enabledSelfCollisions", True))
        newton = None if tuned else bool(prims.value(visit.prim, "newton:selfCollisionEnabled", True))
        on_body = visit.name in index and "PhysicsRigidBodyAPI" in visit.schemas
        on_joint = [joint.child for joint in draft.joints if joint.name == visit.name]
        below = [body for name, body in index.items() if name.startswith(visit.name + "/")]
        for seed in [index[visit.name]] if on_body else on_joint or below:
            if draft.bodies[seed].motion != "dynamic" or seed in graph.taken:
                continue
            # On a body, the schema makes that body a floating root, even if a joint ties it to the world.
            root, anchor = (seed, None) if on_body else graph.find_root(seed)
            if on_body or anchor is not None or graph.edges[root]:
                links.setdefault(visit.name, set()).update(graph.add_tree(root, anchor, self_collision, newton))
    return links


class _Graph:
    """The joints that may be part of an articulation."""

    def __init__(self, visits: Sequence[Visit], draft: Draft) -> None:
        self.taken: set[int] = set()
        self.edges: list[list[tuple[int, int]]] = [[] for _ in draft.bodies]  # A joint and the body at its far end.
        self._anchors: dict[int, int] = {}  # The joint that ties a body to what does not move.
        self._generic = {visit.name for visit in visits if visit.prim.GetTypeName() == "PhysicsJoint"}
        self._draft = draft
        for number, (visit, joint) in enumerate(zip(visits, draft.joints)):
            excluded = prims.value(visit.prim, "physics:excludeFromArticulation", False)
            if excluded or visit.prim.GetTypeName() == "PhysicsDistanceJoint":
                continue
            ends = [end for end in (joint.parent, joint.child) if end is not None]
            ends = [end for end in ends if draft.bodies[end].motion == "dynamic"]
            if len(ends) == 2:
                self.edges[ends[0]].append((number, ends[1]))
                self.edges[ends[1]].append((number, ends[0]))
            elif ends:
                self._anchors.setdefault(ends[0], number)

    def find_root(self, seed: int) -> tuple[int, int | None]:
        """Returns the root of the links joined to `seed`, and the joint that fixes it, if one does."""
        members = list(self._reach(seed))
        anchored = [body for body in members if body in self._anchors]
        if anchored:
            root = max(anchored, key=lambda body: len(self.edges[body]))
            return root, self._anchors[root]
        top = self._draft.bodies[seed].name + "/"
        if all(self._draft.bodies[body].name.startswith(top) for body in members[1:]):
            return seed, None
        # The centre of a tree is the middle of its longest path.
        came_from = self._reach(members[-1])
        path = [list(came_from)[-1]]
        while path[-1] != members[-1]:
            path.append(came_from[path[-1]][1])
        middle = sorted({path[(len(path) - 1) // 2], path[len(path) // 2]}, key=members.index)
        return max(middle, key=lambda body: len(self.edges[body])), None

    def add_tree(self, root: int, anchor: int | None, self_collision: bool, newton: bool | None) -> set[int]:
        """Adds an articulation to the draft and returns its links."""
        draft, came_from = self._draft, self._reach(root)
        order = []
        for child, (number, _) in list(came_from.items())[1:]:
            self._point_at(number, child)
            joint = draft.joints[number]
            if joint.name in self._generic:  # Between links, a D6 joint can only turn.
                draft.joints[number] = replace(joint, axes=tuple(one for one in joint.axes if one.kind == "angular"))
            order.append(number)
        for number in sorted({number for body in came_from for number, _ in self.edges[body]} - set(order)):
            name = draft.joints[number].name
            draft.note(
                "assumed", f"`{name}` closes a cycle, so the engine leaves it out of the articulation.", where=name
            )
        if anchor is not None:
            # Whatever its type and wherever its other end is, the joint holds the root where it stands.
            self._point_at(anchor, root)
            joint = draft.joints[anchor]
            frame = draft.bodies[root].pose @ joint.child_frame if joint.parent is None else joint.parent_frame
            draft.joints[anchor] = replace(joint, parent_frame=frame, axes=())
        draft.articulations.append(Articulation(root, tuple(order), anchor is not None, self_collision, newton))
        self.taken.update(came_from)
        return set(came_from)

    def _reach(self, start: int) -> dict[int, tuple[int, int]]:
        """Returns the bodies joined to `start`, nearest first, each with the joint and body that lead to it."""
        came_from = {start: (-1, start)}
        queue = [start]
        for body in queue:
            for number, other in self.edges[body]:
                if other not in came_from:
                    came_from[other] = (number, body)
                    queue.append(other)
        return came_from

    def _point_at(self, number: int, child: int) -> None:
        joint = self._draft.joints[number]
        if joint.child != child:
            self._draft.joints[number] = replace(
                joint,
                parent=joint.child,
                child=child,
                parent_frame=joint.child_frame,
                child_frame=joint.parent_frame,
                axes=_backwards(joint.axes),
            )
