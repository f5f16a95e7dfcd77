"""Scores today's estimate against the runs on GPU PhysX that this repository records. It needs no GPU.

usage: python benchmarks/score.py [--write | --check]

It prints the tables of docs/accuracy.md, and each run's estimates over its measurements. The exit status is 1 if a
recommended capacity is under a measured peak.
"""

from __future__ import annotations

import argparse
import difflib
import re
import statistics
import sys
from typing import Iterable, Iterator, Sequence

import recorded
from recorded import Measured, Run

from simadvisor.engines.physx.demand.figures import WHOLE_ACTOR_PAIRS

PAGE = recorded.ROOT / "docs/accuracy.md"
ONLY_PRINTED = ("never-tuned-on", "tuned-on")  # The page has the summary of these runs.
NOISE = 1024  # A smaller peak says nothing of closeness.
BUFFERS = {
    "contacts": "Contacts",
    "patches": "Patches",
    "found_lost_pairs": "Found/lost pairs",
    "found_lost_aggregate_pairs": "Found/lost aggregate pairs",
    "total_aggregate_pairs": "Total aggregate pairs",
    "collision_stack": "Collision stack",
}


def closeness(run: Run) -> dict[str, float]:
    """Returns each buffer's expected peak over the measured one."""
    return {name: max(run.expected[name], 1) / peak for name, peak in run.row["peak"].items() if peak >= NOISE}


def headroom(run: Run) -> dict[str, float]:
    """Returns each buffer's recommended capacity over the measured peak."""
    return {name: run.recommended[name] / peak for name, peak in run.row["peak"].items() if peak}


def mean_error(ratios: Iterable[float]) -> float:
    return statistics.geometric_mean(max(ratio, 1 / ratio) for ratio in ratios)


def largest_of_each(runs: Iterable[Run]) -> list[Run]:
    """Returns one clean run per case, so that a scene that was run often counts no more than the others."""
    by_size = sorted((run for run in runs if run.clean), key=lambda run: run.num_envs)
    return sorted({run.case: run for run in by_size}.values(), key=lambda run: run.case)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (header, *rows)]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]])


def figures(runs: Sequence[Run]) -> dict[str, str]:
    """Safety is judged on every clean run, and closeness on one per case."""
    scenes = largest_of_each(runs)
    ratios = [ratio for run in scenes for ratio in closeness(run).values()]
    room = [ratio for run in runs if run.clean for ratio in headroom(run).values()]
    usual_room = statistics.geometric_mean(headroom(run)[name] for run in scenes for name in closeness(run))
    shown = {
        "Runs": str(len(scenes)),
        "Peaks over the recommended capacity": str(sum(ratio < 1 for ratio in room)),
        "Recommended over measured: least, mean": f"{min(room):.2f}, {usual_room:.1f}",
        "Expected over measured: lowest, highest": f"{min(ratios):.2f}, {max(ratios):.2f}",
        "Mean error of the expected peak": f"{mean_error(ratios):.2f}x",
        "Expected peaks within a factor of 2": f"{sum(0.5 <= ratio <= 2 for ratio in ratios)} of {len(ratios)}",
    }
    for kind, title in (("vram", "VRAM"), ("pinned", "Pinned RAM")):
        errors = [abs(run.memory[kind] - 1) for run in scenes if kind in run.memory]
        shown[f"{title} error: median, worst"] = (
            f"{statistics.median(errors):.0%}, {max(errors):.0%}" if errors else "-"
        )
    return shown


def summary(groups: dict[str, Sequence[Run]]) -> str:
    columns = {title: figures(runs) for title, runs in groups.items() if runs}
    labels = next(iter(columns.values()))
    return table(["", *columns], ([label, *(column[label] for column in columns.values())] for label in labels))


def by_scene(*kinds: Sequence[Run]) -> str:
    def row(run: Run) -> list[str]:
        ratios = {**closeness(run), **run.memory}
        cells = [f"{ratios[name]:.2f}" if name in ratios else "-" for name in (*BUFFERS, "vram")]
        return [f"`{run.name}`", f"{run.num_envs:,}", *cells, f"{min(headroom(run).values()):.2f}"]

    header = ["Scene", "Envs", *BUFFERS.values(), "VRAM", "Least headroom"]
    return table(header, (row(run) for runs in kinds for run in largest_of_each(runs)))


