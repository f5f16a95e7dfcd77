"""The report's terms, for a reader who is new to PhysX's buffers."""

from __future__ import annotations

from simadvisor.engines import BUFFERS
from simadvisor.report.data import Data

AGGREGATE = '"agg." is short for aggregate: a group of shapes, usually those of one robot.'

_OTHERS = {
    "buffer, capacity": "PhysX keeps its working data in buffers on the GPU. Each has a fixed size, its capacity. What "
    "does not fit is dropped, and the physics goes wrong.",
    "broadphase, narrowphase": "The two stages of finding collisions. The first pairs shapes that are near each other, "
    "and the second works out where they touch.",
    "expected, recommended": "The best guess at the most that a buffer will have to hold, and that with room to spare.",
    "as configured, as planned": "With the capacities that the task has now, and with those that simadvisor chooses.",
    "actor, link": "A robot or object in an env, and one rigid part of it.",
    "hull": "A convex shape that stands in for a mesh, or for a piece of one, in collisions.",
    "learner": "The RL library. It takes VRAM too, and may accept only some env counts.",
    "pinned RAM": "Ordinary RAM that PhysX locks for copies of its buffers, so that it cannot be swapped out.",
}


def of(data: Data) -> dict[str, str]:
    """Returns each term with its meaning."""
    return {**_OTHERS, **{BUFFERS[name].label: BUFFERS[name].holds for name in data["buffers"]}}
