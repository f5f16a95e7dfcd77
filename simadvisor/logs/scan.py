"""One pass over a log, which keeps the first line of each phrase and the largest figure for each buffer."""

from __future__ import annotations

import functools
import re
from dataclasses import dataclass, field
from typing import Iterable, Iterator, Pattern

from simadvisor.logs.block import Block
from simadvisor.logs.dialect import Dialect
from simadvisor.logs.model import Evidence, implausible
from simadvisor.logs.phrases import FIGURE, OVERFLOWS, PHRASES, PIVOTS

_MAX_SHAPES = 200_000
_PADDING = b"!" * 64  # Ends the last block, so that a figure there is seen to be whole.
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


@dataclass
class Request:
    """What a log asks for one buffer."""

    largest: int
    hit: Hit
    wrapped: bool  # The largest was printed as a negative number.
    before_upset: int | None = None


@dataclass
class Scan:
    """All that is kept of a log."""

    hits: list[Hit] = field(default_factory=list)  # In the log's order.
    requests: dict[str, Request] = field(default_factory=dict)
    dialect: Dialect = field(default_factory=Dialect)
    upset: tuple[int, int] | None = None  # The position of the first NaN, crash or implausible figure.


def scan(blocks: Iterable[tuple[bytes, int, bool]]) -> Scan:
    """Reads the blocks of `stream.Reader`."""
    found = Scan()
    waiting = _phrases_by_pivot()
    seen: set[int] = set()
    for index, (data, first_line, last) in enumerate(blocks):
        block = Block(data, first_line)
        shapes = block.shapes()
        words = b"\n".join(shapes)
        hashes = set(map(hash, shapes))
        # Most blocks differ from earlier ones only in their numbers, so they can hold no new phrase.
        if not hashes <= seen:
            if len(seen) > _MAX_SHAPES:
                seen.clear()
            seen |= hashes
            hits = sorted(_first_hits(block, index, waiting), key=lambda hit: hit.position)
            found.hits += hits
            found.dialect.read(block, words, closely=bool(hits) or index == 0)
        if last or any(word in words for word in (b"overflow", b"increase", b"capacity")):
            _read_figures(found, block, index, block.text + _PADDING if last else block.text)
    return found


def _split(phrase: str) -> tuple[str, str]:
    """Returns a phrase's first pivot, and a pattern that checks the phrase from just after that word."""
    phrase = "".join(phrase.split())
    pivots = [pivot.replace(" ", "") for pivot in PIVOTS]
    pivot = min((pivot for pivot in pivots if pivot in phrase), key=phrase.index)
    before, _, after = phrase.partition(pivot)
    return pivot, f"(?<={before}{pivot}){after}" if before else after


def _phrases_by_pivot() -> dict[str, list[tuple[str, str]]]:
    groups: dict[str, list[tuple[str, str]]] = {}
    for kind, phrases in PHRASES.items():
        for pivot, rest in map(_split, phrases):
            groups.setdefault(pivot, []).append((kind, rest))
    return groups


def _first_hits(block: Block, index: int, waiting: dict[str, list[tuple[str, str]]]) -> Iterator[Hit]:
    """Yields the first match of each phrase that is still waiting, and takes the phrase off the list."""
    for pivot, phrases in waiting.items():
        start = 0
        while phrases:
            pattern = pivot + "(?:" + "|".join(f"{rest}()" for _, rest in phrases) + ")"
            match = re.compile(pattern.encode()).search(block.text, start)
            if not match:
                break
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


def _read_figures(found: Scan, block: Block, index: int, text: bytes) -> None:
    kinds = {hit.kind for hit in found.hits}
    figures = {
        kind: [(match.start(), _number(match[1]), match[1]) for match in _figure_pattern(kind).finditer(text)]
        for kind in OVERFLOWS
        if kind in kinds
    }
    if found.upset is None:
        upsets = [hit.position for hit in found.hits if hit.kind in _UPSETS]
        upsets += [(index, at) for kind, rows in figures.items() for at, number, _ in rows if implausible(kind, number)]
        found.upset = min(upsets, default=None)
    for kind, rows in figures.items():
        if not rows:
            continue
        at, number, printed = max(rows, key=lambda row: row[1])
        request = found.requests.get(kind)
        if request is None or number > request.largest:
            earlier = request.before_upset if request else None
            request = Request(number, Hit(kind, (index, at), block), printed.startswith(b"-"), earlier)
            found.requests[kind] = request
        sound = [row[1] for row in rows if (index, row[0]) < found.upset] if found.upset else [number]
        if sound:
            request.before_upset = max(*sound, request.before_upset or 0)
