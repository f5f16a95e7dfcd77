"""Reads a log of any size as overlapping blocks of UTF-8."""

from __future__ import annotations

import codecs
import gzip
import itertools
import zlib
from typing import IO, Any, Iterator

from simadvisor.runtime.diagnose.block import Block
from simadvisor.support.files import encoding_of
from simadvisor.support.units import KIB

BLOCK = 256 * KIB
OVERLAP = 4 * KIB  # Longer than any message, however it is wrapped and prefixed.

_GZIP_MAGIC = b"\x1f\x8b"
_CONTROL = bytes([*range(1, 7), *range(14, 27), *range(28, 32)])


class Cutter:
    """Cuts text into blocks, each of which starts with the end of the one before."""

    def __init__(self) -> None:
        self._pending = bytearray()
        self._previous, self._repeated = Block(b"", index=-1), 0

    @property
    def size(self) -> int:
        return len(self._pending)

    @property
    def has_new(self) -> bool:
        return self.size > self._repeated

    def add(self, data: bytes) -> None:
        self._pending += data

    def cut(self, whole: bool = False, last: bool = False) -> Block:
        """Returns the next block, cut at line ends where there are any near. A `whole` one leaves nothing out."""
        pending = self._pending
        end = len(pending) if whole else pending.rfind(b"\n", -OVERLAP) + 1 or len(pending)
        latest = max(end - OVERLAP, 0)
        start = pending.rfind(b"\n", max(latest - OVERLAP, 0), latest) + 1 or (latest if latest > OVERLAP else 0)
        previous = self._previous
        line = previous.first_line + previous.line_ends - pending.count(b"\n", 0, self._repeated)
        block = Block(bytes(memoryview(pending)[:end]), line, previous.index + 1, self._repeated, last)
        self._previous, self._repeated = block, end - start
        del pending[:start]
        return block


class Reader:
    """Iterates over the blocks of a plain or gzipped stream. The flags are complete once it is exhausted."""

    def __init__(self, stream: IO[Any]) -> None:
        self._stream = stream
        self._head = b""
        self.empty = True
        self.binary = False
        self.damaged = False  # The compressed data ends early or is corrupt.

    def __iter__(self) -> Iterator[Block]:
        cutter = Cutter()
        for chunk in self._text():
            cutter.add(chunk)
            if cutter.size >= BLOCK:
                yield cutter.cut()
        yield cutter.cut(whole=True, last=True)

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
