"""The files that the user names for output, and what they may replace: only our own earlier output of the same kind."""

from __future__ import annotations

import contextlib
import json
import os
import re
from pathlib import Path
from typing import Iterable, Iterator, Literal, NamedTuple, Sequence

from simadvisor.errors import AdvisorError
from simadvisor.support import files
from simadvisor.support.units import MIB

Kind = Literal["text report", "JSON report", "HTML report", "patch", "stage", "log", "capture", "calibration file"]

LOG_END = "(End of the engine's log, kept by `simadvisor measure`.)"  # An engine that dies early prints no other sign.

_MOST_BYTES = 64 * MIB
_DESCRIPTOR = re.compile(r"/dev/std(out|err)|/(?:dev|proc/self)/fd/(\d+)")
_TASK = r"(?!simadvisor: )(.{69,80}\n){0,4}.{0,80}"  # The first sentence may wrap. With that prefix it is a run's log.
_OPENINGS = {
    "text report": (
        _TASK + r"\bat\s[\d,]+\senvs?\b(.{0,80}\n){1,6}?.{0,80}These\sfigures\srest\son\s",
        r"No advice is needed\. ",
        _TASK + r"\bis\sunchecked\.\s",
        _TASK + r"(\bat\s+[\d,]+\s+envs?,\s+as\s+(configured|planned)|\bran\s+on\s+the\s+CPU,\s+where\s+PhysX)",
        r"Cause: \w+.*\n(  .*\n)+?  line \d+: ",
        r"No (known )?fault (was found in the log|of [\w ]+ or the GPU was found)\.",
        r".+\n  bodies {15}[\d,]+\n  joints ",
    ),
    "HTML report": (r"<!doctype html>\n<html lang=\"en\"><head>.{0,2000}: simadvisor</title>",),
    "patch": (
        r"diff --git .+\n--- ",  # Git's own have an `index` line between these.
        r" {8}# Put these lines at the end of `__post_init__`",
    ),
    "stage": (
        r'#usda 1\.0\n\(\n(    .+\n){3}\)\n\ndef Xform "World"\n\{\n'
        r'    def PhysicsScene "physicsScene" \(prepend apiSchemas = \["PhysxSceneAPI"\]\)\n    \{\n(        .+\n){3}'
        r"    \}\n",
    ),
    "log": (
        rf"(?s:.*)\n{re.escape(LOG_END)}\n\Z",
        r"(?s:.*)(/simadvisor-\w{8}/run\.usda|/simadvisor/.*/child\.py\", line )",
        r"(\[(Info|Warning|Error)\] .*\n)+\Z",
    ),
    "capture": (r"PK\x03\x04(?s:.{0,26})simadvisor-capture\.json",),
    "calibration file": ("",),  # It is extended, and its own reader refuses any other file.
}
_JSON_KEYS = ({"verdict", "buffers", "framework"}, {"cause", "further_faults"}, {"body_details", "shapes_by_type"})


class OutputFile(NamedTuple):
    option: str  # As the user spells it.
    path: str | Path | None  # None or "-" is standard output.
    kind: Kind


def protect(outputs: Sequence[OutputFile], inputs: Iterable[str | Path] = ()) -> None:
    """Raises AdvisorError unless each output can be written with no loss. `inputs` are the files that are read."""
    named = [(option, Path(path), kind) for option, path, kind in outputs if path is not None and not _is_stream(path)]
    read = [path for path in inputs if os.path.isfile(path)] if named else []
    for index, (option, path, kind) in enumerate(named):
        if twin := next((other for other, earlier, _ in named[:index] if _same(path, earlier)), None):
            raise AdvisorError(f"{path}: both `{twin}` and `{option}` would write this file. Give each its own.")
        if kind != "calibration file" and any(_same(path, one) for one in read):
            raise AdvisorError(f"{path}: this command reads that file, so `{option}` will not replace it.")
        folder = next(one for one in Path(os.path.realpath(path)).parents or [path] if os.path.exists(one))
        if os.path.isdir(path) or not (folder.is_dir() and os.access(folder, os.W_OK)):
            cause = "it is a folder" if os.path.isdir(path) else f"{folder} is not a folder that you can write in"
            raise AdvisorError(f"{path}: cannot be written: {cause}.")
        if os.path.exists(path) and not _holds(path, kind):
            raise AdvisorError(f"{path}: is no {kind} that simadvisor wrote, so `{option}` will not replace it.")


@contextlib.contextmanager
def protecting(*outputs: OutputFile) -> Iterator[set[str]]:
    """Protects before the work inside it, and again after that against the files that it has read.

    It yields those files. Add any that `files.read_bytes` does not see, as when a cache or a library stands in for it.
    """
    protect(outputs)
    with files.noting_reads() as read:
        yield read
    protect(outputs, read)


def write(path: str | Path, content: str | bytes) -> None:
    """Writes an output that has been protected."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    try:
        if stream := _DESCRIPTOR.fullmatch(str(path)):  # The shell may have opened a file there, to append to it.
            with open({"out": 1, "err": 2}.get(stream[1]) or int(stream[2]), "wb", closefd=False) as file:
                file.write(data)
        else:
            files.write_atomically(Path(path), data)
    except OSError as error:
        raise AdvisorError(f"{path}: cannot be written: {error.strerror}.") from error


def _is_stream(path: str | Path) -> bool:
    is_special = os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))
    return is_special or path == "-" or bool(_DESCRIPTOR.fullmatch(str(path)))


def _same(one: str | Path, other: str | Path) -> bool:
    try:
        return os.path.samefile(one, other)
    except OSError:
        return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


def _holds(path: Path, kind: Kind) -> bool:
    """Whether a file is an output of this kind, or empty and of no use as such."""
    try:
        with open(path, "rb") as file:
            data = file.read(_MOST_BYTES)
    except OSError as error:
        raise AdvisorError(f"{path}: cannot be read, so it is not replaced: {error.strerror}.") from error
    # PowerShell's `>` saves our output as UTF-16.
    text = data.decode(json.detect_encoding(data), errors="replace").replace("\r\n", "\n")
    if not text.strip():
        return path.resolve().name != "__init__.py"
    if kind != "JSON report":
        return any(re.match(opening, text) for opening in _OPENINGS[kind])
    try:
        report = json.loads(text)
    except (ValueError, RecursionError):
        return False
    return isinstance(report, dict) and any(report.keys() >= {"schema", *keys} for keys in _JSON_KEYS)
