"""What to do about a log's faults, in the keys of the framework that wrote it."""

from __future__ import annotations

from typing import Mapping

from simadvisor.engines.log import WITH_TASK, LoggedBuffer, LogTable
from simadvisor.runtime.diagnose.dialects import spelling_of
from simadvisor.runtime.diagnose.model import Fault
from simadvisor.support.units import format_size

_SIZE_ALL = (
    f"One overflow hides the next, so run {WITH_TASK} to size all the buffers at once. Add `--save` to keep these "
    "figures as a floor for later runs."
)
_OVERLAP = (
    "A count this large usually means that the envs overlap or that the simulation blew up. Check that the env spacing "
    "is not zero and that robots do not share spawn points, then check the states for NaNs."
)


def steps(faults: Mapping[str, Fault], table: LogTable, framework: str | None, with_plan: bool) -> tuple[str, ...]:
    """Returns what to do about the faults, which are by kind with the cause first.

    With a plan, which gives the values itself, the steps that propose a value or ask for a plan are left out.
    """
    found: list[str] = []
    for index, (kind, fault) in enumerate(faults.items()):
        if fault.buffer:
            explained = index > 0 and "nan_blowup" in faults
            found += overflow_steps(fault, framework, explained, planned=with_plan and bool(fault.buffer.name))
        elif index == 0:
            found += table.faults[kind][1:]
        elif fault.cause != "undetermined" or kind == "late_crash":
            found.append(table.faults[kind][1])
        found += spelling_of(framework).more_steps.get(kind, ())
    if any(fault.value for fault in faults.values()):
        found.append(_SIZE_ALL)
    return tuple(step for step in dict.fromkeys(found) if not (with_plan and WITH_TASK in step))


def overflow_steps(fault: Fault, framework: str | None, explained: bool = False, planned: bool = False) -> list[str]:
    """Returns the steps for one overflow. A blow-up may have `explained` a huge figure, or a plan given the value."""
    assert fault.buffer
    figure = fault.at_least or 0
    found = [_OVERLAP] if figure >= fault.buffer.implausible and not explained else []
    if fault.at_least is None or (fault.value and not planned):
        found.append(raise_step(fault, framework))
    if fault.at_least != fault.trusted:
        cost, keys = _cost(fault.buffer, figure), spelling_of(framework).in_words(fault.buffer.key, fault.buffer.name)
        found.append(
            f"The figure of {figure:,} probably comes from an earlier fault and not from a sound scene. Holding it "
            f"would take {cost}. Raise {keys} that far only if it remains once that fault is ruled out."
        )
    return found


def raise_step(fault: Fault, framework: str | None) -> str:
    """Says what to raise after an overflow, and to what."""
    assert fault.buffer
    buffer, spelling = fault.buffer, spelling_of(framework)
    keys = spelling.in_words(buffer.key, buffer.name)
    if fault.setting is None:
        step = f"Double {keys} until the message stops; {spelling.owner} has no key for this one buffer."
        return step + (f" Holding {fault.trusted:,} takes {_cost(buffer, fault.trusted)}." if fault.trusted else "")
    if fault.value is None:
        return f"Double {keys} until the message stops."
    if fault.trusted and fault.value < fault.trusted:
        return f"Run fewer envs, or make the scene need less: `{fault.setting}` can be at most {fault.value:,}."
    return f"Set {keys} to {fault.value}, which leaves headroom and takes {_cost(buffer, fault.value)}."


def _cost(buffer: LoggedBuffer, capacity: int) -> str:
    sizes = ((buffer.device_bytes * capacity, "VRAM"), (buffer.pinned_bytes * capacity, "pinned RAM"))
    return "about " + " and ".join(f"{format_size(size)} of {place}" for size, place in sizes if size)