def samples(runs: Sequence[Measured]) -> str:
    """Compares the env count at which each sample's own capacities gave out with the count that `check` allows."""

    def row(name: str) -> list[str]:
        own = [run for run in runs if run.name == name and run.args.as_configured]
        shipped = next(run for run in own if not run.args.num_envs)
        fixed = next(run for run in runs if run.name == name and run.args.verify and not run.args.num_envs)
        counts = (
            max(run.num_envs for run in own if run.clean),
            min(run.num_envs for run in own if not run.clean),
            shipped.planned.plan.max_as_configured.num_envs,
        )
        outcomes = (", ".join(BUFFERS[one] for one in run.row["overflowed"]) or "Nothing" for run in (shipped, fixed))
        return [f"`{name}`", f"{shipped.num_envs:,}", *outcomes, *(f"{count:,}" for count in counts)]

    header = ["Sample", "Envs", "Overflowed as shipped", "Overflowed as planned"]
    names = sorted({run.name for run in runs if run.args.as_configured})
    return table([*header, "Clean at", "Overflowed at", "`check` allows"], map(row, names))


def between_envs(runs: Iterable[Run]) -> Iterator[float]:
    """Yields the ratios of the buffers that are mostly filled by pairs of whole actors in different envs."""
    for run in largest_of_each(runs):
        for name, ratio in closeness(run).items():
            if name in WHOLE_ACTOR_PAIRS and run.from_other_envs[name] > run.expected[name] / 2:
                yield ratio


def scaled_up(runs: Sequence[Measured]) -> Iterator[float]:
    """Yields the peaks that `measure` scaled up from small runs, over those of a run at the full count."""
    full = {(run.name, run.num_envs): run.row["peak"] for run in runs if run.clean}
    for run in runs:
        if "scaled_up" in run.row:
            peaks = full[run.name, run.planned.plan.num_envs]
            yield from (run.row["scaled_up"][name] / peak for name, peak in peaks.items() if peak >= NOISE)


def beforehand(runs: Iterable[Run]) -> Iterator[float]:
    """Yields the ratios of the estimates that were written down before each run, by the model of that day."""
    for run in largest_of_each(runs):
        yield from (run.row["expected_then"][name] / run.row["peak"][name] for name in closeness(run))


def special_cases(measured: Sequence[Measured], runs: Sequence[Run]) -> str:
    def row(title: str, ratios: list[float]) -> list[str]:
        return [title, str(len(ratios)), f"{mean_error(ratios):.2f}x", f"{min(ratios):.2f}, {max(ratios):.2f}"]

    rows = [
        row("The estimates that were written down before each run", list(beforehand(runs))),
        row("The estimate of pairs of whole actors in different envs", list(between_envs(runs))),
        row("The peaks that `measure` scales up from small runs", list(scaled_up(measured))),
    ]
    return table(["", "Peaks", "Mean error", "Lowest, highest"], rows)


def tables(measured: Sequence[Measured], trained: Sequence[Run]) -> dict[str, str]:
    """Returns each table by the name of its place in the page."""
    new, tuned = ([[run for run in kind if run.tuned_on == on] for kind in (measured, trained)] for on in (False, True))
    titles = [f"{use}: {kind}" for use in ("Never tuned on", "Tuned on") for kind in ("scenes", "training")]
    return {
        "summary": summary({**dict(zip(titles, [*new, *tuned])), "All": [*measured, *trained]}),
        "never-tuned-on": by_scene(*new),
        "tuned-on": by_scene(*tuned),
        "samples": samples(measured),
        "special-cases": special_cases(measured, [*measured, *trained]),
    }


def filled(page: str, blocks: dict[str, str]) -> str:
    for name, text in blocks.items():
        if name in ONLY_PRINTED:
            continue
        found = re.search(f"<!-- score {name} -->(.*?)<!-- /score -->", page, re.DOTALL)
        if not found:
            raise SystemExit(f"{PAGE} has no place for the table `{name}`.")
        page = f"{page[: found.start(1)]}\n{text}\n{page[found.end(1) :]}"
    return page


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--write", action="store_true", help="put the tables into the page")
    action.add_argument("--check", action="store_true", help="fail if the page's tables are not these")
    args = parser.parse_args()
    measured, trained = recorded.measured(), recorded.trained()
    blocks = tables(measured, trained)
    print(*(f"{name}\n\n{text}\n" for name, text in blocks.items()), sep="\n")
    faults = [
        f"Too small: {name} of {run.name} at {run.num_envs:,} envs is {ratio:.2f} of its peak."
        for run in (*measured, *trained)
        for name, ratio in (headroom(run) if run.clean else {}).items()
        if ratio < 1
    ]
    page = PAGE.read_text(encoding="utf-8")
    if args.write:
        PAGE.write_text(filled(page, blocks), encoding="utf-8")
    elif args.check and filled(page, blocks) != page:
        faults += difflib.unified_diff(page.splitlines(), filled(page, blocks).splitlines(), n=0, lineterm="")
        faults.append(f"{PAGE.name} is out of date. Run `python benchmarks/score.py --write`.")
    for fault in faults:
        print(fault, file=sys.stderr)
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
