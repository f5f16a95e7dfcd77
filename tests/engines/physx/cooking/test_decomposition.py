import json
from collections import Counter

import numpy as np
import pytest
import trimesh
from trimesh.creation import box, icosphere, torus

from simadvisor.engines.physx import MEASURED
from simadvisor.engines.physx.cooking.cook import cook
from simadvisor.engines.physx.cooking.decomposition import DIRECTIONS, hull_volume
from simadvisor.engines.physx.cooking.voxels import voxelize
from simadvisor.scene.assets.model import Mesh
from simadvisor.scene.build import build
from simadvisor.scene.spec import SceneSpec

BARE = {"approximation": "convex_decomposition", "max_pieces": 16, "voxel_resolution": 100_000}
ELL = [(0, 0, 0, 3, 1, 1), (0, 0, 0, 1, 2.5, 1)]


def as_mesh(mesh):
    return Mesh(np.array(mesh.vertices), np.array(mesh.faces))


def solid_volume(mesh):
    voxels = voxelize(as_mesh(mesh), 500_000)
    return voxels.solid.sum() * voxels.size**3


# The counts in this file are those of ovphysx 0.4.13 on the same meshes.
@pytest.mark.parametrize(
    ("bounds", "count"),
    [
        ([(0, 0, 0, 1, 2, 3)], 1),
        (ELL, 2),
        ([(0, 0, 2, 3, 0.6, 2.6), (1.2, 0, 0, 1.8, 0.6, 2.2)], 2),
        ([(i, 0, 0, 4, 2, 0.6 * (i + 1)) for i in range(4)], 5),
        ([(2 * i, i % 2, 0, 2 * i + 1, i % 2 + 1, 1 + i / 3) for i in range(5)], 5),
    ],
)
def test_blocks_stop_short_of_the_limit(cooked, boxes, bounds, count):
    assert len(cooked(boxes(*bounds), **BARE)) == count


def test_a_ball_stays_whole_and_a_ring_reaches_the_limit(cooked):
    assert len(cooked(icosphere(3), **BARE)) == 1
    assert len(cooked(torus(1, 0.25), **BARE)) == 16


def test_a_slanted_box_is_split_though_convex(cooked):
    assert (
        len(cooked(box((1, 2, 3)).apply_transform(trimesh.transformations.euler_matrix(0.5, 0.3, 0.8)), **BARE)) == 16
    )


def test_the_hulls_of_an_ell_lie_where_the_engine_puts_them(cooked, boxes):
    arm = max(cooked(boxes(*ELL), **BARE), key=lambda hull: hull.points[:, 0].max())
    assert arm.points.min(axis=0) == pytest.approx([0.10909, 0, 0], abs=1e-4)
    assert arm.points.max(axis=0)[[0, 2]] == pytest.approx([0.30455, 0.10455], abs=1e-4)


def test_the_hulls_cover_the_mesh_and_leave_its_hole_open(cooked):
    ring = torus(1, 0.25)
    hulls = cooked(ring, **BARE)
    low, high = (np.array([bound(hull.points, axis=0) for hull in hulls]) for bound in (np.min, np.max))
    voxel = 2.5 / 66

    def covered(points):
        return ((low - voxel <= points[:, None]) & (points[:, None] <= high + voxel)).all(axis=2).any(axis=1)

    assert covered(ring.vertices).all() and not covered(np.zeros((1, 3))).any()
    assert all(hull.guessed for hull in hulls) and len({hull.geometry for hull in hulls}) == 16


def test_a_decomposition_is_the_same_every_time(cooked):
    first, second = (cooked(torus(1, 0.25), **BARE) for _ in range(2))
    assert all(np.array_equal(a.points, b.points) for a, b in zip(first, second))


def test_the_flood_fills_what_is_closed_and_finds_a_winding_way_in():
    ball = icosphere(3)
    assert solid_volume(ball) == pytest.approx(ball.volume, rel=0.06)
    # An inner and an outer shell with their holes at opposite ends: no straight line leads to the middle.
    outer = trimesh.Trimesh(ball.vertices, ball.faces[ball.triangles_center[:, 2] < 0.95])
    inner = trimesh.Trimesh(outer.vertices * -0.7, outer.faces)
    assert solid_volume(outer + inner) < 0.2 * ball.volume


def test_hull_volumes_are_exact_on_boxes_and_a_little_short_on_balls():
    def volume(mesh):
        return hull_volume(mesh.vertices[(DIRECTIONS @ mesh.vertices.T).argmax(axis=1)].T)

    assert volume(box((1, 2, 3)).apply_translation([5, 6, 7])) == pytest.approx(6)
    assert 0.94 < volume(icosphere(4)) / icosphere(4).volume < 1


@pytest.mark.parametrize("limit", [8, 128])
def test_spheres_fill_a_ring_up_to_the_limit(cooked, limit):
    spheres = cooked(torus(1, 0.06), "sphere_fill", max_pieces=limit, voxel_resolution=50_000)
    centres = np.array([sphere.pose[:3, 3] for sphere in spheres])
    assert min(limit, 40) <= len(spheres) <= limit and {sphere.kind for sphere in spheres} == {"sphere"}
    assert np.linalg.norm(centres, axis=1) == pytest.approx(1, abs=0.1)
    assert np.ptp(centres[:, :2], axis=0).min() > 1.7


@pytest.mark.slow
@pytest.mark.parametrize("stage", ["leap_hand.usda", "decomposed_arm_cabinet.usdc", "franka_cabinet.usdc"])
def test_a_stage_cooks_to_the_shapes_that_the_engine_counted(shared, stage):
    pytest.importorskip("pxr")
    runs = json.loads((shared / "truth/runs.json").read_text())
    run = next(run for run in runs if run["stage"].endswith("/" + stage))
    scene = build(SceneSpec(file=str(shared / "truth" / run["stage"])))
    kinds = Counter(collider.kind for collider in cook(scene.model, MEASURED))
    assert kinds["box"] == run["shapes"]["box"] / run["num_envs"]
    assert kinds["convex_hull"] == pytest.approx(run["shapes"]["convex_hull"] / run["num_envs"], rel=0.1)
