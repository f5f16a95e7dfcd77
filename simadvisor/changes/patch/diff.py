"""A unified diff in git's format, of files as bytes."""

from __future__ import annotations

import difflib
import io
import os
import re
from pathlib import Path
from typing import Sequence

from simadvisor.support.projects import checkout_of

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
