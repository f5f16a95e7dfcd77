"""What a short episode of a few copies does not show must still be allowed for."""

from dataclasses import replace

import numpy as np
import pytest

import simadvisor
from simadvisor.engines import physx
from simadvisor.engines.physx.constants import budgets
from simadvisor.engines.physx.cooking.cook import cook
from simadvisor.engines.physx.demand.canonical import canonical_env
from simadvisor.engines.physx.demand.collision.meshes import Forest
from simadvisor.engines.physx.demand.estimate import estimate_demand
from simadvisor.engines.physx.demand.motion.solver import Solver
from simadvisor.scene.build import build
from simadvisor.scene.spec import ActorSpec, Episodes, Importer, SceneSpec

PATCHES = "gpu_max_rigid_patch_count"
OVERSIZED = {PATCHES: 2**25}


def each(demand, name):
    return demand.figures.expected.each[name]


@pytest.fixture(scope="module")
def shelves(solid):
    """Static boxes on a grid of 2 m, none of them over the origin."""
    places = [(2 * x + 1, 2 * y + 1, 0.5) for x in range(-20, 20) for y in range(-20, 20)]
    return [solid(at=place, size=(1, 1, 1), motion="static") for place in places]


@pytest.fixture
def boxes(tmp_path, monkeypatch):
    """Returns the report on four boxes that are dropped, with a capacity that is far too large."""
    monkeypatch.setenv("SIMADVISOR_CACHE", str(tmp_path))
    box = {"shape": "box", "size": 0.05, "position": [0, 0, 1], "grid": {"count": [2, 2], "pitch": 0.2}}
    actors = {"ground": {"shape": "plane"}, "box": box}
    scene = {"simadvisor_scene": 1, "num_envs": 1024, "capacities": OVERSIZED, "actors": actors}
    return lambda: simadvisor.check(scene, gpu="80GiB")


@pytest.mark.slow
def test_far_static_shapes_take_none_of_the_work_budget(demand_of, solid, shelves, monkeypatch):
    monkeypatch.setattr(budgets, "WORK_BUDGET", 5_000_000)  # Posing all the shelves would take several times this.
    demand = demand_of(solid(at=(0, 0, 1.2)), solid(at=(21, -9, 1.6)), *shelves)
    assert demand.figures.outcome.sound and not demand.figures.outcome.airborne
    assert {(one.kind, one.patches) for one in demand.figures.sources if one.patches} == {("ground", 1), ("object", 1)}
    assert demand.figures.inventory.shapes == demand.figures.inventory.top_level_boxes == 2 + len(shelves)


@pytest.mark.slow
def test_static_shapes_that_are_left_out_still_pair_with_other_envs(demand_of, solid, shelves):
    """On a grid of 2 m, a box that stands in a shelf's cell stands in that of one shelf of each env around it."""
    floating = solid(at=(1, 1, 0.5), gravity=False, motion="kinematic")
    demand = demand_of(floating, *shelves, ground=None, isolation="groups", spacing=2.0)
    assert demand.from_other_envs(10**6)["found_lost_pairs"] == pytest.approx(10**6 * len(shelves), rel=0.5)


@pytest.mark.slow
def test_each_copy_has_the_shared_static_shapes_under_its_own_site(demand_of, solid):
    places = [(2 * x, 2 * y, -0.5) for x in range(-15, 16) for y in range(-15, 16)]
    tiles = [solid(at=place, size=(1.5, 1.5, 1), motion="static", shared=True) for place in places]
    scene = build(SceneSpec((solid(at=(0, 0, 0.3)), *tiles)))
    assert len(canonical_env(scene, cook(scene.model, physx.MEASURED)).shapes.colliders) < len(tiles) / 2
    demand = demand_of(solid(at=(0, 0, 0.3)), *tiles, ground=None, spacing=2.0, spawn_points=625)
    assert (each(demand, "patches"), demand.figures.outcome.airborne) == (1, 0)


@pytest.mark.slow
@pytest.mark.parametrize("height", [10, 300])
def test_a_column_that_is_dropped_from_high_up_lands_as_a_stack(demand_of, solid, height):
    demand = demand_of(*(solid(at=(0, 0, height + 3 * level), size=(0.5, 0.5, 0.3)) for level in range(3)))
    assert each(demand, "patches") == pytest.approx(3, abs=0.3)
    assert demand.figures.outcome.airborne == 0


