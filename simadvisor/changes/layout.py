"""Envs that pair less with one another."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Any, Callable

from simadvisor.changes import codes
from simadvisor.changes.proposal import Case, Proposal, Variant
from simadvisor.planning.analysis import Change

_MORE_POINTS = 4


def env_ids(case: Case) -> Proposal | None:
    if not case.engine.has_env_ids or case.scene.layout.isolation == "env_ids":
        return None
    cost = "envs can never touch one another" if case.scene.layout.isolation == "none" else "none"
    change = Change(codes.ENV_IDS, "Keep the envs apart with env IDs", cost, parameters={"isolation": "env_ids"})
    return Proposal(change, _promise(case), _with_layout(case, isolation="env_ids", env_id_bits=0))


def spread(case: Case) -> Proposal | None:
    """More spawn points where envs share them, else wider spacing."""
    layout = case.scene.layout
    promise = _promise(case) * (0.6 if case.engine.has_env_ids else 1.0)  # Env IDs remove the same pairs, and more.
    if layout.spawn_points:
        points = _MORE_POINTS * layout.spawn_points
        action = f"Spread the envs over {points:,} spawn points, not {layout.spawn_points:,}"
        cost = "the ground must be four times as large"
        change = Change(codes.MORE_SPAWN_POINTS, action, cost, parameters={"spawn_points": points})
        return Proposal(change, promise, _with_layout(case, spawn_points=points))
    reach = max((abs(value) for one in case.figures.sketches for point in one.points for value in point[:2]), default=1)
    spacing = float(max(2 * layout.spacing, math.ceil(2 * reach)))
    action = f"Widen the env spacing from {layout.spacing:g} m to {spacing:g} m"
    cost = "positions far from the origin lose precision"
    change = Change(codes.WIDER_SPACING, action, cost, parameters={"spacing": spacing})
    return Proposal(change, promise, _with_layout(case, spacing=spacing))


def _promise(case: Case) -> float:
    """Envs that meet only once a trained robot wanders add to the headroom, not to the peak."""
    return 1.0 if case.figures.expected.rings else 0.25 if case.figures.busy.rings else 0.0


def _with_layout(case: Case, **values: Any) -> Callable[[], Variant]:
    return lambda: (replace(case.scene, layout=replace(case.scene.layout, **values)), case.colliders)
