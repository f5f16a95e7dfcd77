"""Finds the engines' messages in a log of any size, in one pass and in constant memory.

The log is cut into blocks that overlap. Each is squeezed, so that a message reads the same however it was wrapped,
coloured or prefixed, and is then searched for the phrases of every engine. What is found tells which one ran.
"""

from __future__ import annotations

import bisect
import collections
import itertools
import re
import time
from dataclasses import dataclass, field
from functools import cached_property
from typing import Iterator, Mapping, Sequence

from simadvisor.engines.general_log import GENERAL
from simadvisor.engines.log import LogTable
from simadvisor.runtime.diagnose import dialects, lines
from simadvisor.runtime.diagnose.lines import Evidence
from simadvisor.support.units import KIB

BLOCK = 256 * KIB
_OVERLAP = 4 * KIB  # Longer than any message, however it is wrapped and prefixed.
_OPENING = 256 * KIB  # A log names its framework this early.
_MAX_KNOWN_LINES = 200_000
_EXCERPT = 300  # Characters of a line that are quoted.
_PADDING = b"!" * 64  # Follows the last block, so that a figure at the log's end is seen to be whole.
# Figures after one of these come from a simulation that has gone wrong, and say nothing of the scene.
_BREAKDOWNS = ("nan_blowup", "context_lost", "engine_failed", "engine_out_of_memory", "device_side_assert")

# A live writer waits for us. So searches may take this many CPU seconds, and this share of the time that has passed.
_ALLOWANCE = 1.0
_SHARE = 0.1
_PUT_OFF_KEPT = 4  # The last blocks that there was no time for are searched once there is.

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

_CLOSING_LINES = 3
# A metric can have such a name, but a number with a point follows it.
_ERROR = re.compile(
    rb"(?i)(?:error|exception|(?<![\w/-])(?:fatal|abort(?:ed|ing)?|killed|terminated|cancelled|panic(?:ked)?|failed"
    rb"|crashed|core dumped|illegal instruction))(?![\w/.-]\w|s|[\"':= ]{1,9}-?\d{1,20}\.\d)"
)


def _lowered(data: bytes) -> bytes:
    return lines.COLOUR.sub(b"", data).translate(_LOWER, _NOISE)


def _squeezed_lines(data: bytes) -> list[bytes]:
    """Returns each line in lower case, without colours, prefixes or white space. `~` marks a digit that starts one."""
    bare = _PREFIXES.sub(b"\n", b"\n" + _lowered(data))
    return _DIGIT_FIRST.sub(b"\n~", bare).translate(None, b" \t").split(b"\n")[1:]


@dataclass(frozen=True)
class Block:
    """A stretch of the log."""

    data: bytes
    first_line: int
    repeated: int  # This many of its first bytes were in the block before it too.
    index: int
    earlier_progress: lines.Progress | None  # The last in the blocks before it.
    is_last: bool

    @cached_property
    def text(self) -> bytes:
        """What the phrases are matched against."""
        return b"".join(_squeezed_lines(self.data))


