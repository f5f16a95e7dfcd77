"""What can be known of a task that is in no stock table: the asset files that its config names."""

from __future__ import annotations

import os
import re
from typing import Mapping

from simadvisor.config.view import ConfigView, Context
from simadvisor.frameworks.common import fields
from simadvisor.scene.spec import ActorSpec, SceneSpec
from simadvisor.support.notes import Note

ROBOT = "robot"
SPACING = 2.5  # Metres, where the config gives none.

_ASSET = re.compile(r"\.(usd[acz]?|urdf|xml|mjcf)$", re.IGNORECASE)
_FILLER = re.compile(r"assets?|file_?names?|files?|paths?|usd|urdf|mjcf|^(env|task|sim)$", re.IGNORECASE)
_OBJECT_TYPES = ("block", "egg", "pen")  # The hand tasks name a file for each, and `objectType` picks one.
MAX_ACTORS = 64


def actors(view: ConfigView) -> tuple[ActorSpec, ...]:
    """Returns an actor for each asset file under `task`, named after its key; with none, one that is a guess."""
    task = view.sub("task")
    return tuple(actors_by_key(task, fields.leaves(task)).values()) or (ActorSpec(ROBOT),)


def actors_by_key(task: ConfigView, leaves: Mapping[str, object]) -> dict[str, ActorSpec]:
    unused = set(_OBJECT_TYPES) - {task.label("env.objectType")} if task.has("env.objectType") else set()
    found: dict[str, ActorSpec] = {}
    for key, node in leaves.items():
        # `label` gives an interpolation that cannot be resolved as it is written, so it is not taken for a path.
        if not isinstance(node, str) or not _ASSET.search(task.label(key, "")) or _name(key) in unused:
            continue
        if len(found) == MAX_ACTORS:
            raise task.error("", f"names over {MAX_ACTORS} asset files; describe its scene with `scene`")
        taken = any(actor.name == _name(key) for actor in found.values())
        found[key] = ActorSpec(f"{_name(key)}_{len(found)}" if taken else _name(key), path=fields.path_at(task, key))
    return found


def notes(scene: SceneSpec) -> tuple[Note, ...]:
    """Says how the actors were found, if any were."""
    if not any(actor.path for actor in scene.actors):
        return ()
    message = "This is not a stock task: each asset file that its config names is taken for one actor at the origin."
    return (Note("assumed", message, "Describe the scene with `scene` for a closer estimate."),)


def search_dirs(context: Context, *relative: str) -> tuple[str, ...]:
    """Returns the folders for relative asset paths: `relative` to the config folder, then the usual places."""
    folder = fields.config_folder(context)
    near = [os.path.join(folder, path) for path in (*relative, "..", "../..", ".")] if folder else []
    return tuple(dict.fromkeys(os.path.abspath(path) for path in (*near, os.curdir)))


def _name(key: str) -> str:
    """Returns "franka" for `env.asset.assetFileNameFranka` or `env.franka.usd_path`."""
    for part in reversed(key.split(".")):
        name = _FILLER.sub("", part).strip("_").lower()
        if name and not name.isdecimal():
            return name
    return ROBOT
