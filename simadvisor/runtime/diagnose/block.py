"""One stretch of a log, squeezed so that a message reads the same however it was printed."""

from __future__ import annotations

import bisect
import itertools
import re
from functools import cached_property

from simadvisor.runtime.diagnose import places
from simadvisor.runtime.diagnose.model import Evidence
from simadvisor.runtime.diagnose.quoting import quotable

_LOWER = bytes(range(256)).lower()
_NOISE = b"\0\r" + bytes(range(128, 256))  # Broken bytes, box drawing and the zeros of stray UTF-16.
# What schedulers, launchers and loggers put before a line. Every repeat is bounded, so long lines take linear time.
_PREFIXES = re.compile(
    rb"""\n(?:\ ?(?:
        \[[^\]\n]{0,100}\](?:<std...>:|:|\ -(?=\ )|)                  # [rank0]:  [INFO] -  [1,0]<stderr>:
      | \d\d(?:\d\d-\d\d-\d\d[t_ ]\d\d|):\d\d:\d\d[\d.,:+z-]{0,16}     # A time, with or without its date,
        (?:\ (?:std...\ [fp]|info|warning)(?=\ )|)                    # and Kubernetes' stream or a level
      | \([^)\n]{0,100}pid=[^)\n]{0,60}\)                             # Ray
      | [adfjmnos][a-z][a-z]\ [ \d]\d\ [\d:]{8}\ [^:\n]{1,100}:       # syslog
      | [a-z\d](?=([\w.-]{0,60}))\1(?:(?<=\d):(?=\ )|\ {1,20}\|)      # 0:  node07:  trainer-1 |
      | [>|]
      | \ {1,8}(?=[\d\[])
    )){1,8}""",
    re.VERBOSE,
)
_DIGIT_FIRST = re.compile(rb"\n[ \t]{0,40}(?=\d)")
_EXCERPT = 300
_TAIL = 4096


class Block:
    """Lines of a log from line `first_line` on. The first `repeated` bytes were in the block before it too."""

    def __init__(self, data: bytes, first_line: int = 1, index: int = 0, repeated: int = 0, last: bool = False) -> None:
        self._raw, self._repeated = data, repeated
        self.first_line, self.index, self.last = first_line, index, last
        self.size, self.ends_a_line = len(data), data.endswith(b"\n")
        self.earlier_progress: places.Progress | None = None  # The last in the blocks before it.

    def overlap(self) -> Block:
        return Block(self._raw[: self._repeated])

    @cached_property
    def shapes(self) -> set[bytes]:
        """The distinct lines, in lower case and without digits or spaces. A long log has few."""
        lines = self._raw.translate(_LOWER, _NOISE + b"0123456789 \t").split(b"\n")
        self.line_ends = len(lines) - 1  # This spares a pass over the block.
        return set(lines)

    @cached_property
    def line_ends(self) -> int:
        return self._raw.count(b"\n")

    @cached_property
    def words(self) -> bytes:
        return b"\n".join(self.shapes)

    @cached_property
    def _data(self) -> bytes:
        return places.COLOUR.sub(b"", self._raw) if b"\x1b" in self._raw else self._raw

    @cached_property
    def lower(self) -> bytes:
        return self._data.translate(_LOWER, _NOISE)

    @cached_property
    def _bare(self) -> bytes:
        return _DIGIT_FIRST.sub(b"\n~", _PREFIXES.sub(b"\n", b"\n" + self.lower))[1:]

    @cached_property
    def text(self) -> bytes:
        """The block in lower case, without prefixes or white space. `~` marks a digit that starts a line."""
        return self._bare.translate(None, b" \t\n")

    @cached_property
    def rough_text(self) -> bytes:
        """Like `text`, and much quicker, but a prefix still splits a phrase that wraps."""
        return self._data.translate(_LOWER, _NOISE + b" \t\n")

    def last_progress(self, words: bytes) -> places.Progress | None:
        """Returns the last progress line. All but the block's end is searched only if `words` point to one."""
        found = places.last_progress(self._raw[-_TAIL:].partition(b"\n")[2] if self.size > _TAIL else self._raw)
        if found is None and any(word in words for word in places.PROGRESS_WORDS):
            return places.last_progress(self._raw)
        return found

    def place(self, number: int) -> places.Place:
        """Dates the line `number`."""
        *before, line = self._data.split(b"\n")[: number - self.first_line + 1]
        if b"%|" in line:  # A progress bar leaves its line open for the message.
            before.append(line)
        return places.place(number, line, places.last_progress(b"\n".join(before)) or self.earlier_progress)

    def evidence(self, offset: int) -> Evidence:
        """Returns the line that holds `text[offset]`."""
        lines = self._bare.translate(None, b" \t").split(b"\n")
        ends = list(itertools.accumulate(map(len, lines)))
        index = min(bisect.bisect_right(ends, offset), len(ends) - 1)
        line = self._data.split(b"\n")[index].replace(b"\0", b"")
        text = quotable(" ".join(line.decode("utf-8", errors="replace").split()))
        if len(text) > _EXCERPT:
            # Squeezing shortens a line about evenly, so the match is about as far along the original.
            along = 1 - (ends[index] - offset) / max(len(lines[index]), 1)
            start = max(0, min(int(along * len(text)) - _EXCERPT * 2 // 3, len(text) - _EXCERPT))
            end = start + _EXCERPT
            text = ("..." if start else "") + text[start:end] + ("..." if end < len(text) else "")
        return Evidence(self.first_line + index, text)
