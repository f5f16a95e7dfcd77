"""One pass over a log, which keeps the first line of each phrase, and each buffer's largest figure and last line."""

from __future__ import annotations

import functools
import re
from dataclasses import dataclass, field
from typing import Iterator

from simadvisor.engines.physx.log import OTHERS, OVERFLOW_PIVOTS, OVERFLOWS, PIVOTS
from simadvisor.runtime.diagnose import search
from simadvisor.runtime.diagnose.block import Block
from simadvisor.runtime.diagnose.dialect import Dialect
from simadvisor.runtime.diagnose.model import Evidence, implausible
from simadvisor.runtime.diagnose.places import Place, Progress

_MAX_SHAPES = 200_000
# Stripping prefixes doubles the cost of a search. After this many bytes, a block is first searched with them left in.
_THOROUGH_BYTES = 64 * 2**20
_OPENING_BYTES = 2**18  # A log names its framework this early.
# Each overflow message has three or more of these, so that line breaks leave one whole.
_OVERFLOW_WORDS = (b"overflow", b"increase", b"capacity", b"atleast", b"memoryconfig", b"scenedesc", b",otherwise")
_WHOLE_OVERFLOW = re.compile(
    rb"(?:patch|contact|collisionstacksize)bufferoverflow.{0,60}inthescene|increase.{0,90},otherwise"
)
_PADDING = b"!" * 64  # Follows a block that cuts no message short, so that a figure at its end is seen to be whole.
# Figures after one of these describe the wreck and not the scene.
_UPSETS = ("nan_blowup", "context_lost", "physx_failed", "physx_out_of_memory", "device_side_assert")


@dataclass(frozen=True)
class Hit:
    """A match in the log. `position` orders matches; finding the line is left until it is needed."""

    kind: str
    position: tuple[int, int]  # The block's index, and the offset in its squeezed text.
    block: Block

    @functools.cached_property
    def evidence(self) -> Evidence:
        return self.block.evidence(self.position[1])

    @functools.cached_property
    def place(self) -> Place:
        return self.block.place(self.evidence.line)


@dataclass(frozen=True)
class LargestFigure:
    """The largest figure that a log asks for one buffer, and the block that holds it."""

    kind: str
    largest: int
    block: Block
    padding: bytes

    def locate(self) -> tuple[Evidence, bool]:
        """Returns the figure's line, and whether it was printed there as a negative number."""
        rows = search.figures(self.kind, self.block.text + self.padding)
        at, _, wrapped = max(rows, key=lambda row: row[1], default=(0, 0, False))
        return self.block.evidence(at), wrapped


@dataclass(frozen=True)
class Repeats:
    """How often one buffer's message came, and the block that holds the last."""

    kind: str
    count: int
    block: Block

    @functools.cached_property
    def last(self) -> Hit:
        return Hit(
            self.kind, (self.block.index, max(search.offsets(self.kind, self.block.text), default=0)), self.block
        )


@dataclass
class Scan:
    """All that is kept of a log."""

    hits: list[Hit] = field(default_factory=list)  # In the log's order.
    requests: dict[str, LargestFigure] = field(default_factory=dict)
    repeats: dict[str, Repeats] = field(default_factory=dict)
    dialect: Dialect = field(default_factory=Dialect)
    progress: Progress | None = None  # The last progress line so far.
    upset: tuple[int, int] | None = None  # The position of the first NaN, crash or implausible figure.
    before_upset: dict[str, int] = field(default_factory=dict)  # The largest figures up to there.

    @property
    def aborted(self) -> bool:
        return any(hit.kind == "aborted" for hit in self.hits)


