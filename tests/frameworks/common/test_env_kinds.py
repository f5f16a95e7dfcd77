import pytest

from simadvisor.scene.spec import ActorSpec, Primitive, SceneSpec

pytest.importorskip("pxr")

from pxr import Usd

from simadvisor.frameworks.common import built_stage


def built(objects):
    """Returns a stage whose envs each hold a robot and an object of the given type, and the envs' prims."""
    usd, paths = Usd.Stage.CreateInMemory(), [f"/World/envs/env_{number}" for number in range(len(objects))]
    for path, kind in zip(paths, objects):
        usd.DefinePrim(f"{path}/Robot/link", "Cube")
        usd.DefinePrim(f"{path}/Object/shape", kind)
    return usd, paths


def test_a_rare_object_is_found_and_the_robot_is_read_once():
    usd, paths = built(["Sphere"] * 99 + ["Cone"])
    numbers, kinds, unseen = built_stage.find_kinds(usd, paths, SceneSpec())
    robot = f"{paths[0]}/Robot"
    assert kinds == {(robot, f"{paths[0]}/Object"): 99, (robot, f"{paths[99]}/Object"): 1}
    assert (numbers, unseen) == ([0, 99], 0)
    assert built_stage.scope_of(usd, {number: paths[number] for number in numbers}, kinds).children[paths[99]] == [
        "Object"
    ]


def test_objects_differ_by_their_files(tmp_path):
    usd, paths = built(["Xform"] * 4)
    for number, path in enumerate(paths):
        file = tmp_path / f"object{number % 2}.usda"
        file.write_text('#usda 1.0\ndef Xform "Top" {}\n')
        usd.GetPrimAtPath(f"{path}/Object").GetReferences().AddReference(str(file), "/Top")
    assert list(built_stage.find_kinds(usd, paths, SceneSpec())[1].values()) == [2, 2]


def test_choices_that_no_env_holds_are_counted():
    choices = tuple(ActorSpec("object", primitive=Primitive(kind)) for kind in ("sphere", "cone", "box"))
    spec = SceneSpec(actors=(ActorSpec("object", choices=choices, prim="{env}/Object"),))
    assert built_stage.find_kinds(*built(["Sphere", "Cone"]), spec)[2] == 1
    assert built_stage.find_kinds(*built(["Sphere", "Cone", "Cube"]), spec)[2] == 0


def test_envs_that_are_only_in_fabric_are_like_the_first():
    usd, paths = built(["Sphere"])
    numbers, kinds, _ = built_stage.find_kinds(usd, [*paths, "/World/envs/env_1"], SceneSpec())
    assert (numbers, len(kinds)) == ([0], 1)
