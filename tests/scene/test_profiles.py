"""The stock profiles cover what stock tasks name, and agree with their sources."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
import yaml

from simadvisor import frameworks
from simadvisor.engines.physx import MEASURED
from simadvisor.engines.physx.cooking.cook import cook
from simadvisor.errors import AdvisorError
from simadvisor.scene.assets.triangles import areas
from simadvisor.scene.build import build
from simadvisor.scene.profiles import GUESSED_ARM, MODELS, all_profiles, guess_for, profile_for, rounded_box
from simadvisor.scene.spec import ActorSpec, Control, Importer, JointSetting, SceneSpec, Terrain

ASSET_PATH = re.compile(r"[\w./-]+\.(?:usda?|urdf|xml)(?![\w.])")
SOFT_BODY = "DeformableTube/tube.usd"  # It has no rigid shapes to stand in for.

# As Isaac Lab 2.3 names them under its asset roots.
LAB_PATHS = """
    Robots/ANYbotics/ANYmal-B/anymal_b.usd Robots/ANYbotics/ANYmal-C/anymal_c.usd Robots/ANYbotics/ANYmal-D/anymal_d.usd
    Robots/Agility/Cassie/cassie.usd Robots/Agility/Digit/digit_v4.usd Robots/Bitcraze/Crazyflie/cf2x.usd
    Robots/BostonDynamics/spot/spot.usd Robots/Classic/Cartpole/cartpole.usd Robots/Classic/Humanoid28/humanoid_28.usd
    Robots/FrankaEmika/panda_instanceable.usd Robots/IsaacSim/Humanoid/humanoid_instanceable.usd
    Robots/Kinova/Gen3/gen3n7_instanceable.usd Robots/Kinova/Jaco2/J2N7S300/j2n7s300_instanceable.usd
    Robots/KukaAllegro/kuka.usd Robots/RethinkRobotics/Sawyer/sawyer_instanceable.usd Robots/Unitree/A1/a1.usd
    Robots/Unitree/G1/g1_minimal.usd Robots/Unitree/Go1/go1.usd Robots/Unitree/H1/h1.usd Props/Blocks/red_block.usd
    Props/Mounts/Stand/stand_instanceable.usd Props/PackingTable/packing_table.usd Factory/factory_peg_8mm.usd
    Factory/factory_gear_medium.usd Factory/factory_nut_m16.usd Factory/franka_mimic.usd
