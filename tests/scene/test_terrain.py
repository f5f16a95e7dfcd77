from dataclasses import replace

import numpy as np
import pytest

from simadvisor.scene import terrain
from simadvisor.scene.spec import ActorSpec, Terrain, Tile

FLAT, FINE = Tile(0.75, 8, 8), Tile(0.25, 8, 0.05, bumps=0.02)
MIXED = Terrain((80, 80), 0.1, tiles=(FINE, FLAT))


def test_sites_follow_the_tiles_shares_with_the_smoothest_first():
    places, counts = np.unique([site[0] for site in terrain.sample_sites(MIXED)], return_counts=True)
    assert counts.tolist() == [18, 6] and terrain.sample_sites(MIXED)[0][0] == places[0]


def test_nothing_near_a_site_is_higher_than_the_site():
    stairs = Tile(1, 8, 0.3, platform=3, slope=0.5, boxes=True, heights=(-1, 1.5))
    spec = replace(MIXED, tiles=(FINE, stairs))
    vertices = terrain.sample("ground", spec).shapes[0].mesh.vertices
    for site in set(terrain.sample_sites(spec)):
        near = np.abs(vertices[:, :2] - site[:2]).max(axis=1) < 1.6
        assert -0.005 < vertices[near, 2].max() <= 0


@pytest.mark.parametrize("heights", [(-1, 1.5), (-2.5, 0)])
def test_the_sample_is_as_tall_as_the_terrain_and_rises_over_a_robot(heights):
    stairs = Tile(1, 8, 0.3, platform=3, slope=0.8, boxes=True, heights=heights)
    spec = replace(MIXED, relief=3.2, tiles=(FINE, stairs))
    z = terrain.sample("ground", spec).shapes[0].mesh.vertices[:, 2]
    assert np.ptp(z) == pytest.approx(2.5) and z.max() > 1.5


@pytest.mark.slow
def test_the_mean_env_has_each_tiles_load_by_its_share(demand_of, solid):
    def stack(*kinds):
        ground = ActorSpec("ground", terrain=replace(MIXED, tiles=kinds), shared=True)
        slab = solid(at=(0, 0, 0.06), size=(0.5, 0.5, 0.1))
        return demand_of(slab, ground=ground).figures.expected.each["collision_stack"]

    assert stack(FINE) > 20 * stack(FLAT)
    assert stack(FINE, FLAT) == pytest.approx(0.25 * stack(FINE) + 0.75 * stack(FLAT), rel=0.2)
