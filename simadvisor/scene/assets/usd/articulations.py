"""Builds the trees of links, and picks each root, by omni.physx's rules."""

from __future__ import annotations

from dataclasses import replace
from typing import Mapping, Sequence

from simadvisor.scene.assets.draft import Draft
from simadvisor.scene.assets.model import Articulation
from simadvisor.scene.assets.usd import prims
from simadvisor.scene.assets.usd.joints import backwards
from simadvisor.scene.assets.usd.walk import Visit

ROOT = "PhysicsArticulationRootAPI"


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
            root, anchor = (seed, None) if on_body else graph.elect(seed)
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

    def elect(self, seed: int) -> tuple[int, int | None]:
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
                axes=backwards(joint.axes),
            )