def test_a_body_that_is_still_falling_at_the_end_counts_as_resting(demand_of, solid, tmp_path):
    """The box around a hall of one mesh says nothing of where its floor is."""
    corners = "v -9 -9 0\nv 9 -9 0\nv 0 9 0\nv 8 8 40\nv 9 8 40\nv 9 9 40\n"
    (tmp_path / "hall.obj").write_text(corners + "f 1 2 3\nf 4 5 6\n")
    hall = ActorSpec("hall", str(tmp_path / "hall.obj"), position=(0, 0, 0), motion="static", shared=True)
    demand = demand_of(solid(at=(0, 0, 30)), triangles(hall), ground=None)
    assert demand.figures.outcome.airborne == 1
    assert each(demand, "contacts") >= 4 and each(demand, "collision_stack") > 0


def triangles(actor):
    return replace(actor, importer=Importer(approximation="none"))


def test_a_capacity_is_lowered_after_a_whole_episode(boxes):
    report = boxes().to_dict()
    assert report["buffers"]["patches"]["planned"] < OVERSIZED[PATCHES] and report["gaps"] == []


def test_an_episode_that_ends_before_things_land_counts_them_and_lowers_nothing(boxes, monkeypatch):
    monkeypatch.setattr(budgets, "WORK_BUDGET", 1)
    report = boxes()
    buffers = report.to_dict()["buffers"]
    assert (buffers["contacts"]["expected"], buffers["patches"]["planned"]) == (1024 * 4 * 4, OVERSIZED[PATCHES])
    assert "cut short" in str(report).splitlines()[0]


@pytest.mark.parametrize("speed", [np.nan, 1e12])
def test_a_blow_up_is_reported_and_nothing_is_lowered(boxes, monkeypatch, speed):
    solve = Solver.solve
    monkeypatch.setattr(Solver, "solve", lambda *args: solve(*args) + speed)
    report = boxes()
    buffers = report.to_dict()["buffers"]
    assert (buffers["contacts"]["expected"], buffers["patches"]["planned"]) == (1024 * 4 * 4, OVERSIZED[PATCHES])
    assert "blew up" in str(report).splitlines()[0]


def test_links_that_overlap_around_their_joints_axis_do_not_blow_up(demand_of, tmp_path):
    """No turn of the knuckle parts the tip from the base, and one that tried would have to be very fast."""
    tip = '<body name="tip"><geom size="0.01" pos="0.00001 0 0.015"/></body>'
    knuckle = f'<body name="knuckle"><inertial mass="0.001"/><joint axis="0 1 0" pos="0 0 0.0149"/>{tip}</body>'
    (tmp_path / "finger.xml").write_text(
        f'<mujoco><worldbody><body><geom size="0.01"/>{knuckle}</body></worldbody></mujoco>'
    )
    finger = ActorSpec("finger", str(tmp_path / "finger.xml"), motion="fixed", self_collision=True)
    demand = demand_of(finger, ground=None)
    assert each(demand, "patches") == 1 and demand.figures.outcome.sound


@pytest.fixture
def tongs(tmp_path):
    """Two rows of 32 beads, which spawn far apart and are held there. `pitch` is that of the beads."""

    def make(pitch=0.001, joint='<joint axis="0 1 0" range="0 0.01"/>', **settings):
        def row(side):
            return "".join(f'<geom size="0.01" pos="{side * (0.2 + pitch * i)} 0 0"/>' for i in range(32))

        robot = f'<body name="fixed">{row(-1)}<body name="moving">{joint}{row(1)}</body></body>'
        (tmp_path / "tongs.xml").write_text(f"<mujoco><worldbody>{robot}</worldbody></mujoco>")
        return ActorSpec("tongs", str(tmp_path / "tongs.xml"), position=(0, 0, 1), motion="fixed", **settings)

    return make


