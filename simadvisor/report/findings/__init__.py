"""What is wrong with a run, each kind with a stable code. Those that only one engine has are in its folder."""

from __future__ import annotations

from typing import Iterable

from simadvisor.engines import ENGINES
from simadvisor.errors import AdvisorError, did_you_mean
from simadvisor.planning.result import Result
from simadvisor.report.findings import capacities, env_count, input_notes, wording
from simadvisor.support.notes import Finding, Rule

_OF_PLANS = (*capacities.RULES, *env_count.RULES)
_OF_ENGINES = [rule for engine in ENGINES for rule in engine.rules]
RULES = {rule.code: rule for rule in (*_OF_PLANS, *_OF_ENGINES, *input_notes.RULES)}


def rule(code: str) -> Rule:
    """Raises AdvisorError for an unknown code."""
    found = RULES.get(code.strip().lower().replace("_", "-"))
    if found is None:
        hint = did_you_mean(code, RULES) or " `simadvisor explain` lists them."
        raise AdvisorError(f"There is no finding `{code}`.{hint}")
    return found


def for_result(result: Result) -> tuple[Finding, ...]:
    """Returns a run's findings, errors first, without those that the user silenced."""
    run, found = result.planned, []
    if run:
        found += [finding for check in _OF_PLANS for finding in check(run)]
        names = {name: wording.named(one) for name, one in run.plan.buffers.items()}
        found += run.planner.demand.findings(run.plan.requested, run.job.scene.layout, names)
    found += input_notes.from_notes(result.notes)
    found += run.analysis.findings if run else ()
    return without(sorted(found, key=lambda finding: finding.level != "error"), result.options.silence)


def without(found: Iterable[Finding], silenced: Iterable[str]) -> tuple[Finding, ...]:
    codes = {rule(code).code for code in silenced}
    return tuple(finding for finding in found if finding.code not in codes)
