import subprocess
import sys

import numpy as np
import pytest

from simadvisor.errors import AdvisorError
from simadvisor.scene.assets.meshes import read_mesh
from simadvisor.scene.assets.read import read

TEXT = ["text.stl", "brick.obj", "text.ply", "brick.dae"]
ALL = [*TEXT, "binary.stl", "binary.ply", "brick.glb"]


def volume(mesh):
    return np.linalg.det(mesh.vertices[mesh.faces]).sum() / 6


@pytest.mark.parametrize("name", ALL)
def test_each_format_gives_the_same_brick(name, brick, write):
    mesh = read_mesh(write(f"caf\xe9 parts/{name.upper()}", brick[name]))
    assert len(mesh.faces) == 12
    assert mesh.vertices.max(axis=0).tolist() == [1, 2, 3]
    assert volume(mesh) == pytest.approx(6)


@pytest.mark.parametrize("name", TEXT)
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_text_reads_as_windows_saves_it(name, ending, brick, write):
    assert volume(read_mesh(write(name, brick[name].replace("\n", ending).encode("utf-8-sig")))) == pytest.approx(6)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le"])
def test_utf_16_is_read_as_collada_and_refused_by_name_as_other_text(encoding, brick, write):
    assert volume(read_mesh(write("a.dae", brick["brick.dae"].encode(encoding)))) == pytest.approx(6)
    for name in ("text.stl", "brick.obj", "text.ply"):
        with pytest.raises(AdvisorError, match=f"{name}.*ASCII or UTF-8"):
            read_mesh(write(name, brick[name].encode(encoding)))


@pytest.mark.parametrize(("name", "word"), [("text.stl", "two"), ("brick.obj", "paint"), ("text.ply", "gone")])
def test_a_name_in_a_code_page_does_no_harm(name, word, brick, write):
    assert volume(read_mesh(write(name, brick[name].replace(word, "\u96f6\u4ef6").encode("gbk")))) == pytest.approx(6)


def test_a_binary_stl_may_end_in_padding(brick, write):
    assert volume(read_mesh(write("a.stl", brick["binary.stl"] + b"\n"))) == pytest.approx(6)


@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize("damage", ["empty", "cut", "other"])
def test_a_damaged_file_is_refused_by_name(name, damage, brick, write):
    content = {
        "empty": b"",
        "cut": brick[name][: -30 if name == "text.stl" else -10],
        "other": b"\x89PNG\r\n" + bytes(range(256)),
    }[damage]
    with pytest.raises(AdvisorError, match=name):
        read(write(name, content))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("v 1 2 3", "v 1 nan 3", "NaN"), (" 3\n", " 0\n", "flat"), ("f 1/1", "f 9/1", "does not exist")],
)
def test_unusable_geometry_is_refused(old, new, cause, brick, write):
    with pytest.raises(AdvisorError, match=cause):
        read(write("a.obj", brick["brick.obj"].replace(old, new)))


def test_a_lone_mesh_is_one_free_hull_with_z_up(brick, write):
    asset = read(write("a.glb", brick["brick.glb"]))
    assert (asset.bodies[0].motion, asset.shapes[0].approximation) == ("dynamic", "convex_hull")
    assert np.ptp(asset.shapes[0].mesh.vertices, axis=0) == pytest.approx([1, 3, 2])


def test_obj_takes_negative_indices_polygons_and_continued_lines(write):
    text = "v 0 0 0\nv 1 0 0 # a note\nv 1 1 0\no other\nv 0 1 0\nv 0 0 1 .5 .5 .5\n"
    text += "f\t1 2 \\\n3 4 5\nf -1//1 -2 -3\nl 1 2\n"
    assert read_mesh(write("a.obj", text)).faces.tolist() == [[0, 1, 2], [0, 2, 3], [0, 3, 4], [4, 3, 2]]


def test_obj_counts_a_negative_index_from_the_latest_vertex_and_splits_by_group_but_not_by_material(write):
    corners = "v 0 0 {0}\nv 1 0 {0}\nv 0 1 {0}\nf -3 -2 -1\n"
    mesh = read_mesh(write("a.obj", f"{corners.format(0)}usemtl red\n{corners.format(1)}g lid\n{corners.format(2)}"))
    assert (mesh.vertices[mesh.faces[:, 0], 2].tolist(), mesh.objects) == ([0, 1, 2], (2,))


def test_collada_applies_units_and_nodes_but_not_its_up_axis_in_a_robot(brick, write):
    again = '<node><translate>10 0 0</translate><scale>-1 1 2</scale><instance_node url="#n"/></node></visual_scene>'
    text = brick["brick.dae"].replace('meter="1"', 'meter="0.1"').replace("Z_UP", "Y_UP")
    path = write("a.dae", text.replace("</visual_scene>", again))
    mesh = read_mesh(path)
    assert mesh.vertices.max(axis=0) == pytest.approx([1, 0.2, 0.6])
    assert volume(mesh) == pytest.approx(0.018)
    assert np.ptp(read_mesh(path, upright=True).vertices, axis=0) == pytest.approx([1, 0.6, 0.2])


def test_a_collada_node_that_holds_itself_is_refused(brick, write):
    with pytest.raises(AdvisorError, match="loop"):
        read(write("a.dae", brick["brick.dae"].replace("</node>", '<instance_node url="#n"/></node>')))


def test_no_optional_package_is_needed_and_trimesh_loads_only_when_it_is(brick, write):
    names = ["brick.obj", "brick.dae", "binary.stl", "text.ply", "brick.glb"]
    script = """
import sys
sys.modules.update(dict.fromkeys(["PIL", "collada", "scipy", "networkx", "lxml", "chardet", "charset_normalizer"]))
from simadvisor.scene.assets.read import read
for path in sys.argv[1:]:
    print(len(read(path).shapes[0].mesh.faces), "trimesh" in sys.modules)
"""
    paths = [str(write(name, brick[name])) for name in names]
    said = subprocess.check_output([sys.executable, "-c", script, *paths], text=True, stderr=subprocess.STDOUT)
    assert said.splitlines() == ["12 False"] * 3 + ["12 True"] * 2


def test_each_placed_collada_geometry_is_one_object_however_many_materials_it_has(write, brick):
    text = brick["brick.dae"]
    polygons = text[text.index("<polylist>") : text.index("</mesh>")]
    twice = text.replace("</mesh>", f"{polygons}</mesh>").replace("</node>", '<instance_geometry url="#g"/></node>')
    assert read(write("twice.dae", twice)).shapes[0].mesh.objects == (24,)
