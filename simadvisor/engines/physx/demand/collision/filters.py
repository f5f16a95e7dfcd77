"""PhysX's rules for which shapes may pair, in the order in which it applies them."""

from __future__ import annotations

import numpy as np

from simadvisor.engines.physx.demand.arrays import among
from simadvisor.engines.physx.demand.collision.shapes import MESH, PLANE, Shapes
from simadvisor.scene.model import Scene


class Filters:
    """`group` is the broadphase's filter: shapes of one group never pair. `passes` is the filter that follows it."""

    def __init__(self, scene: Scene, shapes: Shapes) -> None:
        model, self._shapes = scene.model, shapes
        bodies = len(model.bodies)
        motion = np.array([body.motion for body in model.bodies], dtype=str)
        robots = {actor.name for actor in scene.stand_ins if actor.profile and actor.profile.articulated}
        marker = np.array([body.actor in robots for body in model.bodies], dtype=bool)
        shared = np.array([body.shared for body in model.bodies], dtype=bool)
        group = np.where(motion == "static", -1, np.arange(bodies))
        # An articulation is one aggregate, and so is the box that marks a profiled robot.
        aggregate = np.where(marker, np.arange(bodies), -1)
        anchored = motion != "dynamic"
        joined = [(one.parent, one.child) for one in model.joints if one.parent is not None and not one.collide]
        for tree in model.articulations:
            joints = [model.joints[index] for index in tree.joints]
            links = [tree.root] + [joint.child for joint in joints]
            joined += [(joint.parent, joint.child) for joint in joints if joint.parent is not None]
            aggregate[links] = tree.root
            anchored[tree.root] = tree.fixed
            group[links] = links if tree.self_collision else tree.root
        self._unit = group[shapes.body]  # What never collides within itself.
        self.tree = aggregate[shapes.body]  # The articulation that a shape is on, or -1.
        self.link = self.tree >= 0
        if not scene.aggregates:  # Only an aggregate keeps a robot's own links out of the broadphase.
            group, aggregate = np.where(group == -1, -1, np.arange(bodies)), np.where(marker, aggregate, -1)
        elif scene.one_aggregate:
            aggregate[~shared] = bodies
        self.group, self.marker, self.shared = group[shapes.body], marker[shapes.body], shared[shapes.body]
        self.aggregate = aggregate[shapes.body]
        self._untouchable = self.marker | np.array([model.shapes[one.shape].trigger for one in shapes.colliders], bool)
        self.anchored, self._bodies = anchored[shapes.body], bodies
        self._joined = np.array(sorted(min(pair) * bodies + max(pair) for pair in joined), dtype=int)

        # Shapes that the same authored filters name are alike, so one small table serves for them all.
        named: list[list[int]] = [[] for _ in model.shapes]
        for number, side in enumerate(side for sides in model.filters for side in sides):
            for shape in side:
                named[shape].append(number)
        kinds = {sides: index for index, sides in enumerate(dict.fromkeys(map(tuple, named)))}
        kind = np.array([kinds[tuple(sides)] for sides in named], dtype=int)
        self._kind = kind[[collider.shape for collider in shapes.colliders]]
        self._filtered = np.zeros((len(kinds), len(kinds)), dtype=bool)
        for first, second in model.filters:
            self._filtered[np.ix_(np.unique(kind[list(first)]), np.unique(kind[list(second)]))] = True
        self._filtered |= self._filtered.T

    def passes(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Returns which pairs of shapes reach the narrowphase."""
        body, kind = self._shapes.body, self._shapes.kind
        low, high = np.minimum(body[first], body[second]), np.maximum(body[first], body[second])
        hollow = (kind == MESH) | (kind == PLANE)
        return ~(
            among(low * self._bodies + high, self._joined)
            | (self.anchored[first] & self.anchored[second])
            | (self._unit[first] == self._unit[second])
            | (hollow[first] & hollow[second])
            | self._filtered[self._kind[first], self._kind[second]]
            | self._untouchable[first]
            | self._untouchable[second]
        )
