"""The layer over a USD file, as USD composes it and with the masses that real PhysX finds in it."""

from pathlib import Path

import numpy as np
import pytest
from fixed_tasks import CHANGED, LINKS, data_of

from simadvisor.changes.fix import masses
from simadvisor.scene.assets.read import read

Usd = pytest.importorskip("pxr.Usd", reason="needs usd-core")
UsdGeom = pytest.importorskip("pxr.UsdGeom")
pytestmark = pytest.mark.slow


def drawn(path):
    stage = Usd.Stage.Open(str(path))
    shapes = (prim for prim in stage.Traverse(Usd.TraverseInstanceProxies()) if prim.IsA(UsdGeom.Gprim))
    return [
        (str(prim.GetPath()), prim.IsInstanceProxy())
        for prim in shapes
        if UsdGeom.Imageable(prim).ComputePurpose() != "guide"
    ]


@pytest.mark.parametrize("metres", [1.0, 0.01])
def test_instanced_colliders_are_replaced_and_the_visuals_stay_instances(arm_task, fix, metres):
    file, task = arm_task("usd", metres=metres)
    layer = Path(fix(task, "fewer-hulls")["assets"][0]["file"])
    stage = Usd.Stage.Open(str(layer))
    assert list(stage.GetRootLayer().subLayerPaths) == ["../robot/arm.usda"]
    assert (stage.GetDefaultPrim().GetName(), UsdGeom.GetStageMetersPerUnit(stage)) == ("arm", metres)
    assert drawn(layer) == drawn(file) and len(drawn(file)) == 12
    new = [shape for shape in read(layer).shapes if "simplified" in shape.name]
    assert len(new) == len(CHANGED)
    for shape in new:
        assert np.ptp(shape.mesh.vertices, axis=0) == pytest.approx((0.14, 0.04, 0.2), abs=1e-5)
        assert shape.contact_offset == pytest.approx(0.06)


def test_filters_and_offsets_are_written_together(arm_task, fix):
    file, _ = arm_task("usd")
    data = fix(file, "filter-pairs,smaller-contact-offset")
    assert data["check"][0] == str(Path("out/arm.usda"))
    new = read(Path(data["check"][0]))
    assert {round(shape.contact_offset, 6) for shape in new.shapes} == {0.015}
    apart = [{new.bodies[new.shapes[n].body].name for side in pair for n in side} for pair in new.filters]
    assert {"/arm/fore", "/arm/hand"} in apart and new.articulations[0].self_collision


def test_self_collision_is_turned_off_in_the_file_where_no_key_does_it(arm_task, fix):
    data = fix(arm_task("usd")[0], "self-collision-off")
    assert read(Path(data["check"][0])).articulations[0].self_collision is False


@pytest.mark.parametrize("asked", [True, False], ids=["by the engine", "by estimate"])
def test_physx_finds_the_same_mass_centre_and_inertia(arm_task, monkeypatch, asked):
    engine = masses.engine()
    if engine is None:
        pytest.skip("needs the `measure` extra, or SIMADVISOR_ENGINE_PYTHON")
    if not asked:
        monkeypatch.setattr(masses, "engine", lambda: None)
    file, task = arm_task("usd")
    data = data_of("fix", task, "--change", "fewer-hulls", "-o", "out")
    assert any("estimated" in note for note in data["notes"]) != asked
    new = Path(data["assets"][0]["file"]).absolute()
    stage = '#usda 1.0\n(metersPerUnit = 1; upAxis = "Z")\ndef PhysicsScene "scene" {}\n'
    stage += f'def "old" (references = @{file}@) {{}}\ndef "new" (references = @{new}@) {{}}\n'
    found = engine.mass_properties(stage, [f"/{side}/{link}" for link in LINKS for side in ("old", "new")])
    assert found[2][0] == pytest.approx(1000 * 0.04**2 * 0.3, rel=1e-3)  # One hull would have twice that.
    for before, after in zip(found[::2], found[1::2]):
        for one, other in zip(before, after):
            assert other == pytest.approx(one, rel=1e-3, abs=1e-6)
