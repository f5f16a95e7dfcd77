"""A diagnosis as text and as JSON."""

from __future__ import annotations

import re
import textwrap
from typing import Any

from simadvisor.runtime.diagnose.lines import Evidence, duration
from simadvisor.runtime.diagnose.model import Diagnosis, Fault, Span
from simadvisor.support import shell
from simadvisor.support.sharing import shareable
from simadvisor.support.terminal import plain

_SCHEMA = 1
_WIDTH = 100


def to_json(diagnosis: Diagnosis) -> dict[str, Any]:
    """Returns the cause's fields at the top level, with the further faults in the same form."""
    first = diagnosis.faults[0] if diagnosis.faults else Fault("", "", ())
    return {
        "schema": _SCHEMA,
        **_fault_json(first),
        "engine": diagnosis.table.engine,
        "message": diagnosis.message,
        "further_faults": [_fault_json(fault) for fault in diagnosis.faults[1:]],
        "framework": diagnosis.framework,
        "num_envs": diagnosis.num_envs,
        "likely_cause": diagnosis.likely_cause,
        "overrides": list(diagnosis.overrides),
        "help": shareable(diagnosis.help),
        "notes": shareable(diagnosis.notes),
    }


def _fault_json(fault: Fault) -> dict[str, Any]:
    span = fault.span
    return {
        "cause": fault.cause or None,
        "is_capacity": fault.buffer is not None,
        "is_physx_capacity": fault.buffer is not None and fault.buffer.owner == "PhysX",
        "setting": fault.setting,
        "at_least": fault.at_least,
        "value": fault.as_set(fault.value),
        "message": fault.message,
        "evidence": [evidence.line for evidence in fault.evidence],
        "excerpts": [{"line": evidence.line, "text": evidence.text} for evidence in fault.evidence],
        "count": span and span.count,
        "first": span and _place_json(span.first),
        "last": span and _place_json(span.last),
        "seconds": span and span.last.seconds_since(span.first),
    }


def _place_json(place: Evidence) -> dict[str, Any]:
    text, iteration = (place.progress.text, place.progress.iteration) if place.progress else (None, None)
    return {"line": place.line, "time": place.time, "progress": text, "iteration": iteration}


def to_text(diagnosis: Diagnosis) -> str:
    """Returns paragraphs for a terminal. Only the log's own lines and the overrides are left unwrapped."""
    blocks = [] if diagnosis.faults else [_wrap(diagnosis.message, "")]
    for index, fault in enumerate(diagnosis.faults):
        title = f"{'Further fault' if index else 'Cause'}: {fault.cause}"
        if index == 0 and diagnosis.likely_cause:
            title += f" (likely {diagnosis.likely_cause}, by the estimate)"
        lines = [f"  line {evidence.line}: {plain(evidence.text)}" for evidence in fault.evidence]
        if fault.span:
            lines.insert(0, _wrap(_history(fault.span, diagnosis.has_progress), "  "))
        blocks.append("\n".join([title, _wrap(fault.message if index else diagnosis.message, "  "), *lines]))
    if diagnosis.help:
        steps = (_wrap(_with_shells_variables(step), f"  {number}. ") for number, step in enumerate(diagnosis.help, 1))
        blocks.append("\n".join(["What to do, in order:", *steps]))
    if diagnosis.overrides:
        blocks.append("\n".join(["Overrides:", *(f"  {line}" for line in shell.override_lines(diagnosis.overrides))]))
    blocks += [_wrap(note, "Note: ") for note in diagnosis.notes]
    return "\n\n".join(blocks)


def _history(span: Span, has_progress: bool) -> str:
    """Says when an overflow began and ended. `has_progress` is whether the log has any progress line."""

    def when(place: Evidence) -> str:
        early = ", before any training progress" if has_progress else ""
        progress = f", after `{place.progress.text}`" if place.progress else early
        return f"line {place.line}" + (f" at {place.time}" if place.time else "") + progress

    if span.count == 1:
        return f"It came once, on {when(span.first)}."
    seconds = span.last.seconds_since(span.first)
    length = "" if seconds is None else f" in {duration(seconds)}"
    return f"It came {span.count:,} times{length}. It began on {when(span.first)}, and ended on {when(span.last)}."


def _with_shells_variables(text: str) -> str:
    return re.sub(r"`([A-Z]+_?[A-Z_]+)=([\w:]+)`", lambda match: f"`{shell.variable(match[1], match[2])}`", text)


def _wrap(text: str, lead: str) -> str:
    return textwrap.fill(
        plain(shareable(text)),
        _WIDTH,
        initial_indent=lead,
        subsequent_indent=" " * len(lead),
        break_long_words=False,
        break_on_hyphens=False,
    )
