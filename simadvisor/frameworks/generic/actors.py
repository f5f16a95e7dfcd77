"""The robots and objects whose files a config names."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Iterable, Sequence

from simadvisor.config.view import ConfigView
from simadvisor.errors import AdvisorError
from simadvisor.frameworks.common import fields, forks
from simadvisor.frameworks.generic.leaves import Leaves, section_of
from simadvisor.scene.spec import ActorSpec, Importer
from simadvisor.support.notes import Note

# Blocks whose robot is only posed or drawn, and never simulated.
_UNSIMULATED = re.compile(r"(^|\.)(motions?|motion_?lib|retarget\w*|ik|viz|visuali[sz]er|viewer)\.", re.IGNORECASE)
_FORMAT_WORDS = re.compile(r"usd[acz]?|urdf|mjcf|xml|isaac_?(gym|lab|sim)|mujoco|genesis|newton")
_FORMATS = {".urdf": "urdf", ".xml": "mjcf", ".mjcf": "mjcf"}
_ROOTS = ("asset_root", "assetRoot", "asset_dir", "assets_root")
_ROOT_LEVELS = 6  # A saved config may be this far below the folder that its paths start from.
_POINTER = b"version https://git-lfs"


@dataclass(frozen=True)
class NamedFile:
    key: str
    actor: ActorSpec

    @property
    def format(self) -> str:
        return _FORMATS.get(os.path.splitext(str(self.actor.path))[1].lower(), "usd")

    def is_twin_of(self, other: NamedFile) -> bool:
        """Whether both are one thing in two formats: their keys, or else their paths, differ only by the format."""
        pairs = ((self.key, other.key), (str(self.actor.path), str(other.actor.path)))
        return self.format != other.format and any(_sans_format(a) == _sans_format(b) for a, b in pairs)


def named_files(view: ConfigView, leaves: Leaves) -> list[NamedFile]:
    """Finds asset files as for a fork of the Gym repositories, but in the whole config."""
    texts: dict[str, Any] = {}
    for key in (key for key, node in leaves.items() if isinstance(node, str)):
        *route, name = key.split(".")
        node = texts
        for part in route:
            node = node.setdefault(part, {}) if isinstance(node.get(part, {}), dict) else {}
        node[name] = view.label(key)
    return [NamedFile(*entry) for entry in forks.actors_by_key(ConfigView({"task": texts}, view.file)).items()]


def one_for_each_thing(
    files: list[NamedFile], formats: Sequence[str], folders: Sequence[str]
) -> tuple[list[NamedFile], tuple[Note, ...]]:
    """Keeps one file of each thing: the first in the order of `formats` that is on this disk, else just the first."""
    simulated = [file for file in files if not _UNSIMULATED.search(file.key)] or files
    groups: list[list[NamedFile]] = []
    for file in simulated:
        for group in groups:
            if any(map(file.is_twin_of, group)) and all(file.format != one.format for one in group):
                group.append(file)
                break
        else:
            groups.append([file])
    kept, notes = [], []
    for group in groups:
        ranked = sorted(group, key=lambda file: formats.index(file.format))
        best = next((file for file in ranked if _is_here(str(file.actor.path), folders)), ranked[0])
        name = next((one.actor.name for one in group if one.actor.name != "xml"), group[0].actor.name)
        kept.append(NamedFile(best.key, replace(best.actor, name=name)))
        if len(group) > 1:
            instead = f", since `{ranked[0].key}` is not on this disk" if best != ranked[0] else ""
            notes.append(
                Note("assumed", f"`{name}` is given in {len(group)} formats, and `{best.key}` is read{instead}.")
            )
    return kept, tuple(notes)


def asset_roots(view: ConfigView, files: Iterable[NamedFile], folders: Sequence[str]) -> tuple[str, ...]:
    """Returns the folders that an `asset_root` beside a file may mean."""
    roots = {view.sub(section_of(file.key)).label(name, "") for file in files for name in _ROOTS} - {""}
    above = Path(view.file).absolute().parents if view.file else ()
    starts = (*folders, *map(str, list(above)[:_ROOT_LEVELS]))
    places = (os.path.abspath(os.path.join(start, root)) for root in sorted(roots) for start in starts)
    return tuple(dict.fromkeys(filter(os.path.isdir, places)))


def with_options(view: ConfigView, file: NamedFile) -> ActorSpec:
    """Applies the settings that apps descended from legged_gym keep beside a robot's file, under its names."""
    asset, start = view.sub(section_of(file.key)), view.sub(section_of(section_of(file.key))).sub("init_state")

    def is_on(name: str) -> bool:
        return str(asset.label(name)) == "True"

    # A number there is Isaac Gym's collision filter, of which 0 lets a robot's links touch.
    touches = {"0": True, "-1": True, "True": True, "1": False, "False": False}.get(asset.label("self_collisions"))
    actor = replace(file.actor, self_collision=touches, motion="fixed" if is_on("fix_base_link") else None)
    if file.format != "usd":
        actor = replace(
            actor, importer=Importer(is_on("collapse_fixed_joints"), is_on("replace_cylinder_with_capsule"))
        )
    if not section_of(file.key).lower().endswith("asset"):
        return actor
    try:
        joints = [(re.escape(one.name), one.real("", 0.0)) for one in start.children("default_joint_angles")]
        return replace(actor, position=fields.vector(start, "pos", 3), joint_positions=tuple(joints))
    except AdvisorError:  # This app means something else by those names.
        return actor


def _sans_format(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", _FORMAT_WORDS.sub("", text.lower()))


def _is_here(path: str, folders: Sequence[str]) -> bool:
    """A clone without Git LFS has only a pointer in place of a large file."""
    for place in filter(os.path.isfile, (os.path.join(folder, os.path.expanduser(path)) for folder in folders)):
        try:
            with open(place, "rb") as file:
                return file.read(len(_POINTER)) != _POINTER
        except OSError:
            continue
    return False
