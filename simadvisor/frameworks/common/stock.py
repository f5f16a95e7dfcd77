"""The scenes that the Gym repositories' stock tasks build in Python, from the tables in `configs/tasks`."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Any

from simadvisor.config.view import ConfigView
from simadvisor.config.yaml_file import read_bundled_entry
from simadvisor.frameworks.common.actors import MAX_ACTORS, read_actors
from simadvisor.scene.spec import ActorSpec
from simadvisor.support.paths import CONFIGS


@dataclass(frozen=True)
class StockTask:
    """One row of a table, with the job's own config filled in."""

    actors: tuple[ActorSpec, ...]
    blocks: dict[str, str]  # For each actor, the name of its settings under `task.sim`.
    facts: ConfigView  # The rest of the row; the table's header lists the keys.


def find(framework: str, view: ConfigView) -> StockTask | None:
    """Returns the stock task that `task.name` picks, or None for a task of a fork's own."""
    row = read_bundled_entry(CONFIGS / "tasks" / f"{framework}.yaml", "tasks", view.text("task.name"))
    if row is None:
        return None
    row = view.fill(row)
    source = view.what("task")
    actors: list[ActorSpec] = []
    blocks = {}
    for name, entry in row.pop("actors").items():
        block, square = entry.pop("block", name), entry.pop("square", None)
        if entry.pop("when", True):
            copies = read_actors(ConfigView({name: entry}, source))
            copies = _square(copies[0], square, view) if square else copies
            actors += copies
            blocks.update({actor.name: block for actor in copies})
    return StockTask(tuple(actors), blocks, ConfigView(row, source))


def _square(actor: ActorSpec, square: dict[str, Any], view: ConfigView) -> tuple[ActorSpec, ...]:
    """Returns copies laid row by row on a square that is centred on the actor, as FrankaCabinet's props are."""
    count, pitch = view.count(square["count_key"], 0), square["pitch"]
    if count > MAX_ACTORS:
        raise view.error(square["count_key"], f"is over the limit of {MAX_ACTORS:,} actors")
    side = math.ceil(math.sqrt(count))
    x, y, z = actor.position or (0.0, 0.0, 0.0)
    corner = (side - 1) / 2
    return tuple(
        replace(
            actor,
            name=f"{actor.name}_{index}",
            position=(x + (index % side - corner) * pitch, y + (index // side - corner) * pitch, z),
        )
        for index in range(count)
    )
