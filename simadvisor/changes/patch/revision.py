"""Text files as they would be once edited, and their diff in git's format."""

from __future__ import annotations

import difflib
import io
import os
import re
import tokenize
from pathlib import Path
from typing import Any, Callable, ContextManager, Iterator, Sequence

import yaml

from simadvisor.config.yaml_file import LOADER, MAX_BYTES
from simadvisor.errors import AdvisorError
from simadvisor.support import files
from simadvisor.support.projects import checkout_of

LINE_END = re.compile(r"\r\n?|\n")
_MARK = "\N{BYTE ORDER MARK}"


class Revision:
    """Keeps every byte that no edit touches, whatever a file's encoding and line ends."""

    def __init__(self) -> None:
        self._edited: dict[str, bytes] = {}

    def in_effect(self) -> ContextManager[None]:
        """Inside this, a config is read from the edited files."""
        return files.as_if_written(self._edited)

    def text(self, file: Path) -> str:
        """Returns a file's text as edited so far, without a byte-order mark."""
        return self._decoded(file)[1]

    def attempt(self, file: Path, text: str, works: Callable[[], bool]) -> bool:
        """Gives a file a new text, and takes that back unless `works` then holds."""
        mark, _, codec = self._decoded(file)
        before = self._edited
        self._edited = {**before, os.path.realpath(file): (mark + text).encode(codec, "surrogateescape")}
        try:
            with self.in_effect():
                if works():
                    return True
        except AdvisorError:
            pass
        self._edited = before
        return False

    def changes(self) -> Iterator[tuple[Path, bytes, bytes]]:
        """Yields each file that would change, with its old and its new content."""
        for name, new in sorted(self._edited.items()):
            old = files.read_bytes(Path(name), MAX_BYTES)
            if old != new:
                yield Path(name), old, new

    def _decoded(self, file: Path) -> tuple[str, str, str]:
        """Returns a file's byte-order mark or "", the text after it, and the codec that gives its bytes back."""
        with self.in_effect():
            data = files.read_bytes(file, MAX_BYTES)
        codec = _python_codec(data) if file.suffix.lower() == ".py" else _yaml_codec(data)
        text = data.decode(codec, "surrogateescape")
        mark = _MARK if text.startswith(_MARK) else ""
        return mark, text[len(mark) :], codec


def _python_codec(data: bytes) -> str:
    """Python lets a comment hold bytes that do not fit the codec, but `tokenize` does not."""
    lines = (line.decode(errors="replace").encode() for line in data.splitlines(keepends=True))
    return tokenize.detect_encoding(lines.__next__)[0]


def _yaml_codec(data: bytes) -> str:
    stream_start: Any = next(yaml.parse(data, Loader=LOADER))
    return str(stream_start.encoding)


def with_lines_after(text: str, position: int, lines: list[str]) -> str:
    """Adds lines after the one that holds `position`. A file that has no final line end gets none."""
    found = LINE_END.search(text, position)
    like = found or LINE_END.search(text)
    at = found.start() if found else len(text)
    return text[:at] + "".join((like[0] if like else "\n") + line for line in lines) + text[at:]


def line_start(text: str, position: int) -> int:
    return max(text.rfind("\n", 0, position), text.rfind("\r", 0, position)) + 1


_NO_LINE_END = b"\n\\ No newline at end of file\n"
_NEEDS_ESCAPE = re.compile(rb'[^ -~]|["\\]')


def folder_to_apply_in(files: Sequence[Path]) -> Path:
    """Returns the working folder if it holds the files, else the top of their repository, else their own folder."""
    here, common = Path.cwd().resolve(), Path(os.path.commonpath([file.parent for file in files]))
    return here if here in (common, *common.parents) else top_of(common)


def unified(changes: Sequence[tuple[Path, bytes, bytes]], folder: Path) -> bytes:
    """Returns the diff for `git apply` in `folder`. Git takes its paths from the top of the repository there."""
    top = top_of(folder)
    return b"".join(_of_file(os.fsencode(file.relative_to(top).as_posix()), old, new) for file, old, new in changes)


def top_of(folder: Path) -> Path:
    return checkout_of(folder) or folder


def _of_file(name: bytes, old: bytes, new: bytes) -> bytes:
    before, after = _quoted(b"a/" + name), _quoted(b"b/" + name)
    tab = b"\t" if b" " in name else b""  # It tells `patch` where the name ends.
    # Git ends a line only at a line feed, as `readlines` does and `splitlines` does not.
    old_lines, new_lines = io.BytesIO(old).readlines(), io.BytesIO(new).readlines()
    lines = difflib.diff_bytes(difflib.unified_diff, old_lines, new_lines, before + tab, after + tab)
    body = b"".join(line if line.endswith(b"\n") else line + _NO_LINE_END for line in lines)
    return b"diff --git %s %s\n%s" % (before, after, body)


def _quoted(name: bytes) -> bytes:
    escaped = _NEEDS_ESCAPE.sub(lambda match: b"\\%03o" % match[0][0], name)
    return name if escaped == name else b'"%s"' % escaped
