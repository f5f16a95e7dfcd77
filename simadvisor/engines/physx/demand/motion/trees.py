"""Groups a scene's moving bodies into kinematic trees."""

from __future__ import annotations

import itertools
import math
from dataclasses import dataclass, replace

from simadvisor.engines.physx.demand.arrays import TWIST
from simadvisor.engines.physx.demand.constants import budgets
from simadvisor.scene.assets.model import Asset, Joint

ROOT_DOFS = TWIST  # A floating tree's first coordinates: a turn about its root's centre, then a move.


@dataclass(frozen=True)
class KinematicTree:
    """Bodies that move together. Each joint's parent is the root, or the child of an earlier joint."""

    root: int
    joints: list[Joint]
    floating: bool

    @property
    def bodies(self) -> list[int]:
        return [self.root, *(joint.child for joint in self.joints)]

    @property
    def root_dofs(self) -> int:
        return ROOT_DOFS if self.floating else 0

    @property
    def dofs(self) -> int:
        return self.root_dofs + sum(len(joint.axes) for joint in self.joints)


def find_trees(model: Asset) -> list[KinematicTree]:
    """Returns the articulations, then the other moving bodies, grouped by the joints between them.

    A joint that would close a loop is left out, so a linkage moves more freely than the real one.
    """
    pinned = {joint.child for joint in model.joints if joint.parent is None}  # Joined to the world.
    articulations = _articulations(model, pinned)
    links = {body for tree in articulations for body in tree.bodies}
    loose = {index for index, body in enumerate(model.bodies) if body.motion == "dynamic"} - links - pinned
    joints = _joints_from_each_body(model)
    anchors = sorted(set(joints) - links - loose)  # They never move, but loose bodies may hang from them.

    def grown(tree: KinematicTree) -> KinematicTree:
        """Takes into the tree every body that is still loose and that joints lead to."""
        bodies = tree.bodies
        for body in bodies:  # The list grows as it is read.
            for joint in joints.get(body, ()):
                if joint.child in loose:
                    loose.remove(joint.child)
                    tree.joints.append(joint)
                    bodies.append(joint.child)
        return tree

    trees = [grown(tree) for tree in articulations]
    hanging = [grown(KinematicTree(body, [], floating=False)) for body in anchors]
    trees += [tree for tree in hanging if tree.joints]
    for body in sorted(loose):
        if body in loose:
            loose.remove(body)
            trees.append(grown(KinematicTree(body, [], floating=True)))
    # Every tree is padded to the largest, so a scene of very many things can afford only small robots.
    most = min(budgets.MAX_DOFS, max(math.isqrt(budgets.MASS_ENTRIES // len(model.bodies)), ROOT_DOFS))
    return [_stiffened(tree, most) for tree in trees]


def _articulations(model: Asset, pinned: set[int]) -> list[KinematicTree]:
    trees = []
    for one in model.articulations:
        joints = [model.joints[index] for index in one.joints]
        held = one.fixed or not pinned.isdisjoint([one.root, *(joint.child for joint in joints)])
        trees.append(KinematicTree(one.root, joints, floating=not held))
    return trees


def _joints_from_each_body(model: Asset) -> dict[int, list[Joint]]:
    """Returns each body's joints to other bodies, turned round where needed so that it is their parent."""
    joints: dict[int, list[Joint]] = {}
    for joint in model.joints:
        if joint.parent is not None:
            joints.setdefault(joint.parent, []).append(joint)
            joints.setdefault(joint.child, []).append(_reversed(joint, joint.parent))
    return joints


def _reversed(joint: Joint, parent: int) -> Joint:
    axes = tuple(replace(one, lower=-one.upper, upper=-one.lower, position=-one.position) for one in joint.axes[::-1])
    return Joint(joint.name, joint.child, parent, joint.child_frame, joint.parent_frame, axes)


def _stiffened(tree: KinematicTree, most: int) -> KinematicTree:
    """Locks the joints of a very long tree beyond the first, since the cost grows as the cube of their number."""
    dofs = itertools.accumulate(len(joint.axes) for joint in tree.joints)
    joints = [one if count <= most else replace(one, axes=()) for one, count in zip(tree.joints, dofs)]
    return replace(tree, joints=joints)
