"""The layout's law, against pairs of envs that are counted one by one."""

from dataclasses import replace

import numpy as np
import pytest

from simadvisor.engines.physx.runner import layout as layouts
from simadvisor.engines.physx.runner import scaling
from simadvisor.engines.physx.runner.stage import write_stage
from simadvisor.scene.spec import Layout

REACH = 0.6
LAYOUTS = {
    "apart": Layout(3.0, isolation="groups"),
    "neighbours": Layout(1.0, isolation="groups"),
    "one spot": Layout(3.0, spawn_points=1, isolation="groups"),
    "tiles": Layout(8.0, spawn_points=50, spawn_jitter=1.0, isolation="groups"),
    "more tiles than probed envs": Layout(8.0, spawn_points=2000, isolation="groups"),
    "strayed": Layout(2.0, spawn_jitter=5.0, isolation="groups"),
}


def pairs(layout, count):
    x, y, _ = layouts.origins(layout, count, seed=0).astype(np.float32).T
    near = (abs(x[:, None] - x) <= 2 * REACH) & (abs(y[:, None] - y) <= 2 * REACH)
    return (int(near.sum()) - count) // 2


def scaled(buffer, layout, demand, count=4096):
    seen = [(envs, where, demand(where, envs)) for envs, where in scaling.probes(layout, count)]
    return scaling.extrapolate(buffer, seen, layout, count, REACH)


@pytest.mark.slow
@pytest.mark.parametrize("name", LAYOUTS)
def test_broadphase_demand_is_scaled_by_the_pairs_of_envs(name):
    def demand(layout, count):
        return 13 * count + 40 * pairs(layout, count)

    assert scaled("found_lost_pairs", LAYOUTS[name], demand) == pytest.approx(demand(LAYOUTS[name], 4096), rel=0.1)


@pytest.mark.parametrize(
    ("isolation", "buffer", "growth"),
    [("env_ids", "found_lost_pairs", 4), ("groups", "contacts", 4), ("none", "contacts", 16)],
)
def test_only_what_passes_the_filter_is_quadratic(isolation, buffer, growth):
    layout = Layout(spawn_points=1, isolation=isolation)
    assert scaled(buffer, layout, lambda _, count: count * (count - 1)) == pytest.approx(growth * 1024**2, rel=0.01)


def test_a_small_task_is_measured_whole():
    assert scaled("patches", LAYOUTS["tiles"], lambda _, count: 777, count=100) == 777


def test_envs_take_their_spawn_points_in_turn():
    points = layouts.origins(Layout(2.0, spawn_points=4), 6, seed=0)
    assert points[:, :2].tolist() == [[-1, -1], [-1, 1], [1, -1], [1, 1], [-1, -1], [-1, 1]]


def test_a_grid_is_drawn_together_only_if_it_is_larger_than_the_terrain(scene_of):
    scene = scene_of("quadruped")
    stage, wide = write_stage(scene.model, scene.dt), replace(scene.layout, spawn_points=None)
    assert layouts.on_ground(scene.layout, 4096, stage) == scene.layout
    assert abs(layouts.origins(layouts.on_ground(wide, 4096, stage), 4096, 0)).max() == pytest.approx(16, abs=0.05)
