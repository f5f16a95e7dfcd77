import numpy as np

from simadvisor.scene.assets import importer, poses
from simadvisor.scene.spec import Importer

FORMS = (
    '<cylinder radius="1" length="4"/>',
    '<mesh filename="brick.obj"/>',
    '<box size="1 1 1"/>',
    '<sphere radius="1"/>',
)
LINKS = "".join(
    f'<link name="l{i}"><inertial><mass value="{i + 1}"/></inertial>'
    f'<collision><origin xyz="0 1 0"/><geometry>{form}</geometry></collision></link>'
    for i, form in enumerate(FORMS)
)
JOINTS = "".join(
    f'<joint name="j{i}" type="{kind}"><parent link="l{i}"/><child link="l{i + 1}"/>'
    '<origin xyz="1 2 3" rpy="1 2 3"/></joint>'
    for i, kind in enumerate(("fixed", "continuous", "fixed"))
)


def placed(asset):
    return [asset.bodies[shape.body].pose @ shape.pose for shape in asset.shapes]


def test_merging_fixed_joints_moves_nothing(urdf):
    asset = urdf(LINKS + JOINTS)
    merged = importer.apply(asset, Importer(merge_fixed_joints=True))
    assert [(body.name, body.mass) for body in merged.bodies] == [("l0", 3), ("l2", 7)]
    assert np.allclose(placed(merged), placed(asset))
    (joint,) = merged.joints
    assert (joint.parent, joint.child, merged.articulations[0].joints) == (0, 1, (0,))
    assert np.allclose(poses.across(joint), merged.bodies[1].pose)


def test_cylinders_and_meshes_are_converted(urdf):
    options = Importer(cylinders_to_capsules=True, approximation="convex_decomposition", max_hulls=5)
    cylinder, mesh, *_ = importer.apply(urdf(LINKS + JOINTS), options).shapes
    assert (cylinder.kind, cylinder.half_extents) == ("capsule", (1, 1, 2))
    assert (mesh.approximation, mesh.max_pieces) == ("convex_decomposition", 5)


def test_the_default_importer_changes_nothing(urdf):
    asset = importer.apply(urdf(LINKS + JOINTS), Importer())
    assert (len(asset.bodies), asset.shapes[0].kind, asset.shapes[1].approximation) == (4, "cylinder", "convex_hull")
