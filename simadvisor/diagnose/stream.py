"""Reads a log of any size as overlapping blocks of UTF-8."""

from __future__ import annotations

import codecs
import gzip
import itertools
import zlib
from typing import IO, Any, Iterator, Tuple

from simadvisor.support.files import encoding_of
from simadvisor.support.units import KIB

BLOCK = 256 * KIB
OVERLAP = 4 * KIB  # Longer than any message, however it is wrapped and prefixed.

_GZIP_MAGIC = b"\x1f\x8b"
_CONTROL = bytes([*range(1, 7), *range(14, 27), *range(28, 32)])

Block = Tuple[bytes, int, bool]
"""The text, the number of its first line, and whether it is the last block."""


class Reader:
    """Iterates over the blocks of a plain or gzipped stream. The flags are complete once it is exhausted."""

    def __init__(self, stream: IO[Any]) -> None:
        self._stream = stream
        self._head = b""
        self.empty = True
        self.binary = False
        self.damaged = False  # The compressed data ends early or is corrupt.

    def __iter__(self) -> Iterator[Block]:
        pending, line = b"", 1
        for chunk in self._text():
            pending += chunk
            if len(pending) < BLOCK:
                continue
            # Cut at line ends where there are any near.
            end = pending.rfind(b"\n", -OVERLAP) + 1 or len(pending)
            start = pending.rfind(b"\n", end - 2 * OVERLAP, end - OVERLAP) + 1 or end - OVERLAP
            yield pending[:end], line, False
            line += pending.count(b"\n", 0, start)
            pending = pending[start:]
        yield pending, line, True

    def read(self, size: int = BLOCK) -> bytes:
        """Returns the stream's next bytes, starting with those that were read to tell its format."""
        if self._head:
            data, self._head = self._head[:size], self._head[size:]
            return data
        return self._read(size)

    def _read(self, size: int) -> bytes:
        data = self._stream.read(size)
        return data.encode("utf-8", errors="replace") if isinstance(data, str) else data

    def _bytes(self) -> Iterator[bytes]:
        while len(self._head) < len(_GZIP_MAGIC) and (more := self._read(BLOCK)):
            self._head += more
        if not self._head.startswith(_GZIP_MAGIC):
            yield from iter(self.read, b"")
            return
        try:
            with gzip.GzipFile(fileobj=self, mode="rb") as unzipped:  # type: ignore[call-overload]
                yield from iter(lambda: unzipped.read1(BLOCK), b"")
        except (EOFError, zlib.error, gzip.BadGzipFile):  # A job that is killed leaves its archive open.
            self.damaged = True

    def _text(self) -> Iterator[bytes]:
        chunks, head = self._bytes(), b""
        while len(head) < BLOCK and (more := next(chunks, b"")):
            head += more
        encoding = encoding_of(head)
        chunks = itertools.chain([head], chunks)
        if encoding != "utf-8":
            decode = codecs.getincrementaldecoder(encoding)(errors="replace").decode
            chunks = (decode(chunk).encode("utf-8") for chunk in chunks)
        head = next(chunks)
        self.binary = len(head.translate(None, _CONTROL)) < 0.97 * len(head)
        returns_end_lines = b"\n" not in head  # Otherwise a lone return redraws a progress bar.
        for chunk in itertools.chain([head], chunks):
            self.empty = self.empty and not chunk.strip()
            returns_end_lines = returns_end_lines and b"\n" not in chunk
            yield chunk.replace(b"\r", b"\n") if returns_end_lines else chunk
