"""The option `fail_on`: what makes the exit status 1 beside a run that would fail."""

from __future__ import annotations

from dataclasses import replace
from typing import Iterable

from simadvisor.errors import AdvisorError, did_you_mean
from simadvisor.planning.result import Planned, Result
from simadvisor.report import findings
from simadvisor.report.findings.wording import missing
from simadvisor.support.notes import listed

UNADVISED = "unadvised"  # The plugin acts on it, with status 2. A command fails anyway on bad input.
_CONDITIONS = ("tight", "guess", "profile", "no-gpu")


def parse(words: Iterable[str]) -> tuple[str, ...]:
    """Returns the conditions as they are spelt here. Raises AdvisorError for an unknown one."""
    own = (*_CONDITIONS, UNADVISED)
    names = {word.strip().lower().replace("_", "-"): word for word in words}
    for name, word in names.items():
        if name not in (*own, *findings.RULES):
            hint = did_you_mean(name, (*own, *findings.RULES)) or " `simadvisor explain` lists the codes."
            choices = ", ".join(f"`{one}`" for one in own)
            raise AdvisorError(f"`fail_on` takes {choices} or a finding's code, but has `{word}`.{hint}")
    return tuple(names)


def met(result: Result) -> dict[str, str]:
    """Returns the user's conditions that hold, each with why. Silencing a finding does not keep it from counting."""
    names, run = parse(result.options.fail_on), result.planned
    if not names:
        return {}
    unsilenced = replace(result, options=replace(result.options, silence=()))
    reasons = {finding.code: finding.message for finding in reversed(findings.for_result(unsilenced))}
    reasons.update(_conditions(run) if run else {})
    if result.job.unchecked:
        reasons[UNADVISED] = f"{result.job.not_applicable} Its buffers are unchecked."
    return {name: reasons[name] for name in names if reasons.get(name)}


def exit_status(result: Result) -> int:
    """Returns what `simadvisor check` exits with."""
    return int(result.fails or bool(met(result)))


def _conditions(run: Planned) -> dict[str, str]:
    """Returns why each of `_CONDITIONS` holds, or "" where it does not."""
    short = (one for name, one in run.plan.buffers.items() if name in run.plan.risks or one.current < one.recommended)
    keys = list(dict.fromkeys((one.key or one.buffer.key).rpartition(".")[2] for one in short))
    profiled = [row.name for row in run.analysis.assets if row.source == "profile"]
    return {
        "tight": f"There is less than the recommended room in {listed(keys)}." if keys else "",
        "guess": " ".join(missing(gap) for gap in run.gaps if gap.kind in ("guess", "missing-collider", "unmeasured")),
        "profile": f"A stock profile stands in for the file of {listed(profiled)}." if profiled else "",
        "no-gpu": "" if run.gpu else "No GPU was found or named, so memory was not checked.",
    }
