"""The report's first lines: what will happen, how sure that is, and what it rests on."""

from __future__ import annotations

from typing import Iterator

from simadvisor.report import phrases
from simadvisor.report.data import Data

_GAPS = {
    "guess": "part of its scene is a guess",
    "missing-collider": "a collider is missing",
    "unlisted-actors": "it may hold unknown actors",
    "unchecked-profile": "a profile is unchecked",
    "blow-up": "its trial run blew up",
    "short-episode": "its trial run was cut short",
    "unmeasured": "its need has not been measured",
}
_BASES = {
    "capture": "the built scene",
    "geometry": "the config and its files",
    "profile": "the config and on stock profiles",
    "guess": "the config and on a guess at the scene",
}


def sentence(data: Data, applied: bool = False) -> str:
    """Returns what will happen and what the plan does about it, to follow the task's name."""
    if data["verdict"] == "not_applicable":
        if data["unchecked"]:
            return f"is unchecked. {data['not_applicable']} simadvisor cannot tell whether its buffers overflow."
        return f"needs no advice. {data['not_applicable']}"
    count = data["num_envs"]["requested"]
    at = f"at {count:,} env{'s' if count > 1 else ''}"
    at += " with default capacities" if data.get("unconfigured") else ""
    if data["faults"]["current"]:
        return f"{_failure(data, applied)} {at}{_cure(data, applied)}."
    if data["risks"]["current"]:
        return f"may overflow {at}{_cure(data, applied)}."
    if _is_rejected(data):
        return f"{'may fit' if _gaps(data) else 'fits'} {at}, but the learner will reject that count."
    if data["verdict"] == "capped":
        return f"cannot have safe capacities {at}{_cure(data, applied)}."
    if _gaps(data):
        return f"may run {at}, but {_GAPS[_gaps(data)[0]]}."
    statuses = {one["status"] for one in data["buffers"].values()}
    if "tight" in statuses or data["verdict"] == "does_not_fit":
        return f"should run {at}; headroom {'was' if applied and data['verdict'] == 'adjusted' else 'is'} low."
    if "oversized" in statuses:
        return f"should run {at}, but {'wasted' if applied and data['changes'] else 'wastes'} memory."
    return f"should run {at}."


def grounds(data: Data) -> str:
    """Returns why the verdict is no surer, what the figures rest on, and how to supply what is missing."""
    gaps = data["gaps"]
    peaks = ", with the peaks of real runs" if data["moment"] == "running" else ""
    said = [*_doubts(data), f"These figures rest on {_BASES[data['basis']]}{peaks}."]
    return " ".join([*said, *(gap["message"] for gap in gaps), *(gap["help"] for gap in gaps[:1])])


def failed_on(data: Data) -> list[str]:
    """Returns why the option `fail_on` fails the run, with a paragraph for each condition."""
    return [f"`fail_on` has `{one['what']}`, so the status is 1. {one['reason']}" for one in data["failed_on"]]


def mood(data: Data) -> str:
    """Returns the verdict's style: "error", "warning" or "good"."""
    if data["faults"]["current"]:
        return "error"
    strained = any(one["status"] != "ok" for one in data["buffers"].values())
    in_doubt = _gaps(data) or data["unchecked"]
    return "warning" if strained or is_troubled(data) or _is_rejected(data) or in_doubt else "good"


def is_troubled(data: Data) -> bool:
    """Whether the run fails as configured, may do so, or loses envs."""
    return bool(data["faults"]["current"] or data["risks"]["current"]) or data["verdict"] in ("capped", "does_not_fit")


def nothing_fits(data: Data) -> bool:
    """Whether the run would not even start with the plan's values, so that they are of no use."""
    return not {"memory", "materials"}.isdisjoint(data["faults"]["planned"])


def will_grow(data: Data) -> bool:
    """Whether all that the plan leaves too small, as a typed capacity may be, is the guard's to enlarge."""
    return bool(data.get("can_grow")) and not nothing_fits(data)


def overflowed(data: Data) -> list[str]:
    """Returns the buffers that the guard saw overflow, and that did not grow after that."""
    uses = data["observed"] or {}
    return [name for name, use in uses.items() if use["overflowed"] and use["peak"] > use["capacity"]]


def growths(data: Data) -> int:
    """Returns how often buffers grew during the run."""
    return len({one["step"] for use in (data["observed"] or {}).values() for one in use["grown"]})


def was_applied(data: Data) -> bool:
    """Whether a run had the plan's values."""
    if not data["observed"]:
        return bool(data.get("applied"))
    if not data["changes"] or data["run"]["num_envs"] != data["num_envs"]["planned"]:
        return False
    return all(use["capacity"] == data["buffers"][name]["planned"] for name, use in data["observed"].items())


def _failure(data: Data, applied: bool) -> str:
    faults = data["faults"]["current"]
    fail = "not fit" if "memory" in faults else "run out of materials" if "materials" in faults else "overflow"
    if "guess" in _gaps(data):
        return "is unlikely to fit" if "memory" in faults else f"is likely to {fail}"
    will = "would" if applied and (will_grow(data) or not data["faults"]["planned"]) else "will"
    # The table's figures are for the planned count, so they say nothing of a requested one that was capped.
    narrowly = fail == "overflow" and data["verdict"] != "capped" and 1 < _fullest(data, faults) < data["error"]
    return f"probably {will} {fail}" if narrowly else f"{will} {fail}"


def _cure(data: Data, applied: bool) -> str:
    if will_grow(data) and (data["faults"]["planned"] or data["risks"]["planned"]):
        return "; the guard will grow it"
    if data["faults"]["planned"]:
        return ", even as planned"
    if data["risks"]["planned"]:
        return ", and still may as planned" if data["faults"]["current"] else ", even as planned"
    if _is_rejected(data):
        return ", and the count is invalid"
    if data["verdict"] == "capped":
        count = data["num_envs"]["planned"]
        return f"; {'' if applied else 'the plan is '}capped at {count:,}{', which may do' if _gaps(data) else ''}"
    if _gaps(data):
        return "; values raised" if applied else "; new values may fix that"
    return "; fixed" if applied else "; new values fix that"


def _doubts(data: Data) -> Iterator[str]:
    """Explains "may overflow"."""
    names = [] if data["faults"]["current"] else data["risks"]["current"]
    if not names:
        return
    name = max(names, key=lambda name: _fullest(data, [name]))
    share = "nearly or wholly" if data["verdict"] == "capped" else f"{_fullest(data, [name]):.0%}"
    fact = f"The buffer for {phrases.LABELS[name]} is expected to be {share} full"
    if data["buffers"][name]["assumed"]:
        yield f"{fact}, but its size is only assumed."
    else:
        yield f"{fact}, and the estimate can be {data['error'] - 1:.0%} off."


def _fullest(data: Data, names: list[str]) -> float:
    return max(phrases.fullness(data["buffers"][name]) for name in names)


def _is_rejected(data: Data) -> bool:
    return data["verdict"] != "capped" and any(one["code"] == "invalid-env-count" for one in data["findings"])


def _gaps(data: Data) -> list[str]:
    return [gap["kind"] for gap in data["gaps"]]
