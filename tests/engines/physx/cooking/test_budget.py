"""However many meshes there are, cooking does a bounded amount of work and leaves no shape out."""

import numpy as np
import pytest

from simadvisor.engines.physx import MEASURED
from simadvisor.engines.physx.cooking.cook import cook
from simadvisor.engines.physx.cooking.decomposition import decompose
from simadvisor.errors import AdvisorError
from simadvisor.scene.assets.model import Asset, Body, Mesh, Shape


@pytest.fixture(scope="module")
def bracket(boxes):
    mesh = boxes([0, 0, 0, 1, 1, 10], [0, 0, 0, 10, 1, 1], [0, 0, 0, 1, 10, 1]).subdivide().subdivide()
    return lambda scale: Mesh(np.array(mesh.vertices) * scale, np.array(mesh.faces))


def asset_of(meshes, approximation, moving=1):
    bodies = tuple(Body(str(i), motion="static" if i < len(meshes) - moving else "dynamic") for i in range(len(meshes)))
    return Asset(
        bodies, tuple(Shape("", i, "mesh", mesh=one, approximation=approximation) for i, one in enumerate(meshes))
    )


@pytest.mark.parametrize(
    ("approximation", "pieces"), [("convex_decomposition", 32), ("sphere_fill", 32), ("convex_hull", 1)]
)
def test_what_moves_is_cooked_first_and_the_rest_roughly_into_all_their_pieces(bracket, approximation, pieces):
    meshes = [bracket(1 + index / 10) for index in range(4)]
    colliders = cook(asset_of(meshes, approximation), MEASURED, share=1e-9)
    assert {one.body for one in colliders if not one.rough} == {3}
    rough = [one for one in colliders if one.body == 0]
    balls = [one.pose[:3, 3] + np.outer((-1, 1), one.half_extents) for one in rough]
    corners = np.concatenate([ball if one.points is None else one.points for one, ball in zip(rough, balls)])
    assert len(rough) == pieces and (np.ptp(corners, axis=0) > 0.9).all()


def test_a_mesh_that_many_shapes_share_is_cooked_once(bracket, monkeypatch):
    calls = []
    monkeypatch.setattr(f"{cook.__module__}.decompose", lambda *args: calls.append(1) or decompose(*args))
    colliders = cook(asset_of([bracket(1) for _ in range(50)], "convex_decomposition"), MEASURED)
    assert len(calls) == 1 and not any(one.rough for one in colliders)


def test_too_many_pieces_are_refused_before_they_are_made(bracket):
    with pytest.raises(AdvisorError, match="over 200,000 shapes"):
        cook(asset_of([bracket(1)] * 7000, "convex_decomposition"), MEASURED, share=0)
