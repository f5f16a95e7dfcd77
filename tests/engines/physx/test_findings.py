import json

import numpy as np
import pytest
import trimesh

from simadvisor.engines import physx
from simadvisor.engines.physx.cooking.cook import cook
from simadvisor.engines.physx.findings import on_geometry
from simadvisor.scene.assets.model import Articulation, Asset, Axis, Body, Joint, Mesh, Shape
from simadvisor.scene.assets.read import read


def codes(asset, engine=physx.MEASURED):
    return [one.code for one in on_geometry(asset, cook(asset, engine), {})]


def part(mesh, motion="dynamic", **keys):
    shape = Shape("/part/collider", 0, "mesh", mesh=Mesh(np.array(mesh.vertices), np.array(mesh.faces)), **keys)
    return Asset((Body("/part", motion=motion),), (shape,))


def box(*extents):
    return trimesh.creation.box(extents)


def chain(links, axes):
    bodies = tuple(Body(f"link{index}") for index in range(links))
    joints = tuple(Joint(f"joint{index}", index, index + 1, axes=axes) for index in range(links - 1))
    return Asset(bodies, (), joints, (Articulation(0, tuple(range(links - 1)), True, False),))


def test_a_triangle_mesh_is_a_fault_only_on_a_dynamic_body():
    assert codes(part(box(1, 1, 1), approximation="none")) == ["dynamic-triangle-mesh"]
    assert codes(part(box(1, 1, 1), "kinematic", approximation="none")) == []
    assert codes(part(box(1, 1, 1), approximation="sdf")) == []


def test_a_visual_mesh_is_a_fault_only_if_its_detail_costs_something():
    ball = trimesh.creation.icosphere(4, 0.1)
    assert codes(part(ball, also_visual=True, approximation="convex_decomposition")) == ["visual-collider"]
    assert codes(part(ball, approximation="convex_decomposition")) == []
    assert codes(part(ball, also_visual=True)) == []
    assert codes(part(ball, "static", also_visual=True, approximation="none")) == []
    assert codes(part(box(1, 1, 1), also_visual=True, approximation="convex_decomposition")) == []


def test_an_oblong_hull_matters_from_physx_5_3():
    assert codes(part(box(1, 0.005, 0.2))) == ["oblong-hull"]
    assert codes(part(box(1, 0.02, 0.2))) == []
    assert codes(part(box(1, 0.005, 0.2)), physx.parse_version("5.2")) == []


@pytest.mark.parametrize(
    "side, motion, odd", [(80, "dynamic", 1), (2e-4, "dynamic", 1), (80, "static", 0), (2, "dynamic", 0)]
)
def test_a_moving_part_of_an_absurd_size_suggests_the_wrong_unit(side, motion, odd):
    assert codes(part(box(side, side, side), motion)) == ["unit-mistake"] * odd


def test_over_64_links_is_a_warning_that_knows_if_merging_would_do():
    assert codes(chain(64, ())) == []
    assert on_geometry(chain(65, ()), (), {})[0].help == "Merge its fixed joints, which leaves 1."
    assert on_geometry(chain(65, (Axis("angular", (0, 0, 1)),)), (), {})[0].help == "Split it up."


@pytest.fixture
def plank(tmp_path):
    box(1, 0.005, 0.2).export(tmp_path / "plank.stl")
    collider = '<collision><geometry><mesh filename="plank.stl"/></geometry></collision>'
    (tmp_path / "plank.urdf").write_text(f'<robot name="r"><link name="board">{collider * 3}</link></robot>')
    return tmp_path / "plank.urdf"


def test_one_fault_in_many_copies_is_one_finding_and_survives_the_cache(check, scene, plank):
    path = scene(actors={"plank": {"file": str(plank), "position": [0, 0, 0], "grid": {"count": [2, 1], "pitch": 2}}})
    first = check(path)
    (finding,) = first["findings"]
    assert (finding["code"], finding["file"]) == ("oblong-hull", str(plank)) and "board" in finding["where"]
    assert check(path) == first


@pytest.mark.slow
def test_inspect_gives_the_findings_and_can_silence_them(cli, plank):
    assert "warning[oblong-hull]" in cli("inspect", plank).stdout
    assert json.loads(cli("inspect", plank, "--format", "json", "--silence", "oblong-hull").stdout)["findings"] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        "franka_usd/franka_instanceable.usd",
        "anymal_d_usd/anymal_d.usda",
        "leap_hand_usd/leap_hand_right.usd",
        "franka_description/robots/franka_panda.urdf",
        "baxter/robots/baxter_description/urdf/baxter.urdf",
        "shadow_hand_mjcf/hand/shadow_hand.xml",
        "allegro_mjcf/scene_right.xml",
    ],
)
def test_healthy_public_robots_raise_nothing(shared, name):
    assert codes(read(shared / "assets" / name)) == []
