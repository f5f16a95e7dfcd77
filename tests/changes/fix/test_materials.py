"""Each part of a link keeps its contact settings, as MuJoCo, USD and an XML parser find them in the new file."""

from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from asset_files import FACES
from fixed_tasks import CUBE, command, urdf_arm

from simadvisor.scene.assets.read import read

pytestmark = pytest.mark.slow

# The words of each change, and how many shapes it makes of two cubes of one material.
CHANGES = [(("fewer-hulls",), 1), (("fewer-hulls", "--max-error", "5"), 1), (("primitives-for-hulls",), 2)]
PLACES = (0.0, 0.1, 0.2, 0.3)


@pytest.fixture(autouse=True)
def with_cube(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    urdf_arm(tmp_path)


def mjcf(settings, more="", childclass="main"):
    """Writes a free body with a row of cubes."""
    geoms = "".join(
        f'<geom name="g{n}" type="mesh" mesh="cube" pos="{x} 0 0" {one}/>'
        for n, (x, one) in enumerate(zip(PLACES, settings))
    )
    Path("r.xml").write_text(
        '<mujoco><default><default class="grippy"><geom friction="2 .1 .01" condim="6"/></default></default>'
        '<asset><mesh name="cube" file="meshes/cube.obj" scale=".1 .1 .1"/></asset><worldbody>'
        f'<geom name="floor" type="plane" size="1 1 1"/><body name="b" childclass="{childclass}"><freejoint/>{geoms}'
        f"</body></worldbody>{more}</mujoco>"
    )
    return "r.xml"


def in_mujoco(path):
    """Returns the settings of the colliders on each half of the row."""
    model = pytest.importorskip("mujoco", reason="needs MuJoCo").MjModel.from_xml_path(str(path))
    keys = ("friction", "solref", "solimp", "condim", "priority", "margin", "gap", "contype", "conaffinity")
    halves = [], []
    for geom in (n for n in range(1, model.ngeom) if model.geom_contype[n]):
        paired = model.pair_friction[(model.pair_geom1 == geom) | (model.pair_geom2 == geom)].tolist()
        settings = [getattr(model, f"geom_{key}")[geom].tolist() for key in keys]
        halves[int(model.geom_pos[geom, 0] > 0.15)].append((settings, paired))
    return halves


def assert_kept(look, old, data, count):
    before, after = look(old), look(data["assets"][0]["file"])
    assert before[0][0] != before[1][0]
    assert after == tuple(half[:count] for half in before)


@pytest.mark.parametrize(("words", "count"), CHANGES)
def test_mjcf_classes_stay_apart(fix, words, count):
    file = mjcf(["", 'friction="2.0"', 'class="main" friction=".1"', 'class="main" friction="0.1 5e-3"'], "", "grippy")
    assert_kept(in_mujoco, file, fix(file, *words), count)


@pytest.mark.parametrize(
    "setting", ['solref=".004"', 'solimp=".8"', 'condim="4"', 'priority="1"', 'margin=".001"', 'contype="3"']
)
def test_each_mjcf_setting_stays_apart(fix, setting):
    file = mjcf(["", "", setting, setting])
    assert_kept(in_mujoco, file, fix(file, "fewer-hulls"), 1)


def test_an_mjcf_pair_stays_with_its_own_geoms(fix):
    pairs = "".join(f'<pair geom1="floor" geom2="g{n}" friction="3 3"/>' for n in (2, 3))
    file = mjcf([""] * 4, f"<contact>{pairs}</contact>")
    assert_kept(in_mujoco, file, fix(file, "fewer-hulls"), 1)


@pytest.mark.parametrize("pad", ['type="mesh" mesh="cube"', 'type="box" size=".05 .05 .05"'])
def test_no_hull_covers_another_material(no_engine, pad):
    file = Path(mjcf(["", 'class="grippy"', ""]))
    file.write_text(file.read_text().replace('"g1" type="mesh" mesh="cube"', f'"g1" {pad}'))
    status, _, error = command("fix", file, "--change", "fewer-hulls", "-o", "out")
    assert status == 2 and "without covering a collider of another material" in error


@pytest.mark.parametrize(("words", "count"), CHANGES)
def test_urdf_extensions_stay_with_their_colliders(fix, words, count):
    mesh = '<geometry><mesh filename="meshes/cube.obj" scale=".1 .1 .1"/></geometry>'
    text = "".join(
        f'<collision><origin xyz="{x} 0 0"/>{mesh}<d:proximity><d:mu value="{mu}"/></d:proximity></collision>'
        for x, mu in zip(PLACES, (0.1, 0.1, 2, 2))
    )
    Path("r.urdf").write_text(f'<robot name="r" xmlns:d="urn:d"><link name="b">{text}</link></robot>')

    def look(path):
        halves = [], []
        for shape, mu in zip(read(Path(path)).shapes, ElementTree.parse(path).iterfind("link/collision/*/{urn:d}mu")):
            x = shape.pose[0, 3] + (shape.mesh.vertices[:, 0].mean() if shape.mesh else 0)
            halves[int(x > 0.15)].append(mu.get("value"))
        return halves

    assert_kept(look, "r.urdf", fix("r.urdf", *words), count)


def usd(owner=False):
    """Returns a stage with a row of cubes that inherit the material `ice`. With `owner`, their parent collides."""
    pytest.importorskip("pxr", reason="needs usd-core")
    from pxr import Usd, UsdGeom, UsdPhysics, UsdShade

    stage = Usd.Stage.CreateInMemory()
    body = UsdGeom.Xform.Define(stage, "/b").GetPrim()
    stage.SetDefaultPrim(body)
    UsdPhysics.RigidBodyAPI.Apply(body)
    for name, friction in (("ice", 0.125), ("rubber", 2), ("rubber_too", 2)):
        material = UsdShade.Material.Define(stage, f"/b/{name}")
        UsdPhysics.MaterialAPI.Apply(material.GetPrim()).CreateStaticFrictionAttr(friction)
    row = UsdGeom.Xform.Define(stage, "/b/row").GetPrim()
    bind(row, "ice")
    for number, x in enumerate(PLACES):
        mesh = UsdGeom.Mesh.Define(stage, f"/b/row/c{number}")
        mesh.CreatePointsAttr((CUBE / 10 + (x, 0, 0)).tolist())
        mesh.CreateFaceVertexCountsAttr([3] * len(FACES))
        mesh.CreateFaceVertexIndicesAttr(np.ravel(FACES).tolist())
        UsdPhysics.CollisionAPI.Apply(row if owner else mesh.GetPrim())
        UsdPhysics.MeshCollisionAPI.Apply(row if owner else mesh.GetPrim()).CreateApproximationAttr("convexHull")
    return stage


def bind(prim, name):
    from pxr import UsdShade

    material = UsdShade.Material(prim.GetStage().GetPrimAtPath(f"/b/{name}"))
    UsdShade.MaterialBindingAPI.Apply(prim).Bind(material, materialPurpose="physics")


def in_usd(path):
    from pxr import Usd, UsdShade

    stage, halves = Usd.Stage.Open(str(path)), ([], [])
    for shape in read(Path(path)).shapes:
        prim = stage.GetPrimAtPath(shape.name)
        material = UsdShade.MaterialBindingAPI(prim).ComputeBoundMaterial("physics")[0].GetPrim()
        own = {one.GetName(): one.Get() for one in prim.GetAuthoredPropertiesInNamespace("physxCollision")}
        x = shape.pose[0, 3] + (shape.mesh.vertices[:, 0].mean() if shape.mesh else 0)
        halves[int(x > 0.15)].append((material.GetAttribute("physics:staticFriction").Get(), own))
    return halves


@pytest.mark.parametrize(("words", "count"), CHANGES)
def test_usd_materials_stay_apart_and_equal_ones_join(fix, words, count):
    stage = usd()
    bind(stage.GetPrimAtPath("/b/row/c2"), "rubber")
    bind(stage.GetPrimAtPath("/b/row/c3"), "rubber_too")
    stage.GetRootLayer().Export("r.usda")
    assert_kept(in_usd, "r.usda", fix("r.usda", *words), count)


@pytest.mark.parametrize("name", ["contactOffset", "restOffset", "torsionalPatchRadius"])
def test_each_usd_setting_stays_apart(fix, name):
    stage = usd()
    from pxr import Sdf

    for prim in map(stage.GetPrimAtPath, ("/b/row/c2", "/b/row/c3")):
        prim.AddAppliedSchema("PhysxCollisionAPI")
        prim.CreateAttribute(f"physxCollision:{name}", Sdf.ValueTypeNames.Float).Set(0.004)
    stage.GetRootLayer().Export("r.usda")
    assert_kept(in_usd, "r.usda", fix("r.usda", "fewer-hulls"), 1)


def test_a_usd_mesh_that_stays_keeps_what_its_parent_gave_it(fix):
    stage = usd(owner=True)
    bind(stage.GetPrimAtPath("/b/row/c3"), "rubber")
    stage.GetRootLayer().Export("r.usda")
    new = Path(fix("r.usda", "fewer-hulls")["assets"][0]["file"])
    assert in_usd(new) == ([(0.125, {})], [(2, {})])
    assert [shape.approximation for shape in read(new).shapes] == ["convex_hull"] * 2


def test_meshes_that_are_cooked_as_one_are_all_in_the_new_hull(fix):
    stage = usd(owner=True)
    row = stage.GetPrimAtPath("/b/row")
    row.AddAppliedSchema("PhysxMeshMergeCollisionAPI")
    row.GetAttribute("physics:approximation").Set("convexDecomposition")
    stage.RemovePrim("/b/row/c1")
    stage.GetRootLayer().Export("r.usda")
    (shape,) = read(Path(fix("r.usda", "fewer-hulls")["assets"][0]["file"])).shapes
    assert np.ptp(shape.mesh.vertices, axis=0) == pytest.approx((0.4, 0.1, 0.1), abs=1e-5)
