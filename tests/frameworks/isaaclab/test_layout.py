import pytest

from simadvisor.errors import AdvisorError

FLAT = {"function": "isaaclab.terrains.trimesh.mesh_terrains:flat_terrain"}
ROUGH = {"function": "isaaclab.terrains.height_field.hf_terrains:random_uniform_terrain", "noise_range": [0, 0.09]}
STAIRS = {
    "function": "isaaclab.terrains.trimesh.mesh_terrains:pyramid_stairs_terrain",
    "step_height_range": [0.05, 0.2],
    "step_width": 0.4,
}


def ground(tiles, **keys):
    generator = {"size": [8, 8], "num_rows": 10, "num_cols": 20, "horizontal_scale": 0.1, "sub_terrains": tiles}
    return {"prim_path": "/World/ground", "terrain_type": "generator", "terrain_generator": generator, **keys}


@pytest.mark.parametrize(
    ("generation", "direct", "scene", "isolation"),
    [
        (1, False, {}, "groups"),
        (2, False, {}, "env_ids"),
        (2, True, {}, "env_ids"),
        (2, False, {"replicate_physics": False}, "groups"),
        (2, True, {"replicate_physics": False}, "none"),
        (2, False, {"filter_collisions": False}, "none"),
        (3, False, {}, "groups"),
        (3, False, {"filter_collisions": False}, "none"),
    ],
)
def test_isolation_follows_the_generation_and_the_scenes_flags(lab, generation, direct, scene, isolation):
    layout = lab.read(lab.tree(generation, direct, **scene)).scene.layout
    assert (layout.isolation, layout.env_id_bits, layout.spacing) == (isolation, 4 * (isolation == "env_ids"), 3)


@pytest.mark.parametrize(
    ("keys", "points"),
    [
        ({}, 200),
        ({"max_init_terrain_level": 0}, 20),
        ({"max_init_terrain_level": 5}, 120),
        ({"max_init_terrain_level": 99}, 200),
    ],
)
def test_robots_share_the_tiles_of_the_first_levels(lab, keys, points):
    layout = lab.read(lab.tree(terrain=ground({"a": ROUGH}, num_envs=1, **keys))).scene.layout
    assert (layout.spawn_points, layout.spacing) == (points, 8)


def test_a_curriculum_can_send_every_robot_to_the_first_level(lab):
    env = {"curriculum": {"levels": {"func": "mdp.curriculums:terrain_levels_vel"}, "off": None}}
    assert lab.read(lab.tree(env=env, terrain=ground({"a": ROUGH}))).scene.layout.spawn_points == 20


@pytest.mark.parametrize("keys", [{"use_terrain_origins": False}, {"terrain_type": "plane"}])
def test_envs_stay_on_their_grid_if_the_terrain_gives_no_origins(lab, keys):
    layout = lab.read(lab.tree(terrain=ground({"a": ROUGH}, **keys))).scene.layout
    assert (layout.spawn_points, layout.spacing) == (None, 3)


def test_generated_terrain_takes_its_cells_and_heights_from_its_tiles(lab):
    def terrain(**tiles):
        made = lab.actor(ground(tiles)).terrain
        assert made.size == (80, 160)
        return pytest.approx((made.cell, made.roughness, made.relief))

    assert terrain(a=ROUGH, unused={**STAIRS, "proportion": 0}) == (0.1, 0.03, 0.09)
    assert terrain(a=STAIRS) == (0.4, 0.2, 2.0)
    assert terrain(a=FLAT) == (8, 0, 0)
    assert terrain(a={"function": "mine:dunes", "slope_range": [0, 0.5]}) == (0.1, 0.05, 2.0)
    assert terrain(a={"function": "mine:unknown"}) == (0.1, 0.05, 1.0)


@pytest.mark.parametrize(
    ("tile", "heights"),
    [
        (FLAT, (-1, 0)),
        (ROUGH, (-1, 0.09)),
        ({**STAIRS, "platform_width": 3, "border_width": 1}, (-1, 1.0)),
        ({**STAIRS, "function": STAIRS["function"].replace(":", ":inverted_"), "platform_width": 1}, (-2.2, 0)),
        ({"function": "mine:dunes", "slope_range": [0, 0.5], "platform_width": 4}, (-1, 0.5)),
        ({"function": "mine:stones", "stone_height_max": 0.1, "holes_depth": -10}, (-10, 0.1)),
    ],
)
def test_a_tile_knows_its_lowest_and_highest_points(lab, tile, heights):
    assert lab.actor(ground({"a": tile})).terrain.tiles[0].heights == pytest.approx(heights)


def test_mixed_terrain_has_as_many_cells_as_its_tiles_together(lab):
    terrain = lab.actor(ground({"a": ROUGH, "b": STAIRS})).terrain
    assert 80 * 160 / terrain.cell**2 == pytest.approx(100 * 80**2 + 100 * 20**2)


def test_a_usd_terrain_is_a_shared_file(lab):
    actor = lab.actor(ground({}, terrain_type="usd", usd_path="town.usd"))
    assert (actor.path, actor.shared, actor.motion, actor.primitive) == ("town.usd", True, "static", None)
    with pytest.raises(AdvisorError, match=r"env\.scene\.thing\.usd_path` is missing"):
        lab.actor(ground({}, terrain_type="usd"))


def test_only_a_robots_reset_range_scatters_the_envs(lab):
    def reset(name, pose_range):
        return {
            "func": "mdp:reset_root_state_uniform",
            "params": {"asset_cfg": {"name": name}, "pose_range": pose_range},
        }

    events = {"base": reset("robot", {"x": [-0.5, 0.5], "y": [0, 1.5]}), "cube": reset("cube", {"x": [-9, 9]})}
    assert lab.read(lab.tree(env={"events": events})).scene.layout.spawn_jitter == 0.75


def test_robots_wander_as_far_as_their_fastest_command_takes_them(lab):
    command = {"ranges": {"lin_vel_x": [0, 0.1]}, "limit_ranges": {"lin_vel_x": [-3, 1], "lin_vel_y": [-4, 4]}}
    assert lab.read(lab.tree(env={"commands": {"velocity": command}})).scene.layout.wander == 50
