"""Tells the user of a Hydra app whose config is empty until groups are chosen which ones to pass."""

from __future__ import annotations

import re
from pathlib import Path

from simadvisor.config.view import ConfigView, Context
from simadvisor.errors import AdvisorError
from simadvisor.job.backends import WITH_PHYSX, backend_in
from simadvisor.support import shell
from simadvisor.support.files import read_text

_MOST_OPTIONS = 8
_MAX_BYTES = 2**20


def require_groups(view: ConfigView, context: Context) -> None:
    """Raises if the config has a `???` that one of its folder's groups would fill. A running app may fill it itself."""
    folder = context.config_dir
    blank = [name for name in view.names() if view.raw(name) == "???"]
    if context.live or folder is None or not blank:
        return
    groups = {path.name: _options(path) for path in sorted(folder.iterdir()) if path.is_dir()}
    needed = [_supplier(name, folder, groups) for name in blank if groups.get(name)]
    if not needed:
        return
    simulators = [name for name, options in groups.items() if sum(bool(backend_in(one)) for one in options) > 1]
    names = dict.fromkeys((*(name for name in simulators if not view.has(name)), *needed))
    rows = "".join(f"\n  +{name}={_listed(groups[name])}" for name in names)
    raise AdvisorError(f"{view.file}: this config is empty until its groups are chosen. Add, as when you train:{rows}")


def _options(group: Path) -> list[str]:
    """Leaves out the files that the others build on, going by their names."""
    names = sorted(path.relative_to(group).with_suffix("").as_posix() for path in group.rglob("*.yaml"))
    return [name for name in names if not re.search(r"(^|[_/])base(_|$)", name)] or names


def _supplier(name: str, folder: Path, groups: dict[str, list[str]]) -> str:
    """Returns the group whose options choose `name` in their defaults, as an experiment does, else `name` itself."""
    entry = re.compile(rf"^\s*-\s*/{re.escape(name)}\s*:", re.MULTILINE)
    for group, options in groups.items():
        if options and all(entry.search(read_text(folder / group / f"{one}.yaml", _MAX_BYTES)) for one in options):
            return group
    return name


def _listed(options: list[str]) -> str:
    ranked = sorted(options, key=lambda one: backend_in(one) not in WITH_PHYSX)
    first, *rest = (shell.quote(shell.hydra_value(one)) for one in ranked)
    more = ", ..." if len(rest) > _MOST_OPTIONS else ""
    return first + (f"   (or {', '.join(rest[:_MOST_OPTIONS])}{more})" if rest else "")
