"""What `run` says."""

from __future__ import annotations

import os
import time
from dataclasses import dataclass
from typing import Mapping

from simadvisor.runtime.diagnose import advice, render
from simadvisor.runtime.diagnose.model import KEYS, Diagnosis, Fault
from simadvisor.runtime.diagnose.places import duration
from simadvisor.runtime.relay.child import Ending
from simadvisor.support.terminal import plain

_KILLED = (
    "The command was killed by SIGKILL. Unless someone sent that, the host or the job's limit ran out of RAM; `dmesg` "
    "or the scheduler's log says so."
)


@dataclass(frozen=True)
class Sighting:
    """How often a buffer's message was seen, and the times of the first and the last, in seconds since the epoch."""

    count: int
    first: float
    last: float


def signed(text: str) -> str:
    """Marks a message as ours, and as one rank's where a launcher runs us once for each."""
    ranks = (os.environ.get(name, "") for name in ("RANK", "SLURM_PROCID", "OMPI_COMM_WORLD_RANK"))
    rank = next((f" (rank {rank})" for rank in ranks if rank.isdigit()), "")
    return plain(f"simadvisor{rank}: {text}", keep_lines=True)


def stopping(aborted: bool, has_ended: bool) -> str:
    cause = "PhysX has aborted, and simulates nothing more" if aborted else "the physics is wrong from there on"
    if has_ended:
        return f"The exit status will be 3, since {cause}."
    return f"Stopping the command with status 3, since {cause}. `--guard warn` would let it go on."


def overflow(diagnosis: Diagnosis, cause: str, when: float, elapsed: float) -> str:
    fault = next(fault for fault in diagnosis.faults if fault.cause == cause)
    return _lines(
        f"{_dated(when, elapsed)}: {fault.message}", _taint(fault), *advice.overflow_steps(fault, diagnosis.framework)
    )


def other_fault(fault: Fault, when: float, elapsed: float) -> str:
    return _lines(f"{_dated(when, elapsed)}: {fault.message}", f"The line was: {fault.evidence[0].text}")


def summary(diagnosis: Diagnosis, overflows: Mapping[str, Sighting], ending: Ending) -> str:
    """Returns the last words on a run, or "" where there is nothing to add to its own."""
    grave = any(not fault.survivable and fault.cause not in KEYS for fault in diagnosis.faults)
    if ending.stopped and diagnosis.aborted:
        return f"The command's output shows this:\n\n{render.to_text(diagnosis)}"
    if not ending.stopped and (grave or ending.crash or (ending.failed and diagnosis.faults)):
        lead = _KILLED if ending.killed else f"The command {ending.words}."
        return f"{lead} Its output shows this:\n\n{render.to_text(diagnosis)}"
    if ending.killed and not overflows:
        return _KILLED
    recalled = [
        _recall(fault, overflows[fault.cause], diagnosis) for fault in diagnosis.faults if fault.cause in overflows
    ]
    return "\n".join(recalled)


def _recall(fault: Fault, seen: Sighting, diagnosis: Diagnosis) -> str:
    times = f"{seen.count:,} times, from {_clock(seen.first)} to {_clock(seen.last)}"
    if seen.count == 1:
        times = f"once, at {_clock(seen.first)}"
    most = "" if fault.at_least is None else f" It asked for up to {fault.at_least:,}."
    lead = f"In this run the {advice.buffer_name(fault.cause)} was too small {times}.{most}"
    return _lines(lead, _taint(fault), *advice.overflow_steps(fault, diagnosis.framework))


def _taint(fault: Fault) -> str:
    progress = fault.span.first.progress if fault.span else None
    if progress is None:
        return "No progress line came before it. Whatever is trained from then on may rest on wrong physics."
    return f"The last progress before it was `{progress.text}`. Later checkpoints may rest on wrong physics."


def _dated(when: float, elapsed: float) -> str:
    return f"{_clock(when)}, {duration(elapsed)} into the run"


def _clock(when: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(when))


def _lines(*lines: str) -> str:
    return "\n  ".join(lines)
