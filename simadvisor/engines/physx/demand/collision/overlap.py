"""Finds the boxes that overlap, by sorting along one axis."""

from __future__ import annotations

import numpy as np

from simadvisor.engines.physx.demand.constants import budgets, tolerances
from simadvisor.errors import AdvisorError


def overlaps(low: np.ndarray, high: np.ndarray, group: np.ndarray) -> tuple[np.ndarray, np.ndarray, int]:
    """Returns the pairs of boxes that overlap in each copy and are in different groups, and the tests that it took.

    Args:
        low, high: (copies * boxes, 3) corners.
        group: One number for each box of a copy.
    """
    boxes = len(group)
    if not boxes:
        return np.zeros(0, dtype=int), np.zeros(0, dtype=int), 0
    far = tolerances.FAR
    low, high = np.clip(low, -far, far), np.clip(high, -far, far) + tolerances.TOUCH
    apart = np.arange(len(low)) // boxes * tolerances.COPY_PITCH
    sweeps = []
    for axis in range(3):
        start = low[:, axis] + apart
        order = np.argsort(start, kind="stable")
        stop = np.searchsorted(start[order], (high[:, axis] + apart)[order], side="right")
        counts = np.maximum(stop - np.arange(len(order)) - 1, 0)
        sweeps.append((int(counts.sum()), axis, order, counts))
    # The axis that takes the fewest tests is swept, and the next best weeds out the most of what it finds.
    (work, _, order, counts), (_, near, _, _), (_, last, _, _) = sorted(sweeps, key=lambda sweep: sweep[:2])
    if work > budgets.MAX_BOX_TESTS:
        raise _too_thick(boxes)
    low, high, group = low[order].T.copy(), high[order].T.copy(), group[order % boxes]
    firsts, seconds = [], []
    ends = np.searchsorted(np.cumsum(counts), range(budgets.BOX_TESTS_AT_ONCE, work, budgets.BOX_TESTS_AT_ONCE))
    for start, end in zip([0, *ends], [*ends, len(order)]):
        rows, tests = np.arange(start, end), counts[start:end]
        second = np.arange(tests.sum()) + np.repeat(rows + 1 - (np.cumsum(tests) - tests), tests)
        below, above = (np.repeat(corner[near, start:end], tests) for corner in (low, high))
        keep = np.flatnonzero((below <= high[near][second]) & (low[near][second] <= above))
        first, second = np.repeat(rows, tests)[keep], second[keep]
        keep = (low[last][first] <= high[last][second]) & (low[last][second] <= high[last][first])
        keep = np.flatnonzero(keep & (group[first] != group[second]))
        firsts.append(order[first[keep]])
        seconds.append(order[second[keep]])
        if sum(map(len, firsts)) > budgets.MAX_OVERLAPS:
            raise _too_thick(boxes)
    first, second = np.concatenate(firsts), np.concatenate(seconds)
    return np.minimum(first, second), np.maximum(first, second), work


def _too_thick(boxes: int) -> AdvisorError:
    return AdvisorError(
        f"One env's {boxes:,} shapes lie too thickly on one another to be estimated: the limit is "
        f"{budgets.MAX_OVERLAPS:,} overlapping pairs. Check the actors' positions and the assets' units."
    )
