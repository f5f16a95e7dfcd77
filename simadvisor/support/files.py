"""Reading text as people save it, and writing files atomically."""

from __future__ import annotations

import codecs
import contextlib
import os
from pathlib import Path

from simadvisor.errors import AdvisorError

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path, limit: int) -> bytes:
    """Returns the content of a regular file of at most `limit` bytes."""
    try:
        if not path.is_file():
            raise AdvisorError(f"{path}: {'not a regular file' if path.exists() else 'no such file'}.")
        size = path.stat().st_size
        if size > limit:
            raise AdvisorError(f"{path}: {size:,} bytes is over the limit of {limit:,} for this kind of file.")
        return path.read_bytes()
    except OSError as error:
        raise AdvisorError(f"{path}: cannot be read: {error.strerror}.") from error


def encoding_of(head: bytes) -> str:
    """Returns the codec for text that starts with `head`, from its byte-order mark or its zero bytes."""
    for bom, name in _BOMS:
        if head.startswith(bom):
            return name
    even, odd = head[0:512:2], head[1:512:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return "utf-16-le"
    if even.count(0) > len(even) / 2 > odd.count(0):
        return "utf-16-be"
    return "utf-8"


def read_text(path: Path, limit: int) -> str:
    """Returns a text file with Unix line ends, whether it is UTF-8, UTF-16 or a Windows code page."""
    data = read_bytes(path, limit)
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252" if encoding == "utf-8" else encoding, errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_atomically(path: Path, content: str | bytes) -> None:
    """Writes `path` so that a reader sees the old file or the new one, never a part. Raises OSError."""
    data = content.encode("utf-8", errors="replace") if isinstance(content, str) else content
    if path.exists() and not path.is_file():  # A device or a pipe, such as /dev/stdout, must not be replaced.
        path.write_bytes(data)
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.urandom(8).hex()}.partial")
    try:
        partial.write_bytes(data)
        os.replace(partial, path)
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()