"""


def uncovered(paths):
    return sorted(
        {path for path in paths if not path.endswith(SOFT_BODY) and not profile_for(ActorSpec("actor", path))}
    )


def paths_of(actors):
    return [path for actor in actors for path in (actor.path, *paths_of(actor.choices)) if path]


@pytest.fixture(scope="module")
def recipes(repo):
    return yaml.safe_load((repo / "scripts/profile_sources.yaml").read_text())["profiles"]


@pytest.mark.parametrize("table", ["oige.yaml", "isaacgymenvs.yaml"])
def test_every_path_in_a_stock_table_has_a_profile(repo, table):
    values = yaml.safe_dump(yaml.safe_load((repo / "configs/tasks" / table).read_text()), width=10**6)
    paths = ASSET_PATH.findall(values)
    assert len(set(paths)) > 15 and uncovered(paths) == []


def test_isaac_labs_common_assets_have_profiles():
    assert uncovered(LAB_PATHS.split()) == []


@pytest.mark.slow
@pytest.mark.parametrize("tree", ["OmniIsaacGymEnvs", "IsaacGymEnvs"])
def test_every_stock_task_that_composes_is_covered(shared, tree):
    folder, paths = shared / "upstream-configs" / tree / "cfg", []
    for task in sorted((folder / "task").glob("*.yaml")):
        try:
            paths += paths_of(frameworks.load(str(folder), [f"task={task.stem}"]).scene.actors)
        except AdvisorError:
            continue  # Some files there are only parts of tasks.
    assert len(set(paths)) > 15 and uncovered(paths) == []


def test_what_the_isaac_lab_dumps_take_from_the_library_is_covered(shared):
    folder = shared / "upstream-configs/IsaacLab"
    dumps = [*folder.glob("*/env.yaml"), *folder.glob("lab3_hydra_view/*.yaml")]
    paths = [path for dump in dumps for path in paths_of(frameworks.load(str(dump)).scene.actors)]
    library = [path for path in paths if "://" in path]
    assert len(set(library)) > 5 and uncovered(library) == []


def test_a_users_own_file_with_a_plain_name_gets_no_profile():
    paths = ["my/cartpole.usd", "my/franka.usd", "my/robot.usd", "my/table.usd", "my/big_a1.usd"]
    assert uncovered(paths) == sorted(paths)


@pytest.mark.parametrize(
    "path",
    [
        "https://example.invalid/Assets/Isaac/4.5/Isaac/Robots/UniversalRobots/ur10e/ur10e.usd",
        "None/Isaac/IsaacLab/Robots/Unitree/Go2/go2.usd",
        "D:\\mirror\\Isaac\\Props\\Blocks\\red_block.usd",
        "../../assets/mjcf/nv_ant.xml",
        "/opt/IsaacGymEnvs/assets/urdf/franka_description/robots/franka_panda.urdf",
    ],
)
def test_a_stock_file_keeps_its_profile_wherever_its_library_is(path):
    assert build(SceneSpec((ActorSpec("actor", path),))).actors[0].source == "profile"


@pytest.mark.parametrize(
    "path",
    [
        "ur10e.usd",
        "assets/go2/usd/go2.usd",
        "/home/isaac/robots/ur10e.usd",
        "/home/me/IsaacLab/source/assets/Robots/mine/h1.usd",
        "omniverse://localhost/Users/me/Robots/arm/ur10e.usd",
        "C:\\robots\\franka_instanceable.usd",
        "urdf/my_arm/franka_panda.urdf",
        "/data/mine/assets/mjcf/nv_ant.xml",
    ],
)
def test_a_stock_name_in_someones_own_folder_is_only_a_guess(path):
    scene = build(SceneSpec((ActorSpec("actor", path),)))
    assert (scene.actors[0].source, scene.actors[0].profile.checked) == ("guess", False)
    assert [note.code for note in scene.model.notes if "only its name" in note.message] == ["guessed-scene"]


@pytest.mark.parametrize(
    ("name", "model"), [("ur10e.usd", GUESSED_ARM), ("go2.usd", "unitree_go2"), ("factory_nut_m16.usd", "factory_nut")]
)
def test_a_guess_with_a_stock_name_is_its_namesake_unless_that_is_a_bare_arm(name, model):
    assert guess_for(ActorSpec("actor", f"mine/{name}")).model == model


def test_a_guess_keeps_moving_where_the_task_names_joints_that_it_lacks():
    control = Control((JointSetting((".*",), "swing", 0.0), JointSetting(("knee",), "swing", 0.5)), lowest=0.8)
    model = build(SceneSpec((ActorSpec("robot", control=control),))).model
    assert {axis.swing for joint in model.joints for axis in joint.axes} == {None} and model.bodies[0].lowest is None


@pytest.mark.parametrize(
    ("name", "pattern", "count"),
    [("unitree_h1", ".*_(knee|ankle)|torso", 5), ("spot", "[fh][lr]_(h[xy]|kn)", 12), ("ant_usd", ".*_(leg|foot)", 8)],
)
def test_joints_have_the_names_by_which_isaac_lab_drives_them(name, pattern, count):
    assert sum(bool(re.fullmatch(pattern, joint.name)) for joint in all_profiles()[name].asset.joints) == count


def test_a_rounded_box_goes_from_a_box_to_an_ellipsoid_and_faces_outwards():
    box, ball = rounded_box((1, 2, 3), 0, 3), rounded_box((2, 2, 2), 1, 4)
    a, b, c = box.vertices[box.faces.T]
    assert (areas(box).sum(), (np.cross(a, b) * c).sum() / 6) == pytest.approx((88, 48))
    assert np.linalg.norm(ball.vertices, axis=1) == pytest.approx(2)


def test_no_file_is_claimed_twice():
    counts = Counter(end.lower() for profile in all_profiles().values() for end in profile.files)
    assert [end for end, count in counts.items() if count > 1] == []


@pytest.mark.slow
def test_every_profile_has_a_source_and_shapes_and_no_model_is_unused():
    for profile in all_profiles().values():
        assert profile.source and profile.asset.shapes, profile.name
    assert {file.stem for file in MODELS.iterdir()} == {one.model for one in all_profiles().values()}


def test_profiles_are_in_step_with_their_recipes(recipes):
    assert {name: (list(one.files), one.checked) for name, one in all_profiles().items()} == {
        name: (recipe["files"], recipe["checked"]) for name, recipe in recipes.items()
    }


def test_a_model_of_our_own_never_counts_as_checked(recipes):
    ours = [name for name, recipe in recipes.items() if recipe.get("file", "stand_ins/").startswith("stand_ins/")]
    assert ours and [name for name in ours if all_profiles()[name].checked] == []


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("franka", "franka_usd/franka_instanceable.usd"),
        ("leap_hand", "leap_hand_usd/leap_hand_right.usd"),
        ("gym_anymal", "anymal_c/urdf/anymal.urdf"),
        ("shadow_hand", "shadow_hand_mjcf/hand/shadow_hand.xml"),
        ("sektion_cabinet", "sektion_cabinet_model/urdf/sektion_cabinet_2.urdf"),
    ],
)
def test_a_profile_has_the_counts_of_its_file(shared, recipes, name, file):
    if file.endswith(".usd"):
        pytest.importorskip("pxr")
    actor = ActorSpec(name, str(shared / "assets" / file), importer=Importer(**recipes[name].get("importer", {})))
    real, coarse = build(SceneSpec((actor,))).model, all_profiles()[name].asset
    assert Counter(one.kind for one in cook(real, MEASURED)) == Counter(one.kind for one in cook(coarse, MEASURED))
    assert sum(len(joint.axes) for joint in real.joints) == sum(len(joint.axes) for joint in coarse.joints)


@pytest.mark.slow
def test_on_rough_ground_a_profile_needs_what_its_file_does(shared, recipes, demand_of):
    recipe, ground = recipes["gym_anymal"], ActorSpec("ground", terrain=Terrain((20, 20), 0.1), shared=True)
    dog = ActorSpec("dog", position=(0, 0, 0.7), joint_positions=tuple(recipe["joints"].items()), self_collision=False)
    file = replace(dog, path=str(shared / "assets/anymal_c/urdf/anymal.urdf"), importer=Importer(**recipe["importer"]))
    real, coarse = (demand_of(one, ground=ground).expected(1024) for one in (file, replace(dog, profile="gym_anymal")))
    assert all(real[name] / 1.5 <= coarse[name] <= 1.5 * real[name] for name in real)
