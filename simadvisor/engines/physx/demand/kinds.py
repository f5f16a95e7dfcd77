"""Joins the figures of several kinds of env into those of the mean env."""

from __future__ import annotations

from dataclasses import replace
from typing import Callable, Sequence

from simadvisor.engines.physx.demand.figures import MEASURES, Figures, Outcome, Rate


def mixed(kinds: Sequence[tuple[float, Figures]]) -> Figures:
    """Takes each kind with its share of the envs. The first is the most intricate, and stands for all in the rest."""
    first, everyone = kinds[0][1], [figures for _, figures in kinds]
    if len(kinds) == 1:
        return first

    def mean(rate_of: Callable[[Figures], Rate]) -> Rate:
        whole = sum(share for share, _ in kinds)
        each = {name: sum(share * rate_of(one).each[name] for share, one in kinds) / whole for name in MEASURES}
        return Rate(each, rate_of(first).rings)

    held = [one.inventory for one in everyone]
    return replace(
        first,
        expected=mean(lambda one: one.expected),
        busy=mean(lambda one: one.busy),
        ceiling={name: max(one.ceiling[name] for one in everyone) for name in MEASURES},
        packed={name: max(one.packed[name] for one in everyone) for name in MEASURES},
        doubt=max(one.doubt for one in everyone),
        folded_pairs=sum(share * one.folded_pairs for share, one in kinds) / sum(share for share, _ in kinds),
        outcome=Outcome(
            seconds_lost=max(one.outcome.seconds_lost for one in everyone),
            blew_up=any(one.outcome.blew_up for one in everyone),
            airborne=max(one.outcome.airborne for one in everyone),
        ),
        inventory=replace(
            first.inventory,
            convex_cores=any(one.convex_cores for one in held),
            most_patches_a_pair=max(one.most_patches_a_pair for one in held),
            stack_blocks=max(one.stack_blocks for one in held),
        ),
    )
