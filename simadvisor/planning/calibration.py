"""The calibration file: what the engine asked for in earlier runs, kept as a floor under the estimate."""

from __future__ import annotations

import contextlib
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterable, NamedTuple

import yaml

from simadvisor.engines import physx
from simadvisor.engines.physx.demand.law import Observation, largest
from simadvisor.errors import AdvisorError, did_you_mean
from simadvisor.job.model import Job
from simadvisor.job.options import parse_env_count
from simadvisor.support import projects
from simadvisor.support.files import read_text, write_atomically
from simadvisor.support.locks import locked
from simadvisor.support.notes import Note
from simadvisor.support.units import MIB, parse_count

FILE_NAME = "simadvisor-calibration.yaml"
VERSION = 1

_MAX_BYTES = MIB
_MAX_DEPTH = 3  # The file, its list and one row.
_BUFFERS = (*physx.BUFFERS, physx.TEMP_BUFFER.name)
_REQUIRED = ("framework", "scene", "buffer", "num_envs", "value")
_OPTIONAL = ("task", "origin")
_COMMENT = "# What PhysX asked for in real runs. simadvisor uses these figures as a floor; commit this file.\n"
_OPENING = f"version: {VERSION}\nobservations:\n"
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


@dataclass(frozen=True)
class _Row:
    framework: str
    task: str
    scene: str
    observation: Observation
    origin: str


class Calibration(NamedTuple):
    """What the files hold on one task."""

    floors: tuple[Observation, ...] = ()  # Of this scene.
    earlier: tuple[Observation, ...] = ()  # Of other versions of it.
    notes: tuple[Note, ...] = ()


def locate(path: str | None) -> Path:
    """Returns the file to save in, which may not exist yet.

    None means the nearest one from the working folder up to the root of its git checkout, else a new one at that root.
    Outside a checkout only the working folder counts.
    """
    if path is not None:
        return Path(os.path.expanduser(path))
    here = Path.cwd()
    candidates = [folder / FILE_NAME for folder in (projects.upwards(here) if projects.checkout_of(here) else [here])]
    return next((file for file in candidates if os.path.exists(file)), candidates[-1])


def _files_to_read(path: str | None, job: Job) -> list[Path]:
    """Returns the files to read: the one that `path` names, or all in and above the working folder and the task's."""
    if path is not None:
        return [locate(path)]
    folders = (folder for start in (os.getcwd(), *job.provenance.folders) for folder in projects.upwards(start))
    return [folder / FILE_NAME for folder in dict.fromkeys(folders) if os.path.exists(folder / FILE_NAME)]


def when_used(file: Path, job: Job) -> str:
    """Completes "`check` and the plugin use it", for a file that was just saved."""
    folders = {folder for start in job.provenance.folders for folder in projects.upwards(start)}
    if file.resolve() != locate(None).resolve():
        return "if it is their `calibration`"
    return "from now on" if not folders or file.resolve().parent in folders else "when they are run from here"


def read(path: str | None, job: Job, fingerprint: str) -> Calibration:
    """Returns the task's observations, with a note for each file that has any."""
    floors: list[Observation] = []
    earlier: list[Observation] = []
    notes = []
    for file in _files_to_read(path, job):
        text = read_text(file, _MAX_BYTES)
        if not text.strip():
            raise AdvisorError(f"{file}: the calibration file is empty. Restore it or delete it.")
        rows = _parse(text, file)
        found = largest(row.observation for row in rows if _applies(row, job, fingerprint))
        others = [row.observation for row in rows if _same_task(row, job) and not _applies(row, job, fingerprint)]
        floors += found
        earlier += others
        if found or others:
            notes.append(_used(file, found) if found else _stale(file))
    return Calibration(largest(floors), largest(earlier), tuple(notes))


def _used(file: Path, found: Iterable[Observation]) -> Note:
    top = {seen.buffer: seen for seen in sorted(found, key=lambda seen: seen.value)}
    figures = "; ".join(f"{seen.buffer} {seen.value:,} at {seen.num_envs:,} envs" for seen in top.values())
    message = f"The calibration in {file} is used as a floor, scaled to the env count: {figures}."
    return Note("assumed", message, file=str(file))


def _stale(file: Path) -> Note:
    message = f"The scene has changed since it was calibrated, so the figures in {file} only limit what is lowered."
    advice = "Record new ones with `diagnose --save` or `measure --save`, or delete this task's rows."
    return Note("stale-calibration", message, advice, str(file))


def save(path: str | None, job: Job, fingerprint: str, observations: Iterable[Observation], origin: str) -> Path:
    """Adds the observations that exceed what the file has, and returns the file. `origin` says where they came from."""
    return save_for(path, job.framework, job.task, fingerprint, observations, origin)


def save_for(
    path: str | None,
    framework: str,
    task: str | None,
    fingerprint: str,
    observations: Iterable[Observation],
    origin: str,
) -> Path:
    """As `save`, for a task that is known only by its names."""
    file, names = locate(path), (framework, task or "", fingerprint)
    new = [_Row(*names, seen, origin) for seen in largest(observations)]
    try:
        file.resolve().parent.mkdir(parents=True, exist_ok=True)
        with locked(file.resolve().parent):  # Not the file, which is replaced.
            text = read_text(file, _MAX_BYTES) if file.exists() else ""
            rows = _parse(text, file)
            known = [row.observation for row in rows if (row.framework, row.task, row.scene) == names]
            new = [row for row in new if largest([*known, row.observation]) != largest(known)]
            if new:
                write_atomically(file, _extend(text, rows, new, file))
    except OSError as error:
        raise AdvisorError(f"{file}: cannot be written: {error.strerror}.") from error
    return file


