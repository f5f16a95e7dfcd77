"""Checks, one a file, each with a stable code. None imports numpy."""

from __future__ import annotations

from typing import TYPE_CHECKING, Iterable, Mapping, Sequence

from simadvisor.errors import AdvisorError, did_you_mean
from simadvisor.report.findings import (
    buffer_overflow,
    buffer_tight,
    buffer_waste,
    capacity_wraps,
    does_not_fit,
    dynamic_mesh,
    engine_limit,
    env_count,
    gpu_busy,
    input_notes,
    lowered_to_fit,
    materials_limit,
    no_key,
    oblong_hull,
    pinned_memory,
    quadratic_overlap,
    spawned_together,
    too_many_links,
    typed_value,
    unit_mistake,
    visual_collider,
)
from simadvisor.report.findings.geometry import Geometry
from simadvisor.report.findings.input_notes import from_notes
from simadvisor.report.findings.model import Rule
from simadvisor.support.notes import Finding

if TYPE_CHECKING:
    from simadvisor.engines.physx.cooking.colliders import Collider
    from simadvisor.planning.result import Result
    from simadvisor.scene.assets.model import Asset

_ON_PLANS = (
    buffer_overflow,
    capacity_wraps,
    does_not_fit,
    materials_limit,
    typed_value,
    no_key,
    engine_limit,
    env_count,
    buffer_tight,
    buffer_waste,
    lowered_to_fit,
    gpu_busy,
    pinned_memory,
    quadratic_overlap,
    spawned_together,
)
_ON_ASSETS = (unit_mistake, dynamic_mesh, visual_collider, oblong_hull, too_many_links)

RULES: Mapping[str, Rule] = {
    rule.code: rule for rule in (*(check.RULE for check in (*_ON_PLANS, *_ON_ASSETS)), *input_notes.RULES)
}


def rule(code: str) -> Rule:
    """Raises AdvisorError for an unknown code."""
    found = RULES.get(code.strip().lower().replace("_", "-"))
    if found is None:
        hint = did_you_mean(code, RULES) or " `simadvisor explain` lists them."
        raise AdvisorError(f"There is no finding `{code}`.{hint}")
    return found


def for_result(result: Result) -> tuple[Finding, ...]:
    """Returns a run's findings, errors first, without those that the user silenced."""
    run = result.planned
    found = [finding for check in _ON_PLANS for finding in check.check(run)] if run else []
    found += from_notes(result.notes)
    found += run.analysis.findings if run else ()
    return without(sorted(found, key=lambda finding: finding.level != "error"), result.options.silence)


def for_asset(
    asset: Asset, colliders: Sequence[Collider], files: Mapping[str, str | None] | None = None
) -> tuple[Finding, ...]:
    """Returns the findings on geometry. `files` gives the file of each actor, by its name."""
    geometry = Geometry(asset, colliders, files or {})
    return tuple(dict.fromkeys(finding for check in _ON_ASSETS for finding in check.check(geometry)))


def without(found: Iterable[Finding], silenced: Iterable[str]) -> tuple[Finding, ...]:
    codes = {rule(code).code for code in silenced}
    return tuple(finding for finding in found if finding.code not in codes)
