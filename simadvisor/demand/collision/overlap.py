"""Finds the boxes that overlap, by sorting along one axis."""

from __future__ import annotations

import numpy as np

from simadvisor.demand.arrays import ranks
from simadvisor.demand.constants import budgets, tolerances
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
    work, axis, order, counts = min(sweeps, key=lambda sweep: sweep[:2])
    low, high, group = low[order].T.copy(), high[order].T.copy(), group[order % boxes]
    firsts, seconds = [], []
    chunk_ends = range(budgets.BOX_TESTS_AT_ONCE, work, budgets.BOX_TESTS_AT_ONCE)
    for rows in np.split(np.arange(len(order)), np.searchsorted(np.cumsum(counts), chunk_ends)):
        first = np.repeat(rows, counts[rows])
        second = first + 1 + ranks(counts[rows])
        keep = group[first] != group[second]
        for other in ((axis + 1) % 3, (axis + 2) % 3):
            first, second = first[keep], second[keep]
            keep = (low[other][first] <= high[other][second]) & (low[other][second] <= high[other][first])
        firsts.append(order[first[keep]])
        seconds.append(order[second[keep]])
        if sum(map(len, firsts)) > budgets.MAX_OVERLAPS or work > budgets.MAX_BOX_TESTS:
            raise AdvisorError(
                f"One env's {boxes:,} shapes lie too thickly on one another to be estimated: the limit is "
                f"{budgets.MAX_OVERLAPS:,} overlapping pairs. Check the actors' positions and the assets' units."
            )
    first, second = np.concatenate(firsts), np.concatenate(seconds)
    return np.minimum(first, second), np.maximum(first, second), work
