"""The counts of small scenes, against what PhysX's rules give by hand."""

from dataclasses import replace

import numpy as np
import pytest

from simadvisor.engines import physx
from simadvisor.engines.base import Peak
from simadvisor.engines.physx.cooking.cook import cook
from simadvisor.engines.physx.demand.estimate import estimate_demand
from simadvisor.errors import AdvisorError
from simadvisor.scene.build import build
from simadvisor.scene.spec import ActorSpec, Control, Importer, Primitive, SceneSpec, Terrain

LYING = (0.5**0.5, 0.0, 0.5**0.5, 0.0)


def each(demand, name):
    return demand.figures.expected.each[name]


def terrain(cell, roughness=0.0, kind="mesh"):
    return ActorSpec("terrain", terrain=Terrain((8.0, 8.0), cell, roughness, kind=kind), shared=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "size", "orientation", "contacts"),
    [
        ("box", (0.1, 0.1, 0.1), (1, 0, 0, 0), 4),
        ("sphere", (0.1, 0.1, 0.1), (1, 0, 0, 0), 1),
        ("capsule", (0.1, 0.1, 0.3), LYING, 2),
        ("cylinder", (0.2, 0.2, 0.1), (1, 0, 0, 0), 4),
        ("cylinder", (0.1, 0.1, 0.3), LYING, 2),
        ("cone", (0.2, 0.2, 0.1), (1, 0, 0, 0), 4),
    ],
)
def test_a_shape_at_rest_on_a_plane_has_one_patch(demand_of, solid, kind, size, orientation, contacts):
    demand = demand_of(solid(kind, size=size, orientation=orientation))
    assert (each(demand, "contacts"), each(demand, "patches")) == (contacts, 1)
    assert (each(demand, "found_lost_pairs"), each(demand, "total_aggregate_pairs")) == (1, 0)


def test_a_dropped_box_lands_and_a_weightless_one_does_not(demand_of, solid):
    assert each(demand_of(solid(at=(0, 0, 1.0))), "contacts") == 4
    assert each(demand_of(solid(at=(0, 0, 1.0), gravity=False)), "contacts") == 0


def test_a_stack_stays_a_stack(demand_of, solid):
    demand = demand_of(*(solid(at=(0, 0, 0.06 + 0.11 * level)) for level in range(4)))
    assert each(demand, "patches") == pytest.approx(4, abs=0.3)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("gap", "offset", "patches"), [(0.03, 0.02, 1), (0.05, 0.02, 0), (0.01, None, 1), (0.012, None, 0)]
)
def test_shapes_within_both_contact_offsets_make_contact(demand_of, solid, gap, offset, patches):
    """The automatic offset is 5.45 mm at 60 Hz."""
    pair = [solid("sphere", (x, 0, 0), gravity=False) for x in (0, 0.1 + gap)]
    assert each(demand_of(*pair, ground=None, offset=offset), "patches") == patches


def test_overlapping_boxes_around_shapes_that_are_apart_make_a_pair_but_no_contact(demand_of, solid):
    pair = [solid("sphere", (at, at, at), gravity=False) for at in (0, 0.09)]
    demand = demand_of(*pair, ground=None)
    assert (each(demand, "found_lost_pairs"), each(demand, "patches")) == (1, 0)


def test_statics_never_pair_and_kinematics_pair_without_contact(demand_of, solid):
    assert each(demand_of(solid(motion="static")), "found_lost_pairs") == 0
    kinematic = demand_of(solid(motion="kinematic"))
    assert (each(kinematic, "found_lost_pairs"), each(kinematic, "contacts")) == (1, 0)


def test_an_articulation_is_one_aggregate_with_a_shape_pair_for_each_link_on_the_ground(demand_of, chain):
    demand = demand_of(chain(links=5))
    assert each(demand, "total_aggregate_pairs") == 1
    assert each(demand, "found_lost_aggregate_pairs") == 5
    assert each(demand, "contacts") == 5