@dataclass(frozen=True)
class Hit:
    """A match at `offset` in a block's text. Finding its line is left until that is needed."""

    kind: str
    block: Block
    offset: int
    table: LogTable = GENERAL  # The one that has its phrase.

    @property
    def position(self) -> tuple[int, int]:
        return self.block.index, self.offset

    @cached_property
    def evidence(self) -> Evidence:
        squeezed = _squeezed_lines(self.block.data)
        ends = list(itertools.accumulate(map(len, squeezed)))
        index = min(bisect.bisect_right(ends, self.offset), len(ends) - 1)
        *before, line = lines.COLOUR.sub(b"", self.block.data).split(b"\n")[: index + 1]
        text = lines.quotable(" ".join(line.replace(b"\0", b"").decode("utf-8", errors="replace").split()))
        if len(text) > _EXCERPT:
            # Squeezing shortens a line about evenly, so the match is about as far along the original.
            along = 1 - (ends[index] - self.offset) / max(len(squeezed[index]), 1)
            start = max(0, min(int(along * len(text)) - _EXCERPT * 2 // 3, len(text) - _EXCERPT))
            end = start + _EXCERPT
            text = ("..." if start else "") + text[start:end] + ("..." if end < len(text) else "")
        if b"%|" in line:  # A progress bar leaves its line open for the message.
            before.append(line)
        progress = lines.last_progress(b"\n".join(before)) or self.block.earlier_progress
        return lines.dated(self.block.first_line + index, line, text, progress)


@dataclass(frozen=True)
class Figure:
    """What one overflow message asks for."""

    value: int
    wrapped: bool  # It was printed as a negative number.
    hit: Hit
    held: bool  # The message gave the capacity, and `value` is one more.
    envs: float | None  # The env count, about, where the message also gave each env's share.


@dataclass
class Overflows:
    """One buffer's messages."""

    last: Hit
    count: int = 0
    largest: Figure | None = None
    trusted: Figure | None = None  # The largest from before any breakdown or implausible figure.


@dataclass
class Scan:
    """All that is kept of a log."""

    tables: Mapping[str, LogTable]  # By engine, each as `LogTable.among` makes it.
    dialect: dialects.Dialect
    expected: str | None  # The engine of the task that ran.
    hits: list[Hit] = field(default_factory=list)  # The first of each phrase, in the log's order.
    overflows: dict[str, Overflows] = field(default_factory=dict)
    progress: lines.Progress | None = None  # The last progress line so far.
    last_error: Evidence | None = None  # One of its last lines, if that reads like an error.
    blown_up: bool = False  # Some figure is implausible.

    @property
    def table(self) -> LogTable:
        """That of the engine which wrote the log. A log may name the first engine though another runs."""
        own = [hit for hit in self.hits if hit.table is not GENERAL]
        named = self.dialect.engines | {hit.table.engine for hit in own}
        engines = (
            *(hit.table.engine for hit in own if hit.kind in hit.table.buffers),
            *(hit.table.engine for hit in own if hit.kind not in hit.table.survivable),
            self.expected,
            *(engine for engine in reversed(list(self.tables)) if engine in named),
            *self.tables,
        )
        return self.tables[next(filter(None, engines))]

    @property
    def aborted(self) -> bool:
        return any(hit.kind == "aborted" for hit in self.hits)


def _from_pivot(phrase: str, pivots: Sequence[str]) -> tuple[str, str]:
    """Returns a phrase's first pivot, and a pattern that checks the whole phrase from just after that."""
    phrase = "".join(phrase.split())
    pivot = min((pivot for pivot in pivots if pivot in phrase), key=phrase.index)
    before, _, after = phrase.partition(pivot)
    return pivot, f"(?<={before}{pivot}){after}" if before else after


def _figure(match: re.Match[bytes], hit: Hit) -> Figure:
    """A negative number is an unsigned 32-bit count that was printed as a signed one."""
    parts = match.groupdict()
    number, each = int(parts["figure"].translate(None, b"~,")), int(parts.get("each") or 0)
    held = bool(parts.get("held"))
    value = number % 2**32 if number < 0 else number + held
    return Figure(value, number < 0, hit, held, number / each if each else None)


def _messages(table: LogTable, kind: str, text: bytes) -> tuple[list[re.Match[bytes]], int]:
    """Returns a buffer's messages in squeezed text, and how many overflows they stand for."""
    phrases = [_from_pivot(phrase, table.overflow_pivots) for phrase in table.overflows[kind]]
    matches: list[re.Match[bytes]] = []
    for pivot in dict(phrases):
        rests = "|".join(rest for start, rest in phrases if start == pivot)
        matches += re.finditer(f"{pivot}(?:{rests})(?:{''.join(table.figure.split())})?".encode(), text)
    echoes = text.count(table.echoes[kind]) if matches and kind in table.echoes else 0
    return sorted(matches, key=re.Match.start), max(len(matches) - echoes, echoes)


def _last_error(block: Block) -> Evidence | None:
    """Returns the last of a log's closing lines that reads like an error, whatever program printed it."""
    rows = lines.COLOUR.sub(b"", block.data).rstrip().split(b"\n")
    closing = range(len(rows) - 1, max(len(rows) - 1 - _CLOSING_LINES, -1), -1)
    index = next((index for index in closing if _ERROR.search(rows[index][:_OVERLAP])), None)
    return None if index is None else Hit("", block, sum(map(len, _squeezed_lines(block.data)[:index]))).evidence


class _Unseen:
    """The phrases that a log has not shown yet."""

    def __init__(self, tables: Sequence[LogTable], overflows: bool) -> None:
        self._by_pivot: dict[str, list[tuple[LogTable, str, str]]] = {}
        for table in tables:
            for kind, wordings in (table.overflows if overflows else table.others).items():
                for wording in wordings:
                    pivot, rest = _from_pivot(wording, table.overflow_pivots if overflows else table.other_pivots)
                    self._by_pivot.setdefault(pivot, []).append((table, kind, rest))

    def take(self, block: Block) -> Iterator[Hit]:
        """Yields each phrase's first match, and takes the phrase off the list."""
        for pivot, phrases in self._by_pivot.items():
            start = 0
            while phrases:
                rests = "|".join(f"{rest}()" for *_, rest in phrases)  # The empty group shows which one matched.
                match = re.compile(f"{pivot}(?:{rests})".encode()).search(block.text, start)
                if match is None:
                    break
                table, kind, _ = phrases.pop((match.lastindex or 1) - 1)
                start = match.start()
                yield Hit(kind, block, start, table)


class Scanner:
    """Takes a log as UTF-8, in pieces of any size, and keeps what it shows in `found`."""

    def __init__(self, command: str = "", expected: str | None = None) -> None:
        """`command` writes the log, and may name the framework. `expected` is the engine that it should run on."""
        tables = dialects.tables()
        self.found = Scan(
            {one.engine: one.among(tables, GENERAL) for one in tables}, dialects.Dialect(tables), expected
        )
        self.found.dialect.read(_lowered(command.encode(errors="replace")), closely=True)
        self._unseen_overflows = _Unseen(tables, overflows=True)
        self._unseen_others = _Unseen((*tables, GENERAL), overflows=False)
        self._overflow_words = {word for table in tables for word in table.overflow_words}
        self._known_lines: set[int] = set()
        self._searched = 0  # Bytes.
        # The next block: its bytes so far, and its other fields.
        self._pending = bytearray()
        self._first_line, self._repeated, self._index = 1, 0, 0

    def add(self, data: bytes) -> None:
        """Takes more of the log. Less than a block is kept for later."""
        self._pending += data
        if len(self._pending) >= BLOCK:
            line_end = self._pending.rfind(b"\n", -_OVERLAP) + 1
            self._read(self._cut(line_end or len(self._pending)))

    def finish(self, crash: str | None = None) -> None:
        """Reads the log's end. `crash` says how its writer died, as a shell would have in a last line."""
        if crash:
            self._pending += f"{crash}\n".encode()
        block = self._cut(len(self._pending), is_last=True)
        self._read(block)
        self.found.last_error = _last_error(block)
        if crash:
            self.found.hits.append(Hit("segfault", block, len(block.text) - 1))

    def _cut(self, end: int, is_last: bool = False) -> Block:
        """Returns the pending bytes up to `end`. The last of them stay, from a line's start if there is one near."""
        pending, progress = self._pending, self.found.progress
        block = Block(bytes(pending[:end]), self._first_line, self._repeated, self._index, progress, is_last)
        self.found.progress = lines.last_progress(block.data) or progress
        latest = max(end - _OVERLAP, 0)
        line_start = pending.rfind(b"\n", max(latest - _OVERLAP, 0), latest) + 1
        start = line_start or (latest if latest > _OVERLAP else 0)
        self._first_line += pending.count(b"\n", 0, start)
        self._repeated, self._index = end - start, self._index + 1
        del pending[:start]
        return block

    def _read(self, block: Block, search: bool = True) -> None:
        # The lines without digits or spaces are quick to get, and show what need not be searched.
        wording = block.data.translate(_LOWER, _NOISE + b"0123456789 \t")
        may_overflow = block.is_last or any(word in wording for word in self._overflow_words)
        if may_overflow:
            self._keep(self._unseen_overflows.take(block))
        if search and self._has_new_lines(wording):
            self._search(block)
        if may_overflow:
            self._read_overflows(block)

    def _has_new_lines(self, wording: bytes) -> bool:
        """Most blocks differ from earlier ones only in their numbers, so they can hold no new phrase."""
        hashes = set(map(hash, wording.split(b"\n")))
        if hashes <= self._known_lines:
            return False
        if len(self._known_lines) > _MAX_KNOWN_LINES:
            self._known_lines.clear()
        self._known_lines |= hashes
        return True

    def _search(self, block: Block) -> None:
        self._keep(self._unseen_others.take(block))
        has_hits = any(hit.block is block for hit in self.found.hits)
        self.found.dialect.read(_lowered(block.data), closely=has_hits or self._searched < _OPENING)
        self._searched += len(block.data)

    def _keep(self, hits: Iterator[Hit]) -> None:
        self.found.hits = sorted([*self.found.hits, *hits], key=lambda hit: hit.position)

    def _read_overflows(self, block: Block) -> None:
        """Counts each buffer's messages and keeps its largest figures. It does not rely on `_search`."""
        for hit in self.found.hits:
            if hit.kind in hit.table.buffers:
                self.found.overflows.setdefault(hit.kind, Overflows(last=hit))
        figures = []
        overlap = b"".join(_squeezed_lines(block.data[: block.repeated]))
        for kind, seen in self.found.overflows.items():
            table = seen.last.table
            matches, count = _messages(table, kind, block.text + (_PADDING if block.is_last else b""))
            counted_before = _messages(table, kind, overlap)[1] if seen.count else 0
            if count > counted_before:
                seen.count += count - counted_before
                seen.last = Hit(kind, block, matches[-1].start(), table)
            distinct = {match[0]: match for match in reversed(matches) if match["figure"]}  # The first of each.
            figures += [_figure(match, Hit(kind, block, match.start(), table)) for match in distinct.values()]
        self._keep_figures(sorted(figures, key=lambda figure: figure.hit.offset))

    def _keep_figures(self, figures: list[Figure]) -> None:
        found = self.found
        breakdown = next((hit for hit in found.hits if hit.kind in _BREAKDOWNS), None)
        for figure in figures:
            seen = found.overflows[figure.hit.kind]
            if seen.largest is None or figure.value > seen.largest.value:
                seen.largest = figure
            found.blown_up |= figure.value >= figure.hit.table.buffers[figure.hit.kind].implausible
            is_sound = not found.blown_up and (breakdown is None or figure.hit.position < breakdown.position)
            if is_sound and (seen.trusted is None or figure.value > seen.trusted.value):
                seen.trusted = figure


class LiveScanner(Scanner):
    """Keeps pace with a command. Once its time is used up, it looks only for overflows, which is much quicker."""

    def __init__(self, command: str) -> None:
        super().__init__(command)
        self._put_off: collections.deque[Block] = collections.deque(maxlen=_PUT_OFF_KEPT)
        self._start, self._spent = time.monotonic(), 0.0

    def catch_up(self) -> None:
        """Reads all that was added, which should end with a line. If nothing was, it searches a block put off."""
        if len(self._pending) > self._repeated:
            self._read(self._cut(len(self._pending)))
        elif self._put_off:
            self._search(self._put_off.popleft())

    def finish(self, crash: str | None = None) -> None:
        while self._put_off:
            self._search(self._put_off.popleft())
        super().finish(crash)

    def _read(self, block: Block, search: bool = True) -> None:
        if self._spent > _ALLOWANCE + _SHARE * (time.monotonic() - self._start) and not block.is_last:
            super()._read(block, search=False)
            self._put_off.append(block)
            return
        before = time.thread_time()
        super()._read(block, search)
        self._spent += time.thread_time() - before
