"""Whether a job is stopped, and with what status. It must load even if the rest of simadvisor cannot."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any, Callable, NamedTuple

from simadvisor.plugin import console, ending, listening

if TYPE_CHECKING:
    from simadvisor.planning.result import Result

_UNADVISED = "simadvisor: stopping with status 2, since the run is not advised and `advisor.fail_on` is set."


class Ruling(NamedTuple):
    status: int | None  # None lets the job go on.
    reason: str
    failed_on: list[dict[str, Any]]  # For the report.


def rule(mode: str, result: Result, built: bool = False, refused: bool = False, miscapped: bool = False) -> Ruling:
    """Judges a job as it will run, which in `apply` mode is as planned.

    It is `refused` if it needs a cap and may have none, and `miscapped` if it has one that it does not need.
    """
    from simadvisor.report import data, verdict

    gated = mode == "apply" and result.options.fail_on
    failed_on = data.failed_on(result.as_planned() if gated else result)
    if result.job.unchecked and forbids_unadvised(result.options.fail_on):
        return Ruling(console.FAILED, _UNADVISED, [])
    if mode == "check":
        return Ruling(int(result.fails or bool(failed_on)), "", failed_on)
    if mode == "strict" and result.fails:
        what = "the built scene would fail" if built else "the run would fail as configured"
        reason = f"`advisor.mode` is strict and {what}."
    elif refused:
        reason = "the sweep varies the env count, and this one does not fit. A cap would misname the job's results."
    elif miscapped:
        reason = "the env count was capped for the scene that this task built last time. Run it again for this one."
    elif mode == "apply" and result.hopeless and not built:
        reason = "no valid env count fits. `advisor.mode=report` runs it regardless."
    elif failed_on:
        reason = verdict.failed_on({"failed_on": failed_on})[0]
    else:
        return Ruling(None, "", [])
    return Ruling(1, f"simadvisor: stopping, since {reason}", failed_on)


def keep_ranks_together(result: Result | None, new_count: int | None) -> None:
    """As `ranks.hold_together`, for any job that is about to train and may be capped."""
    with console.failures_reported():
        from simadvisor.support.ranks import has_others

        if has_others():
            from simadvisor.plugin import ranks

            ranks.hold_together(result, new_count)


def go_on_unadvised(option: Callable[[str], object], must_stop: bool) -> None:
    """Lets a job train without advice, if its options allow that. `option` reads one as it was written, or None."""
    mode, guard = option("mode") or "apply", str(option("guard")).lower()
    if must_stop or mode == "check" or option("capture"):
        ending.stop(console.FAILED)
    exit_if_unadvised_is_forbidden(option("fail_on"))
    if mode not in ("report", "strict") and str(option("cap")).lower() != "false":
        keep_ranks_together(None, None)
    only_warns = guard == "warn" or (option("guard") is None and mode == "report")
    listening.start("off" if guard in ("off", "false") else "warn" if only_warns else "stop")


def exit_if_unadvised_is_forbidden(fail_on: object) -> None:
    if forbids_unadvised(fail_on):
        console.say(_UNADVISED)
        ending.stop(console.FAILED)


def forbids_unadvised(fail_on: object) -> bool:
    """Takes `advisor.fail_on` as it was written. One that cannot be understood may have been meant to forbid it."""
    words = re.findall(r"[\w-]+", "" if fail_on is None else str(fail_on))
    try:
        from simadvisor.report.findings import gate

        return gate.UNADVISED in gate.parse(words)
    except Exception:
        return bool(words)
