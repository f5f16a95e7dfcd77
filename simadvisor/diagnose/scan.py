"""One pass over a log, which keeps the first line of each phrase and the largest figure for each buffer."""

from __future__ import annotations

import functools
import re
from dataclasses import dataclass, field
from typing import Iterable, Iterator, Match, Pattern

from simadvisor.diagnose.block import Block
from simadvisor.diagnose.dialect import Dialect
from simadvisor.diagnose.model import Evidence, implausible
from simadvisor.diagnose.phrases import FIGURE, OVERFLOWS, PHRASES, PIVOTS

_MAX_SHAPES = 200_000
# Stripping prefixes doubles the cost of a search. After this many, a block is first searched with them left in.
_THOROUGH_BLOCKS = 256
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
    """A place in the log. `position` orders places; finding the line is left until it is needed."""

    kind: str
    position: tuple[int, int]  # The block's index, and the offset in its squeezed text.
    block: Block

    @functools.cached_property
    def evidence(self) -> Evidence:
        return self.block.evidence(self.position[1])


@dataclass(frozen=True)
class LargestFigure:
    """The largest figure that a log asks for one buffer, and the block that holds it."""

    kind: str
    largest: int
    index: int
    block: Block
    padding: bytes

    def locate(self) -> tuple[Evidence, bool]:
        """Returns the figure's line, and whether it was printed there as a negative number."""
        rows = _figures(self.kind, self.block.text + self.padding)
        at, _, wrapped = max(rows, key=lambda row: row[1], default=(0, 0, False))
        return self.block.evidence(at), wrapped


@dataclass
class Scan:
    """All that is kept of a log."""

    hits: list[Hit] = field(default_factory=list)  # In the log's order.
    requests: dict[str, LargestFigure] = field(default_factory=dict)
    dialect: Dialect = field(default_factory=Dialect)
    upset: tuple[int, int] | None = None  # The position of the first NaN, crash or implausible figure.
    before_upset: dict[str, int] = field(default_factory=dict)  # The largest figures up to there.


def scan(blocks: Iterable[tuple[bytes, int, bool]]) -> Scan:
    """Reads the blocks of `stream.Reader`."""
    found = Scan()
    waiting = _phrases_by_pivot()
    seen: set[int] = set()
    searched = 0
    for index, (data, first_line, last) in enumerate(blocks):
        block = Block(data, first_line)
        shapes = block.shapes()
        words = b"\n".join(shapes)
        may_overflow = last or any(word in words for word in _OVERFLOW_WORDS)
        hashes = set(map(hash, shapes))
        # Most blocks differ from earlier ones only in their numbers, so they can hold no new phrase.
        if not hashes <= seen:
            if len(seen) > _MAX_SHAPES:
                seen.clear()
            seen |= hashes
            searched += 1
            hits = []
            if may_overflow or searched <= _THOROUGH_BLOCKS or _holds_any(block.rough_text(), waiting):
                hits = sorted(_first_hits(block, index, waiting), key=lambda hit: hit.position)
            found.hits += hits
            found.dialect.read(block, words, closely=bool(hits) or index == 0)
        if may_overflow:
            _read_figures(found, block, index, last, unwrapped=data.endswith(b"\n") and _unwrapped(shapes))
    return found


def _split(phrase: str) -> tuple[str, str]:
    """Returns a phrase's first pivot, and a pattern that checks the phrase from just after that word."""
    phrase = "".join(phrase.split())
    pivots = [pivot.replace(" ", "") for pivot in PIVOTS]
    pivot = min((pivot for pivot in pivots if pivot in phrase), key=phrase.index)
    before, _, after = phrase.partition(pivot)
    # Looking back is slow, so the plain letters that follow the pivot are checked first.
    letters = "".join(re.findall(r"^[a-z]*(?![?{])", after))
    after = after[len(letters) :]
    return pivot, f"{letters}(?<={before}{pivot}{letters}){after}" if before else letters + after


