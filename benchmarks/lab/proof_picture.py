#!/usr/bin/env python3
"""Draws what proof.py recorded: for each engine the learning curves, the scores and the peaks. It needs matplotlib.

usage: proof_picture.py PICTURE [RESULTS]
"""

from __future__ import annotations

import argparse
import itertools
import json
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from proof import RESULTS

ENGINES = {"physx": "PhysX", "newton": "MuJoCo Warp"}
WAYS = {  # A label and a line. The guarded curve may lie on the roomy one, which is therefore wide.
    "roomy": ("Roomy buffers", {"color": "#999999", "linewidth": 3}),
    "starved": ("Starved", {"color": "#d55e00", "linewidth": 1}),
    "guarded": ("Starved, +advisor=on", {"color": "#0072b2", "linewidth": 1}),
}


def iteration(row: dict, step: int) -> float:
    return step / row["steps"] * row["iterations"]


def curves(axes: Axes, rows: list[dict]) -> None:
    for row in rows:
        label, line = WAYS[row["way"]]
        axes.plot(*zip(*row["rewards"]), label=label, **line)
        for step in {one["step"] for use in row.get("buffers", {}).values() for one in use["grown"]}:
            axes.axvline(iteration(row, step), label="A growth", linestyle=":", **line)
    once = {label: handle for handle, label in zip(*axes.get_legend_handles_labels())}
    axes.legend(once.values(), once)
    axes.set(title=f"Training on {ENGINES[rows[0]['engine']]}", xlabel="Iteration", ylabel="Mean reward")


def scores(axes: Axes, rows: list[dict]) -> None:
    for place, row in enumerate(rows):
        score, colour = row["score"], WAYS[row["way"]][1]["color"]
        axes.bar_label(axes.bar(place, score["reward"], yerr=score["reward_error"], color=colour), fmt="%.1f")
    axes.set_xticks(range(len(rows)), [row["seed"] for row in rows])
    axes.margins(y=0.1)
    axes.set(title="Scored under clean physics", xlabel="Seed", ylabel="Mean reward")


def peaks(axes: Axes, row: dict) -> None:
    """Leaves out the peaks that never moved. Two may be equal, so each line has its own dashes."""
    moved = {name: use["peaks"] for name, use in row["buffers"].items() if len(use["peaks"]) > 1}
    for (name, points), dashes in zip(moved.items(), itertools.cycle(("-", "--", ":"))):
        steps, values = zip(*points, (row["steps"], points[-1][1]))
        shares = [value / values[-1] for value in values]
        axes.step([iteration(row, step) for step in steps], shares, dashes, where="post", label=name)
    axes.legend(loc="lower right")
    axes.set(title="Peak so far, with roomy buffers", xlabel="Iteration", ylabel="Share of the last peak", ylim=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", type=Path)
    parser.add_argument("results", type=Path, nargs="?", default=RESULTS)
    args = parser.parse_args()
    rows = json.loads(args.results.read_text())
    by_engine = [own for engine in ENGINES if (own := [row for row in rows if row["engine"] == engine])]
    if not by_engine:
        parser.error(f"{args.results} has no runs. proof.py makes them.")
    figure = Figure(figsize=(12, 3.6 * len(by_engine)), layout="constrained")
    grid = figure.subplots(len(by_engine), 3, squeeze=False, width_ratios=(3, 2, 2))
    for (left, middle, right), own in zip(grid, by_engine):
        curves(left, own)
        scores(middle, own)
        peaks(right, next(row for row in own if row["way"] == "roomy"))
    figure.savefig(args.picture, dpi=110)


if __name__ == "__main__":
    main()
