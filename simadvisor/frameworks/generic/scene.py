"""One env, from the files and numbers that a config has under their usual names."""

from __future__ import annotations

import contextlib
import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Iterable, Sequence

from simadvisor.config.view import ConfigView, Context
from simadvisor.errors import AdvisorError
from simadvisor.frameworks.common import fields, forks
from simadvisor.frameworks.common.fields import section_of
from simadvisor.frameworks.common.learner_keys import NOT_TRAINING
from simadvisor.frameworks.generic.settings import Backend, BufferKeys, Leaves, find, named
from simadvisor.frameworks.gym.legged_gym import terrain
from simadvisor.scene.spec import ActorSpec, Importer, Layout, SceneSpec
from simadvisor.support.notes import Note

SPACING = r"(envs?_?)?spacing"
_PLANE = replace(fields.GROUND, name="ground_plane")
_USD_FIRST, _USD_LAST = ("usd", "urdf", "mjcf"), ("urdf", "mjcf", "usd")

# Blocks whose robot is only posed or drawn, and never simulated.
_UNSIMULATED = re.compile(r"(^|\.)(motions?|motion_?lib|retarget\w*|ik|viz|visuali[sz]er|viewer)\.", re.IGNORECASE)
_FORMAT_WORDS = re.compile(r"usd[acz]?|urdf|mjcf|xml|isaac_?(gym|lab|sim)|mujoco|genesis|newton")
_FORMATS = {".urdf": "urdf", ".xml": "mjcf", ".mjcf": "mjcf"}
_ROOTS = ("asset_root", "assetRoot", "asset_dir", "assets_root")
_ROOT_LEVELS = 6  # A saved config may be this far below the folder that its paths start from.
_POINTER = b"version https://git-lfs"


def read_scene(
    view: ConfigView, context: Context, leaves: Leaves, buffers: BufferKeys, backend: Backend | None
) -> tuple[SceneSpec, tuple[Note, ...]]:
    near = next(iter(buffers.sections), "")
    every = [NamedFile(*entry) for entry in forks.actors_by_key(view, leaves).items()]
    usable = [file for file in every if backend is None or backend.owns(file.key)] or every
    folders = forks.search_dirs(context)
    folders = (*_asset_roots(view, usable, folders), *folders)
    files, notes = _one_for_each_thing(usable, _USD_LAST if buffers.on_gym else _USD_FIRST, folders)
    spacing, step = find(view, leaves, SPACING, near), find(view, leaves, "(physics_|sim_)?dt", near)
    scene = SceneSpec(
        actors=(*([file.actor for file in files] or [ActorSpec(forks.ROBOT)]), _PLANE),
        # Groups filter only after the broadphase, so they are the safe guess.
        layout=Layout(fields.real(view, spacing) if spacing else Layout.spacing, isolation="groups"),
        dt=fields.time_step(view, step) if step else None,
        complete=False,
        search_dirs=folders,
    )
    if backend:
        scene = _as_in_legged_apps(scene, view, leaves, files, near)
    return scene, (*forks.notes(scene), *notes)


def _as_in_legged_apps(
    scene: SceneSpec, view: ConfigView, leaves: Leaves, files: list[NamedFile], near: str
) -> SceneSpec:
    """Apps with several simulators mostly descend from legged_gym, and keep its names for the robot and terrain."""
    ground, layout = _PLANE, replace(scene.layout, spacing=_least_spacing(view, leaves) or scene.layout.spacing)
    if view.label("terrain.mesh_type") in ("trimesh", "heightfield"):
        ground, layout = terrain.read(view, set(), terrain.JITTER)
    rate = find(view, leaves, "fps", near)
    offset = f"{near}.contact_offset"
    # A rate anywhere else may be that of a video or a motion clip.
    dt = 1 / fields.positive(view, rate) if rate and near.startswith(rate[: -len("fps")]) else None
    return replace(
        scene,
        actors=(*([_with_options(view, file) for file in files] or scene.actors[:-1]), ground),
        layout=layout,
        dt=scene.dt or (dt if dt and dt <= 1 else None),
        contact_offset=fields.real(view, offset) if offset in leaves else None,
    )


def _least_spacing(view: ConfigView, leaves: Leaves) -> float | None:
    """Such configs keep spacings that nothing reads. The smallest gives the most pairs."""
    values = []
    for key in named(leaves, "envs?_?spacing"):
        with contextlib.suppress(AdvisorError):
            values += [] if NOT_TRAINING.search(key) else [fields.positive(view, key)]
    return min(filter(None, values), default=None)


@dataclass(frozen=True)
class NamedFile:
    key: str
    actor: ActorSpec

    @property
    def format(self) -> str:
        return _FORMATS.get(os.path.splitext(str(self.actor.path))[1].lower(), "usd")

    def is_twin_of(self, other: NamedFile) -> bool:
        """Whether both may be one thing: their keys, or else their paths, differ only by the format."""
        pairs = ((self.key, other.key), (str(self.actor.path), str(other.actor.path)))
        return any(_sans_format(a) == _sans_format(b) for a, b in pairs)


def _one_for_each_thing(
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
            message = f"`{name}` is given in {len(group)} formats, and `{best.key}` is read{instead}."
            notes.append(Note("assumed", message))
    return kept, tuple(notes)


def _asset_roots(view: ConfigView, files: Iterable[NamedFile], folders: Sequence[str]) -> tuple[str, ...]:
    """Returns the folders that an `asset_root` beside a file may mean."""
    roots = {view.sub(section_of(file.key)).label(name, "") for file in files for name in _ROOTS} - {""}
    above = Path(view.file).absolute().parents if view.file else ()
    starts = (*folders, *map(str, list(above)[:_ROOT_LEVELS]))
    places = (os.path.abspath(os.path.join(start, root)) for root in sorted(roots) for start in starts)
    return tuple(dict.fromkeys(filter(os.path.isdir, places)))


def _with_options(view: ConfigView, file: NamedFile) -> ActorSpec:
    """Applies the settings that apps descended from legged_gym keep beside a robot's file, under its names."""
    asset, start = view.sub(section_of(file.key)), view.sub(section_of(section_of(file.key))).sub("init_state")

    def is_on(name: str) -> bool:
        return str(asset.label(name)) == "True"

    # A number there is Isaac Gym's collision filter, of which 0 lets a robot's links touch.
    touches = {"0": True, "-1": True, "True": True, "1": False, "False": False}.get(asset.label("self_collisions"))
    actor = replace(file.actor, self_collision=touches, motion="fixed" if is_on("fix_base_link") else None)
    if file.format != "usd":
        importer = Importer(is_on("collapse_fixed_joints"), is_on("replace_cylinder_with_capsule"))
        actor = replace(actor, importer=importer)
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
        with contextlib.suppress(OSError), open(place, "rb") as file:
            return file.read(len(_POINTER)) != _POINTER
    return False
