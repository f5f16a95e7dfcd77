import math

import numpy as np
import pytest

from simadvisor.errors import AdvisorError
from simadvisor.scene.assets.read import read

BOX = '<box size="1 2 3"/>'
BRICK = '<mesh filename="brick.obj"/>'


def link(name, *forms, extra=""):
    collisions = "".join(f"<collision><geometry>{form}</geometry></collision>" for form in forms)
    return f'<link name="{name}">{collisions}{extra}</link>'


def joint(kind, parent, child, extra=""):
    return (
        f'<joint name="{parent}{child}" type="{kind}"><parent link="{parent}"/><child link="{child}"/>{extra}</joint>'
    )


def test_primitives_have_half_sizes(urdf):
    forms = BOX, '<sphere radius=".5"/>', '<cylinder radius="1" length="4"/>', '<capsule radius="1" length="6"/>'
    assert [(shape.kind, shape.half_extents) for shape in urdf(link("a", *forms)).shapes] == [
        ("box", (0.5, 1, 1.5)),
        ("sphere", (0.5, 0.5, 0.5)),
        ("cylinder", (1, 1, 2)),
        ("capsule", (1, 1, 3)),
    ]


def test_links_are_posed_from_the_root_whatever_their_order(urdf):
    turned = f'<origin xyz="0 0 1" rpy="{math.pi / 2} 0 {math.pi / 2}"/>'
    slide = '<origin xyz="0 1 0"/><axis xyz="2 0 0"/><limit lower="0.5" upper="1" effort="7"/>'
    asset = urdf(
        link("c") + link("b") + link("a") + joint("prismatic", "b", "c", slide) + joint("fixed", "a", "b", turned)
    )
    (tree,) = asset.articulations
    assert (tree.root, tree.fixed, tree.self_collision) == (2, False, False)
    assert [asset.joints[number].name for number in tree.joints] == ["ab", "bc"]
    assert asset.bodies[0].pose[:3, 3] == pytest.approx([0, 0.5, 2])
    (axis,) = asset.joints[1].axes
    assert (axis.kind, axis.direction, axis.position, axis.max_force) == ("linear", (1, 0, 0), 0.5, 7)


@pytest.mark.parametrize(("kind", "count"), [("continuous", 1), ("planar", 3), ("spherical", 3), ("fixed", 0)])
def test_joint_types_give_their_free_axes(kind, count, urdf):
    axes = urdf(link("a") + link("b") + joint(kind, "a", "b", '<limit lower="0" upper="1"/>')).joints[0].axes
    assert [axis.upper for axis in axes] == [math.inf] * count


@pytest.mark.parametrize(("kind", "fixed"), [("fixed", True), ("floating", False)])
def test_a_world_link_fixes_the_robot_unless_it_floats(kind, fixed, urdf):
    asset = urdf(link("world") + link("a") + link("b") + joint(kind, "world", "a") + joint("revolute", "a", "b"))
    assert [tree.fixed for tree in asset.articulations] == [fixed]


def test_a_mesh_keeps_its_scale_sdf_and_use_as_a_visual(urdf):
    sdf = (
        '<collision><geometry><mesh filename="brick.obj" scale="2 1 -1"/></geometry><sdf resolution="512"/></collision>'
    )
    asset = urdf(link("a", extra=f"{sdf}<visual><geometry>{BRICK}</geometry></visual>") + link("b", BRICK))
    first, second = asset.shapes
    assert (first.approximation, first.sdf_resolution, first.also_visual) == ("sdf", 512, True)
    assert (second.approximation, second.also_visual) == ("convex_hull", False)
    assert np.linalg.det(first.mesh.vertices[first.mesh.faces]).sum() / 6 == pytest.approx(12)


def test_a_missing_visual_is_ignored_and_a_missing_collider_is_noted(urdf, tmp_path):
    gone = '<mesh filename="gone.stl"/>'
    asset = urdf(
        link("a", BOX, extra=f"<visual><geometry>{gone}</geometry></visual>")
        + link("b", gone)
        + joint("fixed", "a", "b")
    )
    (note,) = asset.notes
    assert (note.code, note.where, note.file) == ("missing-collider", "b", str(tmp_path / "robot.urdf"))
    assert "gone.stl" in note.message
    assert (len(asset.shapes), asset.missing_shapes) == (1, 1)
    assert str(tmp_path / "gone.stl") in asset.files


@pytest.mark.parametrize(("name", "content"), [("blank.STL", bytes(80)), ("blank.stl", bytes(84)), ("a.fbx", b"mesh")])
def test_a_blank_export_or_another_format_is_a_missing_collider(name, content, urdf, write):
    write(name, content)
    asset = urdf(link("a", f'<mesh filename="{name}"/>'))
    assert (asset.missing_shapes, [note.code for note in asset.notes]) == (1, ["missing-collider"])


