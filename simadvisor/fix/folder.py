"""The output folder. Only files that an earlier fix wrote there, and that nobody has changed since, are replaced."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Collection, Mapping

from simadvisor.errors import AdvisorError
from simadvisor.pipeline.cache import digest
from simadvisor.support.files import file_digest, write_atomically

RECORD = ".simadvisor-fix.json"
_MARK = "simadvisor_fix"


def check_folder(folder: Path) -> None:
    nearest = next(one for one in (folder, *folder.absolute().parents) if os.path.lexists(one))
    if not nearest.is_dir():
        raise AdvisorError(f"{nearest}: is not a folder, and `-o` names the folder to write into.")


def write_all(folder: Path, files: Mapping[Path, str], inputs: Collection[str]) -> list[Path]:
    """Writes all the files or none, and returns them with the folder's record. `inputs` are those that were read."""
    record, protected = _read_record(folder / RECORD), {os.path.realpath(path) for path in inputs}
    names = {path: path.relative_to(folder).as_posix() for path in files}
    for path, name in names.items():
        if os.path.realpath(path) in protected:
            raise AdvisorError(f"{path}: the task reads this file, so it cannot be written over. Name another folder.")
        if os.path.lexists(path) and (path.is_symlink() or record.get(name) != file_digest(str(path))):
            whose = "has been changed since `fix` wrote it" if name in record else "was not written by `fix`"
            raise AdvisorError(f"{path}: {whose}, so it is not written over. Name another folder, or remove it.")
        check_folder(path.parent)
    contents = {path: text.encode("utf-8", errors="replace") for path, text in files.items()}
    record.update({names[path]: digest(content) for path, content in contents.items()})
    contents[folder / RECORD] = json.dumps({_MARK: 1, "files": record}, indent=1).encode() + b"\n"
    fresh = [path for path in contents if not os.path.lexists(path)]
    try:
        for path, content in contents.items():
            write_atomically(path, content)
    except OSError as error:
        for one in filter(os.path.isfile, fresh):
            one.unlink()
        raise AdvisorError(f"{path}: cannot be written: {error.strerror}.") from error
    return list(contents)


def _read_record(path: Path) -> dict[str, str]:
    if not os.path.lexists(path):
        return {}
    try:
        record = json.loads(path.read_bytes())
        if record[_MARK] == 1 and not path.is_symlink():
            return dict(record["files"])
    except (OSError, ValueError, TypeError, KeyError):
        pass
    raise AdvisorError(f"{path}: is not the record of an earlier `fix`. Name another folder, or remove it.")
