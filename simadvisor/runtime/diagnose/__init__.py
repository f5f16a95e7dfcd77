"""From a failed run's log to its cause. This module opens and decodes the log; `scan` and `causes` do the rest."""

from __future__ import annotations

import codecs
import contextlib
import gzip
import itertools
import math
import os
import re
import sys
import zlib
from dataclasses import replace
from typing import BinaryIO, Iterator

from simadvisor.errors import AdvisorError
from simadvisor.job.model import Job
from simadvisor.runtime.diagnose.causes import conclude
from simadvisor.runtime.diagnose.model import Diagnosis
from simadvisor.runtime.diagnose.scan import BLOCK, Scanner

_GZIP_MAGIC = b"\x1f\x8b"
_WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_SAMPLE = 512  # Bytes from which the encoding is told. It is a whole number of characters in each of those.
_CONTROL = re.compile(r"[\x01-\x06\x0e-\x1a\x1c-\x1f]")
_MOST_CONTROLS = 0.03  # As a share of a text's characters.


def diagnose(log: str | os.PathLike[str] | BinaryIO, job: Job | None = None, num_envs: int | None = None) -> Diagnosis:
    """Finds why a run failed.

    Args:
        log: A path, "-" for standard input, or an open binary file, which is left open. It may be gzipped.
        job: The task that ran, if it is known and will be planned. Its framework's keys are then the ones named.
        num_envs: The run's env count. With a task, the log's own goes first.
    """
    name, log = ("Standard input", sys.stdin.buffer) if log == "-" else (log, log)
    scanner = Scanner(expected=job.engine.log_table().engine if job and not job.not_applicable else None)
    try:
        with open(log, "rb") if isinstance(log, (str, os.PathLike)) else contextlib.nullcontext(log) as file:
            reader = _Reader(file)
            for text in reader.text():
                scanner.add(text.encode())
    except OSError as error:
        raise AdvisorError(f"{name}: cannot be read: {error.strerror or error}.") from error
    if reader.empty and not reader.damaged:
        raise AdvisorError(f"{name}: the log is empty.")
    scanner.finish()

    diagnosis = conclude(scanner.found, job, num_envs)
    if not diagnosis.faults and reader.binary:
        raise AdvisorError(f"{name}: is not a text log. Of the archive formats only gzip is read; unpack others first.")
    if not diagnosis.faults and reader.damaged:
        raise AdvisorError(f"{name}: the gzip data is cut short or corrupt, and no fault comes before that point.")
    damage = ["The gzip data is cut short or corrupt; the log was read up to that point."] if reader.damaged else []
    return replace(diagnosis, notes=(*damage, *diagnosis.notes))


def diagnose_text(text: str) -> Diagnosis:
    """Diagnoses what an engine has printed."""
    scanner = Scanner()
    scanner.add(text.encode(errors="replace"))
    scanner.finish()
    return conclude(scanner.found)


class _Reader:
    """Reads a plain or gzipped file. The flags are complete once it has been read to its end."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._start = file.read(1) + file.read(1)  # A pipe may give less than it is asked for.
        self.empty = True
        self.binary = False
        self.damaged = False  # The compressed data ends early or is corrupt.

    def text(self) -> Iterator[str]:
        chunks, head = self._unzipped(), b""
        while len(head) < BLOCK and (more := next(chunks, b"")):
            head += more
        decode = codecs.getincrementaldecoder(_encoding(head))(errors="replace").decode
        first = decode(head)
        self.binary = len(_CONTROL.findall(first)) > _MOST_CONTROLS * len(first)
        returns_end_lines = True  # Once there is a line feed, a lone return only redraws a progress bar.
        for text in itertools.chain([first], map(decode, chunks)):
            self.empty = self.empty and not text.strip()
            returns_end_lines = returns_end_lines and "\n" not in text
            yield text.replace("\r", "\n") if returns_end_lines else text

    def read(self, size: int = BLOCK) -> bytes:
        """Returns the file's next bytes, starting with those that were read to tell its format."""
        data, self._start = self._start[:size], self._start[size:]
        return data or self._file.read(size)

    def _unzipped(self) -> Iterator[bytes]:
        if self._start != _GZIP_MAGIC:
            yield from iter(self.read, b"")
            return
        try:
            with gzip.GzipFile(fileobj=self, mode="rb") as unzipped:  # type: ignore[call-overload]
                yield from iter(lambda: unzipped.read1(BLOCK), b"")
        except (EOFError, zlib.error, gzip.BadGzipFile):  # A job that is killed leaves its archive open.
            self.damaged = True


def _encoding(head: bytes) -> str:
    """Returns a log's codec. The messages are ASCII, so a code page, or stray bytes, can be read as UTF-8."""
    import charset_normalizer  # Not at the top, since the guard imports this module inside the job.

    # Colours and progress bars look like noise to the library, so no reading is ruled out for that.
    for match in charset_normalizer.from_bytes(head[:_SAMPLE], cp_isolation=_WIDE_ENCODINGS, threshold=math.inf):
        # Any ASCII of an even length is valid UTF-16 too, but reads as Chinese.
        if match.bom or len(re.findall(r"[ -~\t\r\n]", str(match))) > len(str(match)) / 2:
            return match.encoding
    return "utf-8-sig"
