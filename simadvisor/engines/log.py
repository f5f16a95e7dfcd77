"""What an engine tells `diagnose` about its log: the phrases to find, the buffers that they name, and what they mean.

Each phrase belongs to a kind of event. An engine may add kinds of its own to these, which `diagnose` ranks by name:

- A failed call: `context_lost`, `engine_failed` and `cuda_failed`. Where nothing explains one, it is reported as
  `undetermined`, `late_crash` or, with no sign of the engine in the log, `other_cuda_error`.
- A lack of memory: `engine_out_of_memory`, `torch_out_of_memory`, `other_out_of_memory`, `renderer_resources` and
  `pinned_memory`. A phrase of `out_of_memory` does not say which.
- The GPU and the program: `device_side_assert`, `driver_mismatch`, `driver_warning`, `no_ray_tracing`, `nan_blowup`
  and `nan_warning`.
- How a run ended: `aborted`, `traceback`, `segfault`, `scene_not_created` and `heap_corruption`. Before any training
  progress, the last is reported as `heap_corruption_at_start`.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Collection, Mapping, Sequence

from simadvisor.support.units import round_capacity

# A step that holds these words is left out once the task has been given.
WITH_TASK = "`simadvisor diagnose LOG --task TARGET`"


@dataclass(frozen=True)
class LoggedBuffer:
    """A buffer that an overflow message can name. Figures are in the buffer's own units."""

    label: str  # In a sentence, such as "patch buffer".
    key: str
    name: str | None  # As in plans and in the calibration file. None if the buffer is never estimated.
    limit: int  # The largest capacity.
    headroom: float  # The value to set, as a multiple of a figure.
    implausible: float  # From here on, a figure is more than envs that are apart and stable ask for.
    device_bytes: int  # Per unit.
    pinned_bytes: int

    def value_for(self, figure: int) -> int:
        """Returns `figure` with headroom, rounded up by at most an eighth, within the engine's limit."""
        return min(round_capacity(max(int(figure * self.headroom), 1)), self.limit)


@dataclass(frozen=True)
class LogTable:
    """One engine's log. The mappings are by kind, and an overflow's kind is also its cause in the report.

    A phrase is a regular expression in lower case, whose spaces are only for reading. It is matched against text with
    no white space and no line prefixes, in which `~` marks a digit that starts a line. It must hold a pivot: a few
    letters that are searched for first. What comes before its first pivot must have a fixed width.
    """

    engine: str  # Its name in a sentence.
    marks: Sequence[bytes]  # Words in lower case that show the engine to be there.

    buffers: Mapping[str, LoggedBuffer]
    overflows: Mapping[str, Sequence[str]]  # The phrases of one buffer have the same pivot.
    overflow_pivots: Sequence[str]
    overflow_words: Sequence[bytes]  # However an overflow's message wraps, a line has one, less its spaces and digits.
    figure: str  # What follows an overflow's phrase. Its one group is the figure.
    figure_end: bytes  # A pattern. A line that has come this far has its whole figure.
    echoes: Mapping[str, bytes]  # The start of a second message that may come with each overflow.

    others: Mapping[str, Sequence[str]]
    other_pivots: Sequence[str]
    faults: Mapping[str, Sequence[str]]  # What each of the others means, and then the steps to take, in order.
    causes: Mapping[str, str]  # The cause in the report, where that is not the kind itself.
    survivable: Collection[str]  # A run usually goes on, so each is the cause only where nothing worse happened.
    lead_to_crash: Collection[str]  # As after an overflow, a later crash is what the fault led to.
    reporters: Mapping[str, Sequence[str]]  # Whose memory an `out_of_memory` was, by the words on its line.
    culprits: Mapping[str, str]  # A pattern for the fault's line. Its one group is the part of the scene at fault.

    def cause_of(self, kind: str) -> str:
        return self.causes.get(kind, kind)
