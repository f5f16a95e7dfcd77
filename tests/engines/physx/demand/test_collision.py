"""The batched geometry, against slow and obvious versions."""

import itertools

import numpy as np
import pytest

from simadvisor.engines import physx
from simadvisor.engines.physx.constants.tolerances import TOUCH
from simadvisor.engines.physx.cooking.cook import cook
from simadvisor.engines.physx.demand.arrays import rotation, transform
from simadvisor.engines.physx.demand.collision.broadphase import overlaps
from simadvisor.engines.physx.demand.collision.convex import separation
from simadvisor.engines.physx.demand.collision.meshes import Boxes, Forest, TriangleTree
from simadvisor.engines.physx.demand.collision.shapes import Shapes
from simadvisor.engines.physx.demand.motion.dynamics import Dynamics, velocity_at
from simadvisor.engines.physx.demand.motion.multibody import MultibodySystem
from simadvisor.scene.assets.model import Mesh
from simadvisor.scene.build import build
from simadvisor.scene.spec import ActorSpec, SceneSpec
from simadvisor.support.paths import SAMPLES

CUBE = np.array(list(itertools.product((-0.5, 0.5), repeat=3)))


def test_sweeping_finds_exactly_the_boxes_that_overlap():
    rng = np.random.default_rng(0)
    low = rng.random((3 * 80, 3))
    high, group = low + 0.3 * rng.random(low.shape), rng.integers(10, size=80)
    wanted = {
        (a, b)
        for a, b in itertools.combinations(range(len(low)), 2)
        if a // 80 == b // 80
        and group[a % 80] != group[b % 80]
        and (low[a] <= high[b] + TOUCH).all()
        and (low[b] <= high[a] + TOUCH).all()
    }
    first, second, _ = overlaps(low, high, group)
    assert wanted and sorted(zip(first, second)) == sorted(wanted)


def gaps_between(first, second):
    count = len(first)
    guesses = np.broadcast_to(np.concatenate([np.eye(3), -np.eye(3)]), (count, 6, 3))
    return separation(first, second, guesses, np.full(count, 10.0), np.full(count, 1e-3))[0]


def test_the_gap_from_a_turned_cube_to_a_point_is_exact():
    rng = np.random.default_rng(0)
    turns, local = rotation(rng.normal(size=(200, 3))), rng.uniform(-2, 2, (200, 3))
    wanted = np.linalg.norm(np.maximum(np.abs(local) - 0.5, 0), axis=1)
    found = gaps_between(turns @ CUBE.T, turns @ local[..., None])
    assert found[wanted > 0.05] == pytest.approx(wanted[wanted > 0.05], abs=2e-3)


def test_an_overlap_is_a_negative_gap():
    assert gaps_between(CUBE.T[None], (CUBE + np.array([0.9, 0.1, 0.2])).T[None]) == pytest.approx([-0.1], abs=1e-3)


def test_the_forest_finds_every_triangle_of_the_right_mesh_whose_bounds_a_box_touches():
    rng = np.random.default_rng(0)
    corners = rng.random((500, 1, 3)) + 0.05 * rng.random((500, 3, 3))
    trees = [TriangleTree(Mesh(corners.reshape(-1, 3), np.arange(3 * count).reshape(-1, 3))) for count in (500, 30)]
    centre, half = rng.random((20, 3)), np.full((20, 3), 0.15)
    boxes = Boxes(np.arange(20) % 2, centre, np.tile(np.eye(3), (20, 1, 1)), half, np.zeros(20))
    box, triangle, weight, _ = Forest(trees).near(boxes, beam=1000)
    assert ((triangle >= 500) == box % 2).all()
    touched = (corners.min(axis=1) <= (centre + half)[:, None]) & (corners.max(axis=1) >= (centre - half)[:, None])
    touched[1::2, 30:] = False
    assert np.bincount(box, weight, 20).tolist() == touched.all(axis=2).sum(axis=1).tolist()


def test_each_joints_twist_matches_a_small_move_of_that_joint():
    arm = next(path for path in sorted(SAMPLES.rglob("*.urdf")) if path.stem == "arm")
    scene = build(SceneSpec((ActorSpec("arm", str(arm), motion="fixed"),)))
    system = MultibodySystem(scene.model, Shapes(scene, cook(scene.model, physx.MEASURED)))
    state = Dynamics(system, 1)
    state.retarget(np.random.default_rng(0))
    before, twists = system.pose(state.roots, state.targets)
    assert len(system.axes) >= 7
    for tree, dof in system.axes:
        moved = state.targets.copy()
        moved[0, tree, dof] += 1e-6
        centres = transform(before[0], system.centre)
        rate = (transform(system.pose(state.roots, moved)[0][0], system.centre) - centres) / 1e-6
        assert rate == pytest.approx(velocity_at(twists[0, tree, dof], centres) * system.moves[:, [dof]], abs=1e-4)