class Scanner:
    """Reads a log's blocks in order, into `found`."""

    def __init__(self) -> None:
        self.found = Scan()
        self._overflows, self._others = search.Unseen(OVERFLOWS, OVERFLOW_PIVOTS), search.Unseen(OTHERS, PIVOTS)
        self._shapes: set[int] = set()
        self._searched = 0

    def read(self, block: Block) -> None:
        block.earlier_progress = self.found.progress
        may_overflow = block.last or any(word in block.words for word in _OVERFLOW_WORDS)
        if self._has_new_lines(block):
            self._search(block, may_overflow)
        if may_overflow:
            self._read_overflows(block)
        self.found.progress = block.last_progress(block.words) or self.found.progress

    def skim(self, block: Block) -> None:
        """Reads only a block's overflows, which is several times quicker. `search` can make up for it later."""
        block.earlier_progress = self.found.progress
        if b"overflow" in block.rough_text or b"increase" in block.rough_text:
            if self._overflows.any_in(block.rough_text):
                self._keep(self._overflows.take(block.text), block)
            if any(hit.kind in OVERFLOWS for hit in self.found.hits):
                self._read_overflows(block)
        self.found.progress = block.last_progress(b"") or self.found.progress

    def search(self, block: Block) -> None:
        """Looks for the other messages in a block that was skimmed."""
        self._search(block, may_overflow=False)

    def _has_new_lines(self, block: Block) -> bool:
        """Most blocks differ from earlier ones only in their numbers, so they can hold no new phrase."""
        hashes = set(map(hash, block.shapes))
        if hashes <= self._shapes:
            return False
        if len(self._shapes) > _MAX_SHAPES:
            self._shapes.clear()
        self._shapes |= hashes
        return True

    def _search(self, block: Block, may_overflow: bool) -> None:
        known, searched = len(self.found.hits), self._searched
        self._searched += block.size
        if may_overflow:
            self._keep(self._overflows.take(block.text), block)
        if may_overflow or searched < _THOROUGH_BYTES or self._others.any_in(block.rough_text):
            self._keep(self._others.take(block.text), block)
        self.found.dialect.read(block, closely=len(self.found.hits) > known or searched < _OPENING_BYTES)

    def _keep(self, matches: Iterator[tuple[str, int]], block: Block) -> None:
        self.found.hits += [Hit(kind, (block.index, offset), block) for kind, offset in matches]
        self.found.hits.sort(key=lambda hit: hit.position)

    def _read_overflows(self, block: Block) -> None:
        unwrapped = block.ends_a_line and _unwrapped(block.shapes)
        padding = _PADDING if block.last or unwrapped else b""
        text, repeated = (one.rough_text if unwrapped else one.text for one in (block, block.overlap()))
        text, largest = text + padding, {}
        for kind in OVERFLOWS.keys() & {hit.kind for hit in self.found.hits}:
            count, largest[kind] = search.tally(kind, text)
            count -= search.tally(kind, repeated)[0]
            if count > 0:
                earlier = self.found.repeats[kind].count if kind in self.found.repeats else 0
                self.found.repeats[kind] = Repeats(kind, earlier + count, block)
        _keep_figures(self.found, largest, block, padding)


def _unwrapped(shapes: set[bytes]) -> bool:
    """Whether each overflow has its figure on its own line, so that prefixes need not be stripped to read it."""
    lines = [shape for word in _OVERFLOW_WORDS for shape in shapes if word in shape]
    return bool(lines) and all(map(_WHOLE_OVERFLOW.search, lines))


def _keep_figures(found: Scan, largest: dict[str, int], block: Block, padding: bytes) -> None:
    def located(kind: str) -> Iterator[tuple[int, int, bool]]:
        return search.figures(kind, block.text + padding)

    if found.upset is None:
        upsets = [hit.position for hit in found.hits if hit.kind in _UPSETS]
        for kind in largest:
            if implausible(kind, largest[kind]):
                upsets += [(block.index, at) for at, figure, _ in located(kind) if implausible(kind, figure)]
        found.upset = min(upsets, default=None)
    for kind, figure in largest.items():
        if figure > (found.requests[kind].largest if kind in found.requests else -1):
            found.requests[kind] = LargestFigure(kind, figure, block, padding)
        if found.upset is not None and found.upset[0] == block.index:
            figure = max((number for at, number, _ in located(kind) if at < found.upset[1]), default=-1)
        if figure > found.before_upset.get(kind, -1) and (found.upset is None or found.upset[0] == block.index):
            found.before_upset[kind] = figure