def _same_task(row: _Row, job: Job) -> bool:
    return row.framework == job.framework and row.task in job.names


def _applies(row: _Row, job: Job, fingerprint: str) -> bool:
    if "-" not in row.scene and "-" in fingerprint and _same_task(row, job):
        return True
    # A dumped config may name its task otherwise than the run did. Only a guessed scene needs the name as well.
    return _same_scene(row.scene, fingerprint) and (job.scene.complete or _same_task(row, job))


def _same_scene(saved: str, fingerprint: str) -> bool:
    """A task's fingerprint is "FORMER-PRESENT", of which our first release saved only the first hash."""
    half = -1 if "-" in saved else 0
    return saved.split("-")[half] == fingerprint.split("-")[half]


def _extend(text: str, rows: list[_Row], new: list[_Row], file: Path) -> str:
    """Appends to the text, which keeps a team's comments in place. A file laid out otherwise is written afresh."""
    appended = text.rstrip("\n") + "\n" + _format(new)
    with contextlib.suppress(AdvisorError):
        if _parse(appended, file) == rows + new:
            return _checked_size(appended, file)
    comments = "".join(line.strip() + "\n" for line in text.split("\n") if line.lstrip().startswith("#"))
    fresh = (comments or _COMMENT) + _OPENING + _format(rows + new)
    _parse(fresh, file)  # Never write what cannot be read back.
    return _checked_size(fresh, file)


def _checked_size(text: str, file: Path) -> str:
    if len(text.encode("utf-8")) > _MAX_BYTES:
        raise AdvisorError(f"{file}: is full, at {_MAX_BYTES:,} bytes. Delete the rows of scenes that are gone.")
    return text


def _format(rows: list[_Row]) -> str:
    """Returns one line a row, so that two branches' additions merge."""
    plain = [
        {
            "framework": row.framework,
            "task": row.task,
            "scene": row.scene,
            **vars(row.observation),
            "origin": row.origin,
        }
        for row in rows
    ]
    return str(yaml.safe_dump(plain, default_flow_style=None, sort_keys=False, width=_MAX_BYTES))


def _parse(text: str, file: Path) -> list[_Row]:
    data = _load(text, file)
    if data is None:
        return []
    if not isinstance(data, dict) or "version" not in data:
        raise AdvisorError(f"{file}: is not a calibration file: it has no `version`.")
    _check_version(data["version"], file)
    _check_keys(data, ("observations",), ("version",), str(file))
    entries = data["observations"] or []
    if not isinstance(entries, list):
        raise AdvisorError(f"{file}: `observations` must be a list.")
    return [_row(entry, f"{file}: row {number}") for number, entry in enumerate(entries, 1)]


def _load(text: str, file: Path) -> Any:
    try:
        depth, previous = 0, None
        for event in yaml.parse(text, Loader=_LOADER):
            value = getattr(event, "value", None)
            if depth == 1 and previous == "version" and value is not None:
                _check_version(value, file)  # First, since a newer format may nest deeper.
            previous = value
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > _MAX_DEPTH or isinstance(event, yaml.AliasEvent):
                raise AdvisorError(f"{file}: is not a calibration file: it has an alias or a nested value.")
        root = yaml.compose(text, Loader=_LOADER)
        return root and _plain(root, file)
    except (yaml.YAMLError, ValueError) as error:
        raise AdvisorError(f"{file}: is not valid YAML: {' '.join(str(error).split())}") from error


def _plain(node: Any, file: Path) -> Any:
    """Returns dicts, lists and text. No value is typed, so that a fingerprint such as 1e42 survives."""
    if not isinstance(node, yaml.MappingNode):
        return [_plain(item, file) for item in node.value] if isinstance(node, yaml.SequenceNode) else node.value
    mapping = {}
    for key, value in node.value:
        name = str(_plain(key, file))
        if name in mapping:  # As after joining two files. Keeping the last would drop rows.
            raise AdvisorError(f"{file}: line {key.start_mark.line + 1}: `{name}` is given twice.")
        mapping[name] = _plain(value, file)
    return mapping


def _check_version(value: object, file: Path) -> None:
    version = parse_count(value, f"{file}: `version`")
    if version != VERSION:
        advice = " Upgrade simadvisor." if version > VERSION else ""
        raise AdvisorError(f"{file}: has format version {version}, but this simadvisor reads {VERSION}.{advice}")


def _check_keys(entry: dict[str, Any], required: tuple[str, ...], optional: tuple[str, ...], where: str) -> None:
    for key in entry:
        if key not in required + optional:
            raise AdvisorError(f"{where}: unknown key `{key}`.{did_you_mean(key, required + optional)}")
    for key in required:
        if key not in entry:
            raise AdvisorError(f"{where}: `{key}` is missing.")


def _row(entry: Any, where: str) -> _Row:
    if not isinstance(entry, dict):
        raise AdvisorError(f"{where}: must map {', '.join(_REQUIRED)} to values.")
    _check_keys(entry, _REQUIRED, _OPTIONAL, where)
    buffer = entry["buffer"]
    if buffer not in _BUFFERS:
        raise AdvisorError(f"{where}: there is no buffer `{buffer}`.{did_you_mean(buffer, _BUFFERS)}")
    num_envs = parse_env_count(entry["num_envs"], f"{where}: `num_envs`")
    observation = Observation(buffer, num_envs, parse_count(entry["value"], f"{where}: `value`"))
    return _Row(entry["framework"], entry.get("task", ""), entry["scene"], observation, entry.get("origin", ""))
