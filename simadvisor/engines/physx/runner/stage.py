"""Writes a scene as one self-contained USD stage: an env under `ENV`, and what all envs share beside it."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace

import numpy as np

from simadvisor.engines.physx.runner.usda import Prim, layer, split_joint, targets, vector, write_joint, write_shapes
from simadvisor.scene.assets import defaults
from simadvisor.scene.assets.defaults import GRAVITY
from simadvisor.scene.assets.model import Articulation, Asset, Body, Joint, Motion, Shape
from simadvisor.scene.assets.poses import across, at_spawn
from simadvisor.scene.placing import lowest_point

ENVS = "/World/envs"
ENV = f"{ENVS}/env_0"
PHYSICS_SCENE = "/World/physicsScene"
PROP_PREFIX = "prop_"  # Every free body of an env is named so, which lets one pattern find them all.


@dataclass(frozen=True)
class Stage:
    """A stage's text, and what a run must know of it."""

    text: str
    dt: float
    robots: tuple[str, ...]  # The roots of the env's articulations, as paths within it.
    has_props: bool
    # What the engine must report, if its statistics are read rightly: `dynamic` and `kinematic` bodies, links included,
    # `articulations`, and `colliders`. It has more shapes than those where it decomposes a mesh.
    each_env: Counter[str]
    shared: Counter[str]
    reach: float  # How far an env's bodies can be from its origin, at their spawn points, in metres.
    # The low and high corners of a box around all that is shared; None if nothing is. A plane's has no sides.
    ground: tuple[list[float], list[float]] | None

    def counts(self, num_envs: int) -> dict[str, int]:
        kinds = "dynamic", "kinematic", "articulations", "colliders"
        return {kind: self.each_env[kind] * num_envs + self.shared[kind] for kind in kinds}


def write_stage(model: Asset, dt: float) -> Stage:
    """Returns the stage of a scene's model, with each joint at its spawn position."""
    return _Writer(replace(model, joints=tuple(map(_within_limits, model.joints)))).write(dt)


