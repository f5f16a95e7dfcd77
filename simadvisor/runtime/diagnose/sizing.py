"""The value to set for a buffer that overflowed, from the log alone."""

from __future__ import annotations

from simadvisor.engines.physx.buffers import UINT32
from simadvisor.engines.physx.costs import unit_cost
from simadvisor.job.spellings import GYM_MULTIPLIER, GYM_PAIRS, capacity_section
from simadvisor.runtime.diagnose.model import BUFFERS, KEYS, Fault
from simadvisor.support.units import format_size, round_capacity

# A figure is one step's demand, so the run's peak is higher.
_HEADROOM = 2.0
# The stack is allocated several times over, so it gets only enough for its second block, whose need is not logged.
_STACK_HEADROOM = 1.5


def value_for(cause: str, figure: int | None) -> int | None:
    """Returns `figure` with headroom, rounded up by at most an eighth, within the engine's limit."""
    if figure is None:
        return None
    wanted = max(int(figure * (_STACK_HEADROOM if cause == "collision_stack" else _HEADROOM)), 1)
    return min(round_capacity(wanted), BUFFERS[cause].limit if cause in BUFFERS else UINT32)


def raise_step(fault: Fault, framework: str | None) -> str:
    """Says what to raise, and to what."""
    if fault.setting is None:
        step = f"Double {_gym_setting(fault)} until the message stops; Isaac Gym has no key for this one buffer."
        return step + (f" Holding {fault.trusted:,} takes {_cost(fault, fault.trusted)}." if fault.trusted else "")
    if fault.value is None:
        return f"Double {_key(fault, framework)} until the message stops."
    if fault.trusted and fault.value < fault.trusted:
        return f"Run fewer envs, or make the scene need less: `{fault.setting}` can be at most {fault.value:,}."
    return (
        f"Set {_key(fault, framework)} to {fault.value}, which leaves headroom and takes {_cost(fault, fault.value)}."
    )


def doubt_step(fault: Fault, framework: str | None) -> str:
    """Says what a figure that is not trusted would cost."""
    figure = fault.at_least or 0
    key = _key(fault, framework) if fault.setting else _gym_setting(fault)
    return (
        f"The figure of {figure:,} probably comes from an earlier fault and not from a sound scene. Holding it would "
        f"take {_cost(fault, figure)}. Raise {key} that far only if it remains once that fault is ruled out."
    )


def _key(fault: Fault, framework: str | None) -> str:
    section = capacity_section(framework)
    return f"`{fault.setting}`" + (f" under {section}" if section else "")


def _gym_setting(fault: Fault) -> str:
    if fault.cause == "contact_buffer":
        return f"`{GYM_PAIRS}`"
    return f"`{GYM_MULTIPLIER}` and `{GYM_PAIRS}`"


def _cost(fault: Fault, capacity: int) -> str:
    each = unit_cost(KEYS[fault.cause])
    sizes = ((each.device * capacity, "VRAM"), (each.pinned * capacity, "pinned RAM"))
    return "about " + " and ".join(f"{format_size(size)} of {place}" for size, place in sizes if size)
