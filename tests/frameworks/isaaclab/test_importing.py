"""The scene that a spawner's settings give. `test_real_importers.py` holds these rules against Isaac Lab 3 itself."""

from collections import Counter
from pathlib import Path

import pytest

from simadvisor.engines.physx import parse_version
from simadvisor.engines.physx.versions import as_simulated
from simadvisor.scene.build import build

FILES = Path(__file__).parents[2] / "released" / "tasks" / "lab"
PHYSX, NEWTON = "enabled_self_collisions", "self_collision_enabled"


@pytest.fixture
def scene(lab):
    def make(file, generation=3, engine="5.11", **keys):
        if file.endswith(".usda"):
            pytest.importorskip("pxr", reason="needs usd-core")
        key = "usd_path" if file.endswith(".usda") else "asset_path"
        robot = lab.entity(lab.spawn("from_file", **{key: str(FILES / file)}, **keys), "Articulation")
        return as_simulated(build(lab.read(lab.tree(generation, robot=robot)).scene), parse_version(engine))

    return make


def shapes(scene):
    return Counter(shape.approximation if shape.mesh else shape.kind for shape in scene.model.shapes)


@pytest.mark.parametrize("generation", [2, 3])
def test_a_variant_is_selected(scene, generation):
    plain, padded = (scene("probe.usda", generation, variants=one) for one in (None, {"Tip": "padded"}))
    assert shapes(padded) - shapes(plain) == {"box": 1}
    assert padded.complete and not padded.model.notes


@pytest.mark.parametrize(
    ("variants", "code", "text"),
    [({"Tool": "padded"}, "assumed", "no variant set `Tool`"), ({"Tip": "soft"}, "missing-collider", "bare, padded")],
)
def test_a_variant_that_the_file_lacks_is_reported(scene, variants, code, text):
    (note,) = scene("probe.usda", variants=variants).model.notes
    assert note.code == code and text in f"{note.message} {note.help}"


@pytest.mark.parametrize(
    ("file", "setting"),
    [
        ("gone.usda", {"variants": {"Tip": "padded"}}),
        ("gone.urdf", {"collision_from_visuals": True}),
        ("../walker.xml", {"collision_from_visuals": True}),
    ],
)
def test_a_setting_that_changes_colliders_unseen_forbids_lowering(scene, file, setting):
    assert scene(file).complete
    assert not scene(file, **setting).complete


@pytest.mark.parametrize(
    ("generation", "visuals", "expected"),
    [
        (2, False, {"capsule": 1, "convex_decomposition": 1}),
        (2, True, {"capsule": 1, "convex_decomposition": 2}),
        (3, False, {"cylinder": 1, "convex_hull": 3}),
        (3, True, {"sphere": 1, "convex_decomposition": 6}),
    ],
)
def test_each_urdf_importer_makes_its_own_shapes(scene, generation, visuals, expected):
    kind = {"collider_type": "convex_decomposition"} if generation == 2 else {"collision_type": "Convex Decomposition"}
    options = {"replace_cylinders_with_capsules": True, "collision_from_visuals": visuals, **kind}
    assert shapes(scene("lifter.urdf", generation, **options)) == expected


def test_lab_3_keeps_an_mjcf_files_excludes_but_not_its_masks(scene):
    def filtered(generation):
        model = scene("../walker.xml", generation).model
        names = [shape.name.rpartition("/")[2] for shape in model.shapes]
        return {(names[a], names[b]) for first, second in model.filters for a in first for b in second}

    assert filtered(3) == {("toe", "trunk"), ("toe", "head")} < filtered(2)


@pytest.mark.parametrize(
    ("props", "collides"),
    [
        (None, False),
        ([{NEWTON: True}], True),
        ([{NEWTON: True}, {PHYSX: False}], False),
        ([{NEWTON: False}, {PHYSX: None}], True),
        ({"/base": [{PHYSX: True}]}, True),
        ({PHYSX: None, "fix_root_link": None, "sleep_threshold": None}, False),
        ({PHYSX: None, "fix_root_link": None, "sleep_threshold": 0.0}, True),
    ],
)
@pytest.mark.parametrize(("file", "own"), [("probe.usda", {}), ("lifter.urdf", {"self_collision": False})])
def test_self_collision_is_on_wherever_physx_would_find_it_on(scene, file, own, props, collides):
    assert scene(file, articulation_props=props, **own).model.articulations[0].self_collision is collides


def test_an_older_engine_does_not_read_newtons_attribute(scene):
    assert scene("probe.usda", 2, "5.6").model.articulations[0].self_collision