def test_parent_and_child_use_the_broadphase_but_make_no_contact(demand_of, chain):
    demand = demand_of(chain(links=4, self_collision=True, motion="fixed"), ground=None)
    assert (each(demand, "found_lost_aggregate_pairs"), each(demand, "contacts")) == (3, 0)
    assert each(demand, "total_aggregate_pairs") == 0


@pytest.mark.slow
@pytest.mark.parametrize(("self_collision", "contacts"), [(True, 2), (False, 0)])
def test_grandparents_collide_only_with_self_collision(demand_of, chain, self_collision, contacts):
    robot = chain(links=4, pitch=0.052, self_collision=self_collision, motion="fixed")
    assert each(demand_of(robot, ground=None), "contacts") == contacts


def test_a_fixed_base_makes_no_contact_with_the_ground(demand_of, chain):
    assert each(demand_of(chain(links=3, motion="fixed")), "contacts") == 2


def test_a_filtered_pair_is_dropped_only_after_the_broadphase(solid):
    scene = build(SceneSpec(tuple(solid("sphere", (x, 0, 0), gravity=False) for x in (0, 0.1))))
    scene = replace(scene, model=replace(scene.model, filters=((frozenset({0}), frozenset({1})),)))
    load = estimate_demand(scene, cook(scene.model, physx.MEASURED)).figures.expected.each
    assert (load["found_lost_pairs"], load["contacts"]) == (1, 0)


def test_bounds_bits_pair_the_ground_with_every_shape(demand_of, chain):
    robot = chain(links=5, position=(0, 0, 2), motion="fixed")
    assert each(demand_of(robot), "found_lost_aggregate_pairs") == 0
    with_bits = demand_of(robot, env_id_bits=4)
    assert (each(with_bits, "found_lost_aggregate_pairs"), each(with_bits, "total_aggregate_pairs")) == (5, 1)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["mesh", "height_field"])
def test_finer_terrain_needs_more_stack(demand_of, solid, kind):
    box = solid(size=(0.4, 0.4, 0.1))
    coarse, fine = (demand_of(box, ground=terrain(cell, kind=kind)) for cell in (0.2, 0.05))
    assert 56 * 2 * 2**2 <= each(coarse, "collision_stack") <= 56 * 2 * 4**2 + 24
    assert 56 * 2 * 8**2 * 0.8 <= each(fine, "collision_stack") <= 56 * 2 * 10**2 * 1.2
    assert fine.figures.inventory.stack_blocks == 4
    assert demand_of(box).figures.inventory.stack_blocks == 0


@pytest.mark.slow
def test_a_box_on_rough_ground_keeps_within_four_patches_of_six(demand_of, solid):
    demand = demand_of(solid(at=(0, 0, 0.2), size=(0.6, 0.6, 0.1)), ground=terrain(0.05, 0.004), offset=0.02)
    assert 1 < each(demand, "patches") <= 4
    assert each(demand, "contacts") <= 24


@pytest.mark.slow
def test_nested_sdf_meshes_make_many_patches(demand_of, tmp_path):
    import trimesh

    ball, cup = trimesh.creation.icosphere(3, 0.05), trimesh.creation.icosphere(3, 0.0505)
    cup.invert()
    ball.export(tmp_path / "ball.stl")
    cup.export(tmp_path / "cup.stl")
    sdf = {"importer": Importer(approximation="sdf"), "position": (0, 0, 0)}
    demand = demand_of(
        ActorSpec("ball", str(tmp_path / "ball.stl"), motion="free", **sdf),
        ActorSpec("cup", str(tmp_path / "cup.stl"), motion="static", **sdf),
        ground=None,
    )
    assert 16 < each(demand, "patches") <= 128
    assert demand.recommended(1000)["patches"] >= 128 * 1000


