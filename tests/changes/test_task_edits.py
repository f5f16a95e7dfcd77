"""Each framework's own keys for a change. An override is read back, and must give the scene that was estimated."""

import pytest
from hydra_apps import APPS

from simadvisor import frameworks
from simadvisor.config.view import Context

OFF = "env.scene.robot.spawn.articulation_props.enabled_self_collisions=false"


def read_back(target, words, edit):
    """Returns an edit's overrides, and the scene that the target has with them."""
    editor = frameworks.load(str(target), words).editor
    edits = edit(editor)
    scene = frameworks.load(str(target), [*words, *edits.overrides]).scene
    assert scene == editor.reread(edits.settings) != editor.scene
    return edits.overrides, scene


def test_oige_has_a_block_for_each_actor():
    def both(editor):
        return editor.self_collision_off("robot") + editor.spacing(6.0)

    overrides, scene = read_back(APPS / "oige/cfg", ["task=OwnArm"], both)
    assert overrides == ["task.sim.my_arm.enable_self_collisions=false", "task.env.envSpacing=6.0"]
    assert scene.layout.spacing == 6


def test_isaac_gyms_spacing_is_half_the_pitch_and_its_self_collision_is_code():
    overrides, scene = read_back(APPS / "gym/cfg", [], lambda one: one.spacing(6.0) + one.scene_offset(0.002))
    assert overrides == ["task.env.envSpacing=3.0", "task.sim.physx.contact_offset=0.002"]
    assert (scene.layout.spacing, scene.contact_offset) == (6, 0.002)
    edits = frameworks.load(str(APPS / "gym/cfg")).editor.self_collision_off(scene.actors[-1].name)
    assert edits.overrides == [] and "gym.create_actor" in edits.in_code[0]


def test_isaac_lab_gets_an_override_where_it_would_take_one_and_else_a_line_of_code(lab):
    def edits_of(generation, props):
        tree = lab.tree(generation, robot=lab.robot(articulation_props=props))
        return lab.read(tree, live=True).editor.self_collision_off("robot")

    assert edits_of(2, {"enabled_self_collisions": True}).overrides == [OFF]
    assert edits_of(3, {"enabled_self_collisions": None}).overrides == [OFF]
    assert edits_of(3, [{"enabled_self_collisions": True}]).overrides == ["++" + OFF.replace("props.", "props.0.")]
    unset, absent = edits_of(2, {"enabled_self_collisions": None}), edits_of(2, None)
    assert unset.overrides == absent.overrides == []
    assert "`self.scene.robot.spawn.articulation_props.enabled_self_collisions = False`" in unset.in_code[0]
    assert "= sim_utils.ArticulationRootPropertiesCfg(enabled_self_collisions=False)`" in absent.in_code[0]


def test_a_terrains_cell_is_the_one_that_its_config_has(shared):
    target = shared / "cases/field/lab_go2_rough_22000/env.yaml"
    overrides, _ = read_back(target, [], lambda one: one.coarser_terrain("terrain", 2))
    assert overrides == ["env.scene.terrain.terrain_generator.horizontal_scale=0.2"]


def test_a_contact_offset_is_never_put_under_the_rest_offset():
    editor = frameworks.load(str(APPS / "gym/cfg"), ["+task.sim.physx.rest_offset=0.003"]).editor
    assert editor.scene_offset(0.002) is None and editor.scene_offset(0.004)


@pytest.mark.parametrize("name", ["a b.urdf", "it's, [odd]=${x}.urdf"])
def test_an_odd_path_survives_its_override(name):
    new = f"/fixed/{name}"
    _, scene = read_back("decomposed_arm", [], lambda one: one.file("arm", "/decomposed_arm.urdf", new))
    assert new in [actor.path for actor in scene.actors]


def test_legged_gym_gets_lines_for_its_config_classes():
    config = {
        "env": {"num_envs": 64, "env_spacing": 3.0},
        "terrain": {"mesh_type": "plane"},
        "asset": {"file": "dog.urdf", "self_collisions": 0},
        "control": {"decimation": 4},
        "init_state": {"pos": [0, 0, 1]},
        "sim": {"dt": 0.005, "physx": {"max_gpu_contact_pairs": 2**23}},
    }
    job = frameworks.from_config(config, Context())
    edits = job.editor.self_collision_off("robot")
    assert (edits.overrides, edits.in_code) == ([], ("In the config's class `asset`, set `self_collisions = 1`.",))
    assert {one.name: one.self_collision for one in job.editor.reread(edits.settings).actors}["robot"] is False