def test_links_that_never_met_in_the_episode_are_allowed_all_their_pairs(demand_of, tongs):
    demand = demand_of(tongs(self_collision=True))
    assert each(demand, "found_lost_aggregate_pairs") == 0
    assert 32 * 32 <= demand.recommended(4096)["found_lost_aggregate_pairs"] / 4096 <= 1.2 * 32 * 32


@pytest.mark.slow
def test_no_pairs_are_allowed_for_where_links_cannot_make_them(demand_of, tongs):
    assert demand_of(tongs(self_collision=False)).figures.folded_pairs == 0
    assert 32 * 3 <= demand_of(tongs(pitch=0.05, self_collision=True)).figures.folded_pairs <= 32 * 5


def trained(*actors, action_dt=0.02):
    scene = build(SceneSpec(actors, episodes=Episodes(action_dt)))
    figures = estimate_demand(scene, cook(scene.model, physx.MEASURED)).figures
    return figures.expected.each["total_aggregate_pairs"], figures.busy.each["total_aggregate_pairs"]


@pytest.fixture(scope="module")
def afloat(chain, solid, tmp_path_factory):
    """A robot whose own motion meets nothing, a thing of four shapes in its reach, and a maker of cubes."""
    path = tmp_path_factory.mktemp("bar") / "bar.xml"
    geoms = "".join(f'<geom type="box" size=".01 .01 .01" pos="{0.02 * x} 0 0"/>' for x in range(4))
    path.write_text(f"<mujoco><worldbody><body><freejoint/>{geoms}</body></worldbody></mujoco>")
    bar = ActorSpec("bar", str(path), position=(0, 0.2, 0), gravity=False)
    return chain(motion="fixed", position=(0, 0, 0)), bar, lambda *at: solid(at=at, size=(0.02,) * 3, gravity=False)


@pytest.mark.slow
def test_a_policy_comes_to_meet_every_box_of_one_thing_and_may_meet_all_in_its_reach(afloat):
    robot, bar, cube = afloat
    assert trained(robot, bar, cube(0, -0.2, 0)) == (4, 5)
    assert trained(robot, bar, action_dt=None)[0] == 0


def test_objects_that_are_parked_out_of_reach_are_brought_in(afloat):
    robot, _, cube = afloat
    assert trained(robot, *(cube(5 + x, 5, 0) for x in range(6))) == (6, 6)


@pytest.mark.slow
def test_the_work_on_many_sdf_meshes_is_counted_and_ends_the_episode(demand_of, repo, monkeypatch):
    monkeypatch.setattr(budgets, "WORK_BUDGET", 3_000_000)
    jaw = ActorSpec("jaw", str(repo / "tests/fixtures/scenes/folding/jaw.obj"), importer=Importer(approximation="sdf"))
    places = [(0.026 * x, 0.026 * y, 0.004) for x in range(6) for y in range(6)]
    visits, near = [], Forest.near

    def counted(*args):
        found = near(*args)
        visits.append(found[-1])
        return found

    monkeypatch.setattr(Forest, "near", counted)
    demand = demand_of(*(replace(jaw, name=str(place), position=place, motion="free") for place in places))
    assert demand.figures.outcome.seconds_lost and 0 < sum(visits) <= budgets.WORK_BUDGET / budgets.WORK_PER_NODE
    assert each(demand, "patches") >= len(places)


@pytest.mark.slow
def test_a_crowd_of_humanoids_has_room_for_the_moment_when_all_sprawl(shared):
    """Such a crowd needed 218,101 pairs on a GPU. This is a rebuild from its description."""
    layout = {"spacing": 4.0, "spawn_points": 100, "spawn_jitter": 0.5, "isolation": "groups"}
    robot = {"file": str(shared / "assets/humanoid_usd/humanoid.usda"), "position": [0, 0, 1.34]}
    ground = {"terrain": {"size": [44, 44], "cell": 0.2, "roughness": 0.03}}
    actors = {"ground": ground, "robot": {**robot, "self_collision": True}}
    report = simadvisor.check(
        {"simadvisor_scene": 1, "num_envs": 1024, "layout": layout, "actors": actors}, gpu="80GiB"
    )
    assert report.to_dict()["buffers"]["found_lost_aggregate_pairs"]["recommended"] >= 218_101
