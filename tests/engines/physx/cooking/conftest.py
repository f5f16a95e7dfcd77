import numpy as np
import pytest
import trimesh

from simadvisor.engines.physx import MEASURED
from simadvisor.engines.physx.cooking.cook import cook
from simadvisor.scene.assets.model import Asset, Body, Mesh, Shape


@pytest.fixture(scope="session")
def cooked():
    """Cooks one mesh, ours or trimesh's, on one body."""

    def run(mesh, approximation="convex_hull", motion="dynamic", engine=MEASURED, kind="mesh", **fields):
        mesh = Mesh(np.asarray(mesh.vertices), np.asarray(mesh.faces))
        shape = Shape("shape", 0, kind, mesh=mesh, approximation=approximation, **fields)
        return cook(Asset((Body("body", motion=motion),), (shape,)), engine)

    return run


@pytest.fixture(scope="session")
def boxes():
    """Makes one mesh of boxes, each given as its lowest and highest corner in decimetres."""

    def make(*bounds):
        return trimesh.util.concatenate([trimesh.creation.box(bounds=np.reshape(box, (2, 3)) / 10) for box in bounds])

    return make
