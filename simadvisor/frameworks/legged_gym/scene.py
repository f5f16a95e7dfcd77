"""One env: the robot as its config has it, with what the task's code adds."""

from __future__ import annotations

import os
import re

from simadvisor.config.python import SourceReader
from simadvisor.config.view import ConfigView
from simadvisor.frameworks.common import fields
from simadvisor.frameworks.common.forks import ROBOT
from simadvisor.frameworks.common.gym_source import actors
from simadvisor.frameworks.common.gym_source.trace import Trace
from simadvisor.frameworks.legged_gym import code, control, terrain
from simadvisor.frameworks.legged_gym.task import FOLDER_NAME, PHYSX, Task, imported_folders
from simadvisor.scene.spec import ActorSpec, Importer, SceneSpec
from simadvisor.support.notes import Note

_UNREAD = Note(
    "assumed",
    "The code that builds the envs was not read, so each is taken to hold one robot and nothing else.",
    "If it holds more, describe it with `scene`.",
)


def read(view: ConfigView, task: Task, made: Trace) -> tuple[SceneSpec, tuple[Note, ...]]:
    reading, jitter = actors.Reading((_robot(view, task),), True, (_UNREAD,)), None
    if task.code and made.actors:
        reading = _with_code(reading.actors[0], task.code.reader, made)
        jitter = code.reset_jitter(task.code.reader, made)
    ground, layout = terrain.read(view, made.grounds, terrain.JITTER if jitter is None else jitter)
    near = list(task.file.absolute().parents) if task.file else []
    scene = SceneSpec(
        actors=(*reading.actors, ground),
        layout=layout,
        dt=fields.real(view, "sim.dt", 0.005, low=1e-6, high=1) / fields.whole(view, "sim.substeps", 1),
        contact_offset=fields.real(view, f"{PHYSX}.contact_offset"),
        complete=reading.complete,
        episodes=control.read_episodes(view),
        one_aggregate=made.aggregate,
        search_dirs=tuple(dict.fromkeys(map(str, (*near, os.getcwd())))),
    )
    return scene, reading.notes + terrain.notes(view, ground)


def _robot(view: ConfigView, task: Task) -> ActorSpec:
    asset = view.sub("asset")
    x, y, z, w = fields.quaternion(view, "init_state.rot", (0.0, 0.0, 0.0, 1.0))
    joints = fields.mapping(view, "init_state.default_joint_angles").children()
    return ActorSpec(
        ROBOT,
        path=_path(asset.text("file", ""), task),
        position=fields.vector(view, "init_state.pos", 3),
        orientation=(w, x, y, z),
        joint_positions=tuple(
            (re.escape(one.name), fields.real(one, "", 0.0, low=-fields.MAX_LENGTH)) for one in joints
        ),
        motion="fixed" if asset.get("fix_base_link") else None,
        # It is a collision filter: shapes that share one of its bits pass through each other.
        self_collision=asset.get("self_collisions", 0) in (0, -1),
        gravity=False if asset.get("disable_gravity") else None,
        control=control.read_control(view),
        importer=Importer(
            bool(asset.get("collapse_fixed_joints", True)), bool(asset.get("replace_cylinder_with_capsule", True))
        ),
    )


def _path(template: str, task: Task) -> str | None:
    """A folder that nothing names is left out, and the rest is then looked for around the config's file."""
    folders = {**imported_folders(template), **task.folders}
    start = FOLDER_NAME.match(template)
    if start and start[1] not in folders:
        template = template[start.end() :].lstrip("/")
    return os.path.normpath(FOLDER_NAME.sub(lambda name: folders.get(name[1], name[0]), template)) if template else None


def _with_code(robot: ActorSpec, reader: SourceReader, made: Trace) -> actors.Reading:
    """The code says how the robot is loaded. It makes it at its env's origin, and a reset gives the config's pose."""
    name = os.path.basename(robot.path or "")
    index = next((i for i, one in enumerate(made.actors) if name in map(os.path.basename, actors.files(one))), 0)
    return actors.read_actors(reader, made, given={made.actors[index]: robot})