def test_a_flat_piece_is_allowed_beside_a_solid_one(urdf):
    flat = '<mesh filename="brick.obj" scale="1 1 0"/>'
    assert [note.code for note in urdf(link("a", flat, BOX)).notes] == ["assumed"]
    with pytest.raises(AdvisorError, match=r"brick\.obj\) is flat"):
        urdf(link("a", flat))


@pytest.mark.parametrize(
    "reference",
    [
        "package://arm/meshes/b.obj",
        "package://renamed/meshes/b.obj",
        "$(find arm)/meshes/b.obj",
        "..\\..\\meshes\\b.obj",
        "meshes/b.obj",
        "arm/meshes/B.OBJ",
        "C:\\Users\\me\\arm\\meshes\\b.obj",
        "file:///home/someone/ws/src/arm/meshes/b.obj",
    ],
)
def test_meshes_are_found_without_ros(reference, brick, write):
    mesh = write("arm/meshes/b.obj", brick["brick.obj"])
    text = "<robot>" + link("a", f'<mesh filename="{reference}"/>') + "</robot>"
    assert read(write("arm/urdf/v2/robot.urdf", text)).shapes[0].file == str(mesh)


@pytest.mark.parametrize(
    ("encoding", "declared"), [("utf-8-sig", "utf-8"), ("cp1252", "windows-1252"), ("gbk", "GBK"), ("utf-8", "ANSI")]
)
def test_what_robot_tools_accept_is_read(encoding, declared, write):
    head = f'\r\n<!-- by hand -- twice -->\r\n<?xml version="1.0" encoding="{declared}"?>'
    head += '<!DOCTYPE robot [<!ENTITY n "caf\xe9">]>'
    text = head + "<robot><drake:note/>" + link("&n;", '<box size=" 1\t2e0\r\n+3."/>') + "</robot>"
    asset = read(write("R.URDF", text.encode(encoding)))
    assert (asset.bodies[0].name, asset.shapes[0].half_extents) == ("caf\xe9", (0.5, 1, 1.5))


@pytest.mark.parametrize("head", ["", '<?xml version="1.0" encoding="utf-8"?>'])
def test_utf_16_is_read_whatever_it_declares(head, write):
    text = head + "<robot>" + link("caf\xe9") + "</robot>"
    assert read(write("a.urdf", text.encode("utf-16"))).bodies[0].name == "caf\xe9"


@pytest.mark.parametrize("head", ["", '<?xml version="1.0" encoding="utf-8"?>', '<?xml version="1.0" encoding="GBK"?>'])
def test_another_encoding_is_harmless_in_a_comment_and_refused_by_its_line_elsewhere(head, write):
    text = head + "<robot>\n<!-- caf\xe9 -->\n" + link("NAME") + "</robot>"
    assert read(write("a.urdf", text.encode("cp1252"))).bodies[0].name == "NAME"
    with pytest.raises(AdvisorError, match=r"a\.urdf: line 3 is not in the encoding"):
        read(write("a.urdf", text.replace("NAME", "caf\xe9").encode("cp1252")))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no <link>"),
        ("<link", "not well-formed"),
        ("<link name=\u201ca\u201d/>", "not well-formed"),
        ('<xacro:include filename="arm.xacro"/>', "unexpanded xacro"),
        (link("a", '<box size="${w} 1 1"/>'), "unexpanded xacro"),
        (link("a") * 2, "two links are named `a`"),
        (link("a", '<box size="1,2,3"/>'), "link `a`: `size` of <box> must be 3 numbers"),
        (link("a", "<sphere/>"), "`radius` of <sphere> is missing"),
        (link("a", '<sphere radius="-1"/>'), "negative size"),
        (link("a", '<sphere radius="inf"/>'), "infinite"),
        (link("a") + joint("fixed", "a", "b"), "`b`, which is no link"),
        (link("a") + link("b") + joint("wobbly", "a", "b"), "unknown type `wobbly`"),
        (link("a") + link("b") + joint("fixed", "a", "b") + joint("fixed", "b", "a"), "cycle"),
        (link("a") + joint("fixed", "a", "a"), "cycle"),
        ("".join(map(link, "abc")) + joint("fixed", "a", "c") + joint("fixed", "b", "c"), "two parents"),
    ],
)
def test_bad_input_names_the_file_and_the_cause(text, cause, urdf):
    with pytest.raises(AdvisorError, match=rf"robot\.urdf.*{cause}"):
        urdf(text)
