from typing import get_args

import numpy as np
import pytest
import trimesh
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from trimesh.creation import box, icosphere

from simadvisor.engines.physx import MEASURED
from simadvisor.engines.physx.cooking.cook import cook
from simadvisor.engines.physx.versions import Version
from simadvisor.errors import AdvisorError
from simadvisor.scene.assets.model import Approximation, Asset, Body, Mesh, Shape

TILT = trimesh.transformations.euler_matrix(0.5, 0.3, 0.8)
CUBE = Mesh(np.array(box().vertices), np.array(box().faces))


def at(x):
    return trimesh.transformations.translation_matrix([x, 0, 0])


def cook_shapes(*shapes, engine=MEASURED):
    return cook(Asset((Body("a"), Body("b")), shapes), engine)


@pytest.mark.parametrize("kind", ["sphere", "capsule", "box", "cylinder", "cone", "plane"])
def test_a_primitive_is_kept(kind):
    (collider,) = cook_shapes(Shape("s", 1, kind, at(2), (1, 1, 3)))
    assert (collider.kind, collider.body, collider.half_extents) == (kind, 1, (1, 1, 3))
    assert (collider.pose == at(2)).all() and collider.geometry_bytes == 0


@pytest.mark.parametrize(("kind", "vertices"), [("cylinder", 60), ("cone", 31)])
def test_round_primitives_are_hulls_without_convex_cores(kind, vertices):
    (collider,) = cook_shapes(Shape("s", 0, kind, half_extents=(1, 1, 300)), engine=Version((5, 4, 0)))
    assert (collider.kind, len(collider.points), collider.oblong) == ("convex_hull", vertices, False)
    assert np.ptp(collider.points, axis=0) == pytest.approx([2, 2, 600], rel=0.01)


@pytest.mark.parametrize("limit", [8, 64, 255])
@pytest.mark.parametrize("scale", [(1, 1, 1), (10, 0.2, 0.2)])
def test_a_hull_has_few_of_the_meshs_points_and_its_bounds(cooked, limit, scale):
    mesh = icosphere(5).apply_scale(scale).apply_transform(TILT)
    (hull,) = cooked(mesh, hull_vertex_limit=limit)
    assert len(hull.points) <= min(limit, 64)
    assert set(map(tuple, hull.points)) <= set(map(tuple, mesh.vertices))
    bounds = np.array([hull.points.min(axis=0), hull.points.max(axis=0)])
    assert bounds == pytest.approx(mesh.bounds, abs=1e-4 * max(scale))


def test_a_hull_keeps_its_girth_and_its_length(cooked):
    mesh = icosphere(4).apply_scale((10, 0.2, 0.2))
    directions = np.random.default_rng(0).normal(size=(500, 3)) / (10, 0.2, 0.2)
    (hull,) = cooked(mesh)
    assert ((hull.points @ directions.T).max(axis=0) > 0.85 * (mesh.vertices @ directions.T).max(axis=0)).all()


# Each verdict is that of ovphysx 0.4.13 on the same box.
@pytest.mark.parametrize(
    ("extents", "oblong"),
    [
        ((1, 1, 0.012), False),
        ((1, 1, 0.009), True),
        ((1, 0.012, 0.012), False),
        ((1, 0.009, 0.009), True),
        ((1, 1, 0.0005), True),
        ((0.05, 0.05, 0.0001), False),
        ((1, 1, 0), False),
    ],
)
def test_oblong_hulls_are_those_that_the_engine_rejects(cooked, extents, oblong):
    mesh = Mesh(CUBE.vertices * extents, CUBE.faces)
    assert cooked(mesh)[0].oblong == oblong
    assert not cooked(mesh, engine=Version((5, 2, 1)))[0].oblong


@pytest.mark.parametrize("extents", [(1, 0.5, 0.005), (1, 0.005, 0.005)])
@pytest.mark.parametrize(
    ("roll", "pitch", "oblong"),
    [(0.6, 0, True), (0, 0.003, True), (0, 0.03, False), (0, 0.6, False), (0.5, 0.3, False)],
)
def test_a_slanted_hull_is_not_oblong_to_the_engine(cooked, extents, roll, pitch, oblong):
    mesh = box(extents).apply_transform(trimesh.transformations.euler_matrix(roll, pitch, 0, "rxyz"))
    assert cooked(mesh)[0].oblong == oblong


@pytest.mark.parametrize("approximation", ["none", "simplified"])
def test_triangles_are_kept_only_off_dynamic_bodies(cooked, approximation):
    kinds = [cooked(CUBE, approximation, motion)[0].kind for motion in ("dynamic", "kinematic", "static")]
    assert kinds == ["convex_hull", "triangle_mesh", "triangle_mesh"]


