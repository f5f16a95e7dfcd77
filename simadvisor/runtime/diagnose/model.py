"""What a log shows."""

from __future__ import annotations

from dataclasses import dataclass

from simadvisor.engines import physx
from simadvisor.runtime.diagnose.places import Place

# The causes that mean a buffer was too small.
BUFFERS = {
    "contact_buffer": physx.BUFFERS["contacts"],
    "patch_buffer": physx.BUFFERS["patches"],
    "found_lost_pairs": physx.BUFFERS["found_lost_pairs"],
    "found_lost_aggregate_pairs": physx.BUFFERS["found_lost_aggregate_pairs"],
    "total_aggregate_pairs": physx.BUFFERS["total_aggregate_pairs"],
    "collision_stack": physx.BUFFERS["collision_stack"],
    "temp_buffer": physx.TEMP_BUFFER,
}
# Capacities that simadvisor does not estimate, though a log can ask for more of them.
NON_RIGID_KEYS = {
    "soft_body_contacts": "gpu_max_soft_body_contacts",
    "deformable_surface_contacts": "gpu_max_deformable_surface_contacts",
    "particle_contacts": "gpu_max_particle_contacts",
}
KEYS = {**{cause: buffer.key for cause, buffer in BUFFERS.items()}, **NON_RIGID_KEYS}

_IMPLAUSIBLE_COUNT = 100_000_000


def implausible(cause: str, figure: int) -> bool:
    """Whether a figure is more than envs that are apart and stable ask for. Sizes in bytes do get this large."""
    return figure >= _IMPLAUSIBLE_COUNT and not (cause in BUFFERS and BUFFERS[cause].in_bytes)


@dataclass(frozen=True)
class Evidence:
    """One line of the log, numbered from 1, without colour codes and cut to a readable length."""

    line: int
    text: str


@dataclass(frozen=True)
class Span:
    """How often a buffer's overflow message came, and the first and the last of them."""

    count: int
    first: Place
    last: Place


@dataclass(frozen=True)
class Fault:
    """One thing that went wrong. Figures are in the buffer's units."""

    cause: str
    message: str
    evidence: tuple[Evidence, ...]
    setting: str | None = None  # The key, in the framework's spelling.
    at_least: int | None = None  # The largest figure that the log asks for.
    trusted: int | None = None  # The largest that does not come from a blow-up, a crash or overlapping envs.
    value: int | None = None  # What to set: `trusted` with headroom.
    span: Span | None = None  # For an overflow.
    survivable: bool = False  # A run usually goes on after it, and its results may be sound.


@dataclass(frozen=True)
class Diagnosis:
    """A log's faults, the cause first, and what to do about them."""

    faults: tuple[Fault, ...]
    message: str  # The cause in a sentence or two, or that there is none.
    help: tuple[str, ...]  # What to try, in order.
    framework: str | None = None
    num_envs: int | None = None  # Where the log states it.
    notes: tuple[str, ...] = ()
    empty: bool = False
    has_progress: bool = False  # The log has a learner's progress lines.
    aborted: bool = False  # PhysX has said that it simulates no further.
    # These two come from the task's estimate.
    likely_cause: str | None = None
    overrides: tuple[str, ...] = ()

    @property
    def cause(self) -> str | None:
        return self.faults[0].cause if self.faults else None

    @property
    def setting(self) -> str | None:
        return self.faults[0].setting if self.faults else None

    @property
    def at_least(self) -> int | None:
        return self.faults[0].at_least if self.faults else None