def test_envs_on_one_spot_are_quadratic_unless_they_have_ids(demand_of, chain):
    robot = chain(links=3, position=(0, 0, 1), motion="fixed")
    crowded = demand_of(robot, isolation="groups", spawn_points=1).expected(100)
    assert crowded["total_aggregate_pairs"] == 100 * 99 // 2
    assert crowded["found_lost_aggregate_pairs"] == 7 * 100 * 99 // 2  # Three twins, and two neighbours both ways.
    assert crowded["contacts"] == 0
    assert demand_of(robot, spawn_points=1).expected(100)["total_aggregate_pairs"] == 0


def test_shared_spawn_points_divide_the_quadratic_term(demand_of, chain):
    demand = demand_of(chain(position=(0, 0, 1), motion="fixed"), isolation="groups", spawn_points=10)
    assert demand.expected(1000)["total_aggregate_pairs"] == 10 * (100 * 99 // 2)
    assert demand.expected(10)["total_aggregate_pairs"] == 0


def test_unfiltered_envs_that_overlap_also_make_contacts(demand_of, chain):
    robot = chain(position=(0, 0, 1), motion="fixed")
    assert demand_of(robot, isolation="none", spawn_points=1).expected(100)["contacts"] > 1000


def test_neighbours_within_reach_are_linear(demand_of, chain):
    """A robot 1.06 m long, along X, meets the next one on a 1 m grid and no other."""
    demand = demand_of(chain(links=13, position=(0, 0, 1), motion="fixed"), isolation="groups", spacing=1.0)
    assert demand.expected(10_000)["total_aggregate_pairs"] == pytest.approx(100 * 99, rel=0.1)


@pytest.mark.slow
def test_a_reset_that_scatters_robots_is_the_layouts_jitter_and_not_a_second_one(demand_of, chain):
    layout = {"isolation": "groups", "spawn_points": 10, "spawn_jitter": 0.2, "spacing": 8}
    plain, scattered = (
        demand_of(chain(motion="free", control=Control(scatter=scatter)), **layout).from_other_envs(1000)
        for scatter in ((0, 0, 0), (0.2, 0.2, 0))
    )
    assert plain["found_lost_aggregate_pairs"] > 10_000 and scattered == pytest.approx(plain, rel=0.05)


@pytest.mark.slow
def test_wandering_robots_meet_at_the_rate_that_their_density_gives(demand_of, chain):
    still, roaming = (demand_of(chain(links=3), isolation="groups", spacing=1.0, wander=w) for w in (0.0, 3.0))
    assert still.from_other_envs(10_000)["total_aggregate_pairs"] == 0
    box = (0.26 + 0.011) * (0.1 + 0.011)
    assert roaming.from_other_envs(10_000)["total_aggregate_pairs"] == pytest.approx(10_000 * 4 * box / 2, rel=0.5)


def test_a_plane_in_each_env_pairs_with_every_other_env(demand_of, solid):
    floor = ActorSpec("floor", primitive=Primitive("plane"))
    demand = demand_of(solid(), floor, ground=None, isolation="groups")
    assert demand.expected(400)["found_lost_pairs"] == pytest.approx(400**2, rel=0.01)


@pytest.mark.slow
def test_headroom_widens_with_what_is_unknown(demand_of, solid):
    known = demand_of(solid()).recommended(10_000)["contacts"]
    assert demand_of(solid(), engine=physx.GYM_PREVIEW).recommended(10_000)["contacts"] > known
    assert demand_of(solid(), complete=False).recommended(10_000)["contacts"] > known


def test_the_temp_buffer_is_a_limit_only_before_5_3_1(demand_of, solid):
    demand = demand_of(solid())
    assert "temp_buffer" not in demand.expected(10)
    assert replace(demand, engine=physx.parse_version("5.3.0")).expected(1000)["temp_buffer"] > 12 * 1000


def test_an_observation_is_a_floor_that_follows_the_layouts_law(demand_of, chain, solid):
    linear = replace(demand_of(solid()), peaks=(Peak("contacts", 100, 5000),))
    assert linear.expected(200)["contacts"] == 10_000
    assert linear.recommended(200)["contacts"] >= 15_000
    crowded = demand_of(chain(position=(0, 0, 1), motion="fixed"), isolation="groups", spawn_points=1)
    crowded = replace(crowded, peaks=(Peak("total_aggregate_pairs", 100, 9900),))
    assert crowded.expected(200)["total_aggregate_pairs"] == 200 * 199


@pytest.mark.slow
def test_the_same_scene_gives_the_same_figures(demand_of, solid, chain):
    actors = solid(at=(0.1, 0, 0.3), orientation=(0.9, 0.1, 0.3, 0.2)), chain()
    first = demand_of(*actors).figures
    np.random.seed(1)
    assert demand_of(*actors).figures == first


@pytest.mark.slow
def test_a_very_long_chain_is_still_counted(demand_of, chain):
    assert each(demand_of(chain(links=300)), "contacts") == 300


@pytest.mark.slow
def test_a_heap_of_shapes_in_one_place_is_refused(demand_of, solid):
    with pytest.raises(AdvisorError, match="overlapping pairs"):
        demand_of(*(solid(name=f"box{index}", at=(0, 0, 1)) for index in range(2100)))


@pytest.mark.slow
def test_a_profiled_sdf_part_gets_stack_for_the_fingers_that_grip_it(demand_of):
    nut, arm = ActorSpec("nut", profile="factory_nut", position=(0.5, 0, 0)), ActorSpec("arm", profile="franka")
    assert demand_of(nut, arm).recommended(128)["collision_stack"] >= 128 * 80 * 1000
    assert demand_of(nut).recommended(128)["collision_stack"] == 1024


@pytest.mark.slow
def test_a_tight_tower_does_not_sink_into_itself(demand_of, solid):
    """Each brick starts within reach of all those around it, and can get no more neighbours by standing still."""
    places = [(0.102 * x, 0.102 * y, 0.026 + 0.051 * z) for x in range(2) for y in range(2) for z in range(6)]
    demand = demand_of(*(solid(at=place, size=(0.1, 0.1, 0.05)) for place in places))
    assert each(demand, "patches") == pytest.approx(6 * 6 + 5 * 16 + 4, rel=0.1)


@pytest.mark.slow
def test_a_small_sdf_mesh_rests_on_a_large_box(demand_of, solid, tmp_path):
    import trimesh

    trimesh.creation.icosphere(4, 0.01).export(tmp_path / "bead.stl")
    bead = ActorSpec("bead", str(tmp_path / "bead.stl"), position=(0, 0, 0.6), motion="free")
    table = solid(at=(0, 0, 0.25), size=(1.0, 1.0, 0.5), motion="static")
    sources = demand_of(replace(bead, importer=Importer(approximation="sdf")), table).figures.sources
    assert [source.kind for source in sources] == ["object"]


@pytest.mark.parametrize("seen", [Peak("patches", 100, 1000), Peak("contacts", 100, 4000)])
def test_a_floor_for_contacts_or_patches_raises_the_other(demand_of, solid, seen):
    demand = replace(demand_of(solid()), peaks=(seen,))
    assert (demand.expected(100)["contacts"], demand.expected(100)["patches"], demand.contradicted) == (
        4000,
        1000,
        True,
    )
    assert not replace(demand, peaks=(Peak("patches", 100, 120),)).contradicted


def test_a_cylinder_needs_its_large_kernel_against_anything_but_a_plane(demand_of, solid):
    can = solid("cylinder", size=(0.2, 0.2, 0.1))
    assert not demand_of(can).figures.inventory.convex_cores
    assert demand_of(can, solid(at=(0, 0, 0.2))).figures.inventory.convex_cores