def test_a_bounding_box_turns_with_the_mesh(cooked):
    mesh = box((1, 2, 4)).apply_transform(at(5) @ TILT)
    (collider,) = cooked(mesh, "bounding_box", pose=at(1))
    assert sorted(collider.half_extents) == pytest.approx([0.5, 1, 2])
    assert collider.pose[:3, 3] == pytest.approx([6, 0, 0]) and np.linalg.det(collider.pose) == pytest.approx(1)
    local = (mesh.vertices - [5, 0, 0]) @ collider.pose[:3, :3]
    assert np.abs(local).max(axis=0) == pytest.approx(collider.half_extents)


def test_a_bounding_sphere_holds_the_mesh(cooked):
    (collider,) = cooked(box((2, 4, 4)).apply_transform(at(5)), "bounding_sphere")
    assert (collider.kind, collider.half_extents[0], collider.pose[0, 3]) == ("sphere", 3, 5)


def test_a_merge_group_is_one_mesh_and_loses_its_primitives():
    colliders = cook_shapes(
        Shape("/tip/cube", 0, "box"),
        Shape("left", 0, "mesh", at(-2), mesh=CUBE, merge_group="/tip"),
        Shape("/tip_2/ball", 0, "sphere"),
        Shape("right", 0, "mesh", at(2), mesh=CUBE, merge_group="/tip"),
        Shape("on another body", 1, "mesh", mesh=CUBE, merge_group="/tip"),
    )
    assert [collider.shape for collider in colliders] == [1, 2, 4]
    assert np.ptp(colliders[0].points, axis=0) == pytest.approx([5, 1, 1])


def test_equal_meshes_share_their_geometry():
    meshes = (CUBE, Mesh(CUBE.vertices.copy(), CUBE.faces.astype(np.int32)), Mesh(CUBE.vertices * 2, CUBE.faces))
    a, b, c = cook_shapes(*(Shape("s", i % 2, "mesh", at(i), mesh=mesh) for i, mesh in enumerate(meshes)))
    assert a.geometry == b.geometry != c.geometry
    assert a.points is b.points and b.pose[0, 3] == 1


def test_geometry_bytes_follow_the_engines_layouts(cooked):
    ball = icosphere(3)  # 642 vertices and 1,280 triangles.
    assert cooked(ball)[0].geometry_bytes == 3584
    assert cooked(ball, "none", "static")[0].geometry_bytes == 20 * 642 + 48 * 1280 + 1168 * 5
    assert cooked(ball, motion="static", kind="height_field")[0].geometry_bytes == 4 * 642


def test_a_sparse_sdf_grows_faster_than_its_area_and_is_smaller_than_a_dense_one(cooked):
    coarse, fine = (cooked(icosphere(3), "sdf", sdf_resolution=cells)[0] for cells in (128, 256))
    assert fine.kind == "sdf" and 4 * coarse.geometry_bytes < fine.geometry_bytes < 2 * 256**3


@pytest.mark.parametrize("scale", [1e30, np.nan])
def test_a_mesh_that_a_task_scales_beyond_the_engines_numbers_is_refused(cooked, scale):
    with pytest.raises(AdvisorError, match="`shape` reaches over"):
        cooked(Mesh(CUBE.vertices * scale, CUBE.faces))


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@settings(max_examples=150)
@given(
    vertices=arrays(
        float, st.tuples(st.integers(1, 8), st.just(3)), elements=st.floats(-2, 2) | st.floats(-1e17, 1e17)
    ),
    faces=arrays(int, st.tuples(st.integers(1, 6), st.just(3)), elements=st.integers(0, 7), fill=st.nothing()),
    approximation=st.sampled_from([*get_args(Approximation), "convex_decomposition", "sphere_fill"]),
    motion=st.sampled_from(["dynamic", "static"]),
    limit=st.integers(-1, 9),
    error=st.floats(),
)
def test_any_mesh_cooks_to_finite_colliders(cooked, vertices, faces, approximation, motion, limit, error):
    limits = dict.fromkeys(("max_pieces", "voxel_resolution", "hull_vertex_limit", "sdf_resolution"), limit)
    colliders = cooked(Mesh(vertices, faces % len(vertices)), approximation, motion, error_percentage=error, **limits)
    assert len(colliders) <= max(limit, 1)
    for collider in colliders:
        assert np.isfinite(collider.pose).all() and np.isfinite(collider.half_extents).all()
        assert collider.points is None or (np.isfinite(collider.points).all() and len(collider.points) <= 64)