class _Writer:
    def __init__(self, model: Asset) -> None:
        self.model = model
        self.world = Prim("/World")
        self.scene = self.world.add("physicsScene", "PhysicsScene")
        self.env = self.world.add("envs").add("env_0").place(np.eye(4))
        self.poses, self.loads = at_spawn(model), defaults.loads_of(model)
        self.bodies: dict[int, Prim] = {}
        self.colliders: dict[int, Prim] = {}
        self.filtered: dict[Prim, set[str]] = defaultdict(set)
        self.counts: dict[bool, Counter[str]] = defaultdict(Counter)  # By whether they are shared.
        self.shapes: dict[int, dict[int, Shape]] = defaultdict(dict)
        for index, shape in enumerate(model.shapes):
            self.shapes[shape.body][index] = shape

    def write(self, dt: float) -> Stage:
        model, radii = self.model, defaults.radii_of(self.model)
        self.scene.apply(
            "PhysxSceneAPI",
            "vector3f physics:gravityDirection = (0, 0, -1)",
            f"float physics:gravityMagnitude = {GRAVITY}",
            f"uint physxScene:timeStepsPerSecond = {max(1, round(1 / dt))}",
        )
        roots = [self._articulation(articulation) for articulation in model.articulations]
        self._other_bodies()
        self._other_joints()
        self._filters()
        own = [(pose, radius) for body, pose, radius in zip(model.bodies, self.poses, radii) if not body.shared]
        boxes = [_bounds(one, self.poses[one.body]) for one in model.shapes if model.bodies[one.body].shared]
        return Stage(
            text=layer(self.world),
            dt=dt,
            robots=tuple(root.path[len(ENV) + 1 :] for root in roots if root.path.startswith(f"{ENV}/")),
            has_props=any(prim.path.startswith(f"{ENV}/{PROP_PREFIX}") for prim in self.bodies.values()),
            each_env=self.counts[False],
            shared=self.counts[True],
            reach=max((math.hypot(*pose[:2, 3]) + radius for pose, radius in own), default=0.0),
            ground=(np.min(boxes, axis=(0, 1)).tolist(), np.max(boxes, axis=(0, 1)).tolist()) if boxes else None,
        )

    def _scope(self, body: Body, name: str) -> Prim:
        return (self.world if body.shared else self.env).add(_leaf(name))

    def _articulation(self, articulation: Articulation) -> Prim:
        """Writes its links and joints, and returns the prim that is marked as its root."""
        tree, root = [self.model.joints[index] for index in articulation.joints], self.model.bodies[articulation.root]
        scope = self._scope(root, root.actor or "robot")
        self.counts[root.shared]["articulations"] += 1
        for index in (articulation.root, *(joint.child for joint in tree)):
            self._body(index, scope.add(_leaf(self.model.bodies[index].name)), "dynamic")
        for joint in tree:
            self._joint(scope, joint)
        holder = self.bodies[articulation.root]
        if articulation.fixed:
            scope.add("root_joint", "PhysicsFixedJoint").lines.append(f"rel physics:body1 = <{holder.path}>")
            holder = scope
        holder.apply("PhysicsArticulationRootAPI")
        holder.apply(
            "PhysxArticulationAPI",
            f"bool physxArticulation:enabledSelfCollisions = {int(articulation.self_collision)}",
            "int physxArticulation:solverPositionIterationCount = 8",
            "int physxArticulation:solverVelocityIterationCount = 0",
        )
        return holder

    def _other_bodies(self) -> None:
        """Writes the bodies that are no links."""
        scopes: dict[tuple[str, bool], Prim] = {}
        for index, body in enumerate(self.model.bodies):
            if index in self.bodies:
                continue
            if body.motion == "dynamic" and not body.shared:
                prim = self.env.add(PROP_PREFIX + _leaf(body.actor or body.name))
            else:
                if (body.actor, body.shared) not in scopes:
                    scopes[body.actor, body.shared] = self._scope(body, body.actor or "fixture")
                prim = scopes[body.actor, body.shared].add(_leaf(body.name))
            self._body(index, prim, body.motion)

    def _body(self, index: int, prim: Prim, motion: Motion) -> None:
        body = self.model.bodies[index]
        self.bodies[index] = prim.place(self.poses[index])
        self.colliders.update(write_shapes(prim, self.shapes[index]))
        self.counts[body.shared]["colliders"] += len(prim.children)
        if motion != "static":
            self._rigid(prim, replace(body, motion=motion))

    def _rigid(self, prim: Prim, body: Body) -> None:
        self.counts[body.shared][body.motion] += 1
        prim.apply("PhysicsRigidBodyAPI", f"bool physics:kinematicEnabled = {int(body.motion == 'kinematic')}")
        prim.apply(
            "PhysxRigidBodyAPI",
            f"bool physxRigidBody:disableGravity = {int(not body.gravity)}",
            "float physxRigidBody:maxDepenetrationVelocity = 5",  # Or bodies that spawn overlapping are fired off.
        )
        if not prim.children:
            mass = defaults.bare_mass(body)
            inertia = f"float3 physics:diagonalInertia = {vector([0.4 * mass * defaults.BARE_RADIUS**2] * 3)}"
            prim.apply("PhysicsMassAPI", f"float physics:mass = {mass:.9g}", inertia)
        elif body.mass:
            prim.apply("PhysicsMassAPI", f"float physics:mass = {body.mass:.9g}")

    def _joint(self, scope: Prim, joint: Joint) -> list[Prim]:
        shared, load = self.model.bodies[joint.child].shared, self.loads[joint]
        first = self._anchor(shared) if joint.parent is None else self.bodies[joint.parent]
        pose, last = np.eye(4) if joint.parent is None else self.poses[joint.parent], self.bodies[joint.child]
        parent, chain, prims = first, split_joint(replace(joint, name=_leaf(joint.name))), []
        for part in chain[:-1]:
            pose = pose @ across(part)
            child = scope.add(f"between_{part.name}").place(pose)
            self._rigid(child, Body("", shared=shared))
            prims.append(write_joint(scope, part, parent, child, load))
            parent = child
        if prims and joint.parent is not None and not joint.collide:
            self.filtered[last].add(first.path)  # With links between them, PhysX no longer sees parent and child.
        return [*prims, write_joint(scope, chain[-1], parent, last, load)]

    def _anchor(self, shared: bool) -> Prim:
        """Returns a body to stand for the world. The cloner would leave a joint to the real one in the first env."""
        prim = (self.world if shared else self.env).add("anchor").place(np.eye(4))
        self._rigid(prim, Body("", motion="kinematic", shared=shared))
        return prim

    def _other_joints(self) -> None:
        in_trees = {index for articulation in self.model.articulations for index in articulation.joints}
        pinned = {articulation.root for articulation in self.model.articulations if articulation.fixed}
        for index, joint in enumerate(self.model.joints):
            is_still = joint.parent is None or self.model.bodies[joint.parent].motion == "static"
            if index in in_trees or (joint.child in pinned and not joint.axes and is_still):
                continue
            scope = self._scope(self.model.bodies[joint.child], f"joint_{_leaf(joint.name)}")
            for prim in self._joint(scope, joint):
                prim.lines.append("uniform bool physics:excludeFromArticulation = true")

    def _filters(self) -> None:
        for first, second in self.model.filters:
            others = {self.colliders[index].path for index in second}
            for index in first:
                self.filtered[self.colliders[index]] |= others - {self.colliders[index].path}
        for prim, paths in self.filtered.items():
            prim.apply("PhysicsFilteredPairsAPI", f"rel physics:filteredPairs = {targets(sorted(paths))}")


def _within_limits(joint: Joint) -> Joint:
    """Returns the joint with each axis starting inside its range. Otherwise a floating robot blows up in PhysX 5.11."""
    axes = tuple(replace(axis, position=min(max(axis.position, axis.lower), axis.upper)) for axis in joint.axes)
    return replace(joint, axes=axes)


def _bounds(shape: Shape, body_pose: np.ndarray) -> np.ndarray:
    """Returns the low and high corners of a box around the shape. A plane is taken to be level."""
    box = np.array([[side * lowest_point(shape, side * body_pose, axis) for axis in range(3)] for side in (1, -1)])
    return box + np.outer((-1, 1), (np.inf, np.inf, 0.0)) if shape.kind == "plane" else box


def _leaf(name: str) -> str:
    """Returns a path's last part, changed if a search for props would find it: the engine's looks at every depth."""
    return re.sub(r"prop(?=[^A-Za-z0-9])", "Prop", name.rpartition("/")[2]) or "part"
