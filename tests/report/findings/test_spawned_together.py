"""Actors that spawn in one spot are named, and the report explains the buffer that they fill."""

import pytest

import simadvisor

GROUND = {"shape": "plane"}


def report(actors, **capacities):
    scene = {"simadvisor_scene": 1, "num_envs": 1024, "actors": {"ground": GROUND, **actors}, "capacities": capacities}
    return simadvisor.check(scene, gpu="80GiB")


def box(x, size=0.5, z=-5, motion="kinematic"):
    return {"shape": "box", "size": size, "position": [x, 0, z], "motion": motion}


def messages(result):
    return [one["message"] for one in result.to_dict()["findings"] if one["code"] == "spawned-together"]


def test_parked_actors_are_named_and_their_buffer_is_explained():
    parked = {f"spare{index}": box(0, size=0.5 + 0.02 * index) for index in range(10)}
    result = report({**parked, "elsewhere": box(3)}, gpu_found_lost_pairs_capacity=4096)
    (message,) = messages(result)
    assert "`spare0`, `spare1`, `spare2` and 7 more" in message and "(0, 0, -5)" in message and "45 pairs" in message
    assert "Where the found/lost pairs come from" in str(result)
    sources = result.to_dict()["sources"]["found_lost_pairs"]
    assert sources["by_kind"] == pytest.approx({"object": 45 / 56, "ground": 11 / 56}, abs=1e-3)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("actors", "count"),
    [
        ({"a": box(0, z=1, motion="free"), "b": box(0.05, z=1, motion="free")}, 1),
        ({f"row{index}": box(0.5 * index) for index in range(4)}, 0),
        ({"large": box(0, size=2), "small": box(0, size=0.5), "tiny": box(0, size=0.1)}, 0),
        ({f"wall{index}": box(0, motion="static") for index in range(3)}, 0),
        ({"object": box(0, z=1, motion="free"), "goal": box(0, z=1)}, 0),
    ],
)
def test_only_things_that_mostly_coincide_are_named(actors, count):
    assert len(messages(report(actors))) == count


def test_total_aggregate_pairs_are_explained_by_actor():
    actors = {"arm": {"profile": "franka", "position": [0, 0, 0]}, "crate": box(0.6, size=0.2, z=0.1, motion="static")}
    result = report(actors, gpu_total_aggregate_pairs_capacity=1024, gpu_found_lost_aggregate_pairs_capacity=2**20)
    assert "Where the total agg. pairs come from" in str(result)
    assert result.to_dict()["sources"]["total_aggregate_pairs"]["by_actor"] == [{"actor": "arm", "share": 1.0}]