def _phrases_by_pivot() -> dict[str, list[tuple[str, str]]]:
    groups: dict[str, list[tuple[str, str]]] = {}
    for kind, phrases in PHRASES.items():
        for pivot, rest in map(_split, phrases):
            groups.setdefault(pivot, []).append((kind, rest))
    return groups


def _search(pivot: str, phrases: list[tuple[str, str]], text: bytes, start: int = 0) -> Match[bytes] | None:
    """Finds the first of the phrases that share a pivot. The match's `lastindex` says which, from 1."""
    pattern = pivot + "(?:" + "|".join(f"{rest}()" for _, rest in phrases) + ")"
    return re.compile(pattern.encode()).search(text, start) if phrases else None


def _holds_any(text: bytes, waiting: dict[str, list[tuple[str, str]]]) -> bool:
    return any(_search(pivot, phrases, text) for pivot, phrases in waiting.items())


def _first_hits(block: Block, index: int, waiting: dict[str, list[tuple[str, str]]]) -> Iterator[Hit]:
    """Yields the first match of each phrase that is still waiting, and takes the phrase off the list."""
    for pivot, phrases in waiting.items():
        start = 0
        while match := _search(pivot, phrases, block.text, start):
            start = match.start()
            kind, _ = phrases.pop((match.lastindex or 1) - 1)
            yield Hit(kind, (index, start), block)


@functools.lru_cache(maxsize=None)
def _figure_pattern(kind: str) -> Pattern[bytes]:
    pivots, rests = zip(*map(_split, OVERFLOWS[kind]))
    return re.compile(f"{pivots[0]}(?:{'|'.join(rests)}){''.join(FIGURE.split())}".encode())


def _number(printed: bytes) -> int:
    """The engine prints unsigned 32-bit counts as signed ones."""
    number = int(printed.translate(None, b"~,"))
    return number % 2**32 if number < 0 else number


def _figures(kind: str, text: bytes) -> Iterator[tuple[int, int, bool]]:
    """Yields the offset and value of each figure, and whether it had wrapped."""
    for match in _figure_pattern(kind).finditer(text):
        yield match.start(), _number(match[1]), match[1].startswith(b"-")


def _largest(kind: str, text: bytes) -> int:
    """Returns the largest figure, or -1. In a flood of them this is several times quicker than `_figures`."""
    printed = _figure_pattern(kind).findall(text)
    return max(map(int if b"".join(printed).isdigit() else _number, printed), default=-1)


def _unwrapped(shapes: set[bytes]) -> bool:
    """Whether each overflow has its figure on its own line, so that prefixes need not be stripped to read it."""
    lines = [shape for word in _OVERFLOW_WORDS for shape in shapes if word in shape]
    return bool(lines) and all(map(_WHOLE_OVERFLOW.search, lines))


def _read_figures(found: Scan, block: Block, index: int, last: bool, unwrapped: bool) -> None:
    padding = _PADDING if last or unwrapped else b""
    text = (block.rough_text() if unwrapped else block.text) + padding
    largest = {kind: _largest(kind, text) for kind in OVERFLOWS.keys() & {hit.kind for hit in found.hits}}

    def located(kind: str) -> Iterator[tuple[int, int, bool]]:
        return _figures(kind, block.text + padding)

    if found.upset is None:
        upsets = [hit.position for hit in found.hits if hit.kind in _UPSETS]
        for kind in largest:
            if implausible(kind, largest[kind]):
                upsets += [(index, at) for at, figure, _ in located(kind) if implausible(kind, figure)]
        found.upset = min(upsets, default=None)
    for kind, figure in largest.items():
        if figure > (found.requests[kind].largest if kind in found.requests else -1):
            found.requests[kind] = LargestFigure(kind, figure, index, block, padding)
        if found.upset is not None and found.upset[0] == index:
            figure = max((number for at, number, _ in located(kind) if at < found.upset[1]), default=-1)
        if figure > found.before_upset.get(kind, -1) and (found.upset is None or found.upset[0] == index):
            found.before_upset[kind] = figure
