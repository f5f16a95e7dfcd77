"""Finds phrases and figures in a block's squeezed text."""

from __future__ import annotations

import functools
import itertools
import os
import re
from typing import Iterator, Mapping, Pattern, Sequence

from simadvisor.engines.physx.log import FIGURE, KIT_ADVICE, OVERFLOW_PIVOTS, OVERFLOWS


def _plain_start(pattern: str) -> str:
    """Returns the letters and signs with which every match of `pattern` starts."""
    return "".join(re.findall(r"^[a-z_:,!-]*(?![?{])", pattern))


def _any_of(patterns: Sequence[str]) -> str:
    """Joins sorted patterns so that the letters that several start with are checked once."""
    branches = []
    for letter, same in itertools.groupby(patterns, key=lambda pattern: _plain_start(pattern)[:1]):
        group = list(same)
        if letter and len(group) > 1:
            start = os.path.commonprefix([_plain_start(pattern) for pattern in group])  # noqa: RUF071 (These are no paths.)
            group = [start + _any_of([pattern[len(start) :] for pattern in group])]
        branches += group
    return f"(?:{'|'.join(branches)})"


def _split(phrase: str, pivots: Sequence[str]) -> tuple[str, str]:
    """Returns a phrase's pivot, and a pattern that checks the phrase from just after that word."""
    phrase = "".join(phrase.split())
    pivot = min((pivot for pivot in pivots if pivot in phrase), key=phrase.index)
    before, _, after = phrase.partition(pivot)
    # Looking back is slow, so the plain letters that follow the pivot are checked first.
    letters = _plain_start(after)
    after = after[len(letters) :]
    return pivot, f"{letters}(?<={before}{pivot}{letters}){after}" if before else letters + after


class Unseen:
    """The phrases that a log has not shown yet."""

    def __init__(self, phrases: Mapping[str, Sequence[str]], pivots: Sequence[str]) -> None:
        self._groups: dict[str, list[tuple[str, str]]] = {}
        for kind, wordings in phrases.items():
            for wording in wordings:
                pivot, rest = _split(wording, pivots)
                self._groups.setdefault(pivot, []).append((kind, rest))
        self._patterns: dict[str, Pattern[bytes]] = {}

    def any_in(self, text: bytes) -> bool:
        return any(self._pattern(pivot).search(text) for pivot, group in self._groups.items() if group)

    def take(self, text: bytes) -> Iterator[tuple[str, int]]:
        """Yields the kind and offset of each phrase's first match, and takes the phrase off the list."""
        for pivot, group in self._groups.items():
            start = 0
            while group and (match := self._pattern(pivot).search(text, start)):
                start = match.start()
                del self._patterns[pivot]
                yield group.pop((match.lastindex or 1) - 1)[0], start

    def _pattern(self, pivot: str) -> Pattern[bytes]:
        """Matches the phrases that share a pivot. A match's `lastindex` says which, from 1."""
        if pivot not in self._patterns:
            self._groups[pivot].sort(key=lambda phrase: phrase[1])
            rests = _any_of([f"{rest}()" for _, rest in self._groups[pivot]])
            self._patterns[pivot] = re.compile((pivot + rests).encode())
        return self._patterns[pivot]


@functools.lru_cache(maxsize=None)
def _overflow_pattern(kind: str) -> Pattern[bytes]:
    pivots, rests = zip(*(_split(phrase, OVERFLOW_PIVOTS) for phrase in OVERFLOWS[kind]))
    return re.compile(f"{pivots[0]}(?:{'|'.join(rests)})(?:{''.join(FIGURE.split())}|)".encode())


def _number(printed: bytes) -> int:
    """The engine prints unsigned 32-bit counts as signed ones."""
    number = int(printed.translate(None, b"~,"))
    return number % 2**32 if number < 0 else number


def offsets(kind: str, text: bytes) -> list[int]:
    """Returns where each of a buffer's overflow messages is."""
    return [match.start() for match in _overflow_pattern(kind).finditer(text)]


def figures(kind: str, text: bytes) -> Iterator[tuple[int, int, bool]]:
    """Yields the offset and value of each figure, and whether it had wrapped."""
    for match in _overflow_pattern(kind).finditer(text):
        if match[1]:
            yield match.start(), _number(match[1]), match[1].startswith(b"-")


def tally(kind: str, text: bytes) -> tuple[int, int]:
    """Returns the number of a buffer's messages and their largest figure, or -1. It is quicker than `figures`."""
    printed = _overflow_pattern(kind).findall(text)
    largest = max(map(int if b"".join(printed).isdigit() else _number, filter(None, printed)), default=-1)
    echoes = text.count(KIT_ADVICE[kind]) if printed and kind in KIT_ADVICE else 0
    return max(len(printed) - echoes, echoes), largest
