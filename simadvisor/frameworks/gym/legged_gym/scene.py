"""One env: the robot as its config has it, with what the task's code adds."""

from __future__ import annotations

import ast
import contextlib
import os
import re
import sys
from typing import Any, Iterator

from simadvisor.config.python import Call, RaisedError, SourceReader, TooLongError, Unknown
from simadvisor.config.view import ConfigView
from simadvisor.errors import AdvisorError
from simadvisor.frameworks.common import fields
from simadvisor.frameworks.common.forks import ROBOT
from simadvisor.frameworks.gym import actors
from simadvisor.frameworks.gym.legged_gym import terrain
from simadvisor.frameworks.gym.legged_gym.task import PHYSX, Task
from simadvisor.frameworks.gym.trace import Trace, follow
from simadvisor.scene.spec import ActorSpec, Control, Episodes, Importer, JointSetting, SceneSpec
from simadvisor.support.notes import Note

_UNREAD = Note(
    "assumed",
    "The code that builds the envs was not read, so each is taken to hold one robot and nothing else.",
    "If it holds more, describe it with `scene`.",
)

_ALL_JOINTS = (".*",)
_RESET_SHARE = 0.5  # A reset puts each joint at 0.5 to 1.5 times its default angle.
_LARGEST = 1e12
_FOLDER_NAME = re.compile(r"\{([A-Za-z_]\w*)\}")  # Such as {LEGGED_GYM_ROOT_DIR}, at the start of an asset's path.
_RESET = "_reset_root_states"


def read_scene(view: ConfigView, task: Task, made: Trace) -> tuple[SceneSpec, tuple[Note, ...]]:
    reading, jitter = actors.Reading((_robot(view, task),), True, (_UNREAD,)), None
    if task.reader and made.actors:
        reading = _with_code(reading.actors[0], task.reader, made)
        jitter = reset_jitter(task.reader, made)
    ground, layout = terrain.read(view, made.grounds, terrain.JITTER if jitter is None else jitter)
    near = list(task.file.absolute().parents) if task.file else []
    scene = SceneSpec(
        actors=(*reading.actors, ground),
        layout=layout,
        dt=fields.time_step(view, "sim.dt", 0.005) / fields.whole(view, "sim.substeps", 1),
        contact_offset=fields.real(view, f"{PHYSX}.contact_offset"),
        complete=reading.complete,
        episodes=read_episodes(view),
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
        joint_positions=tuple((re.escape(one.name), fields.signed(one, "", 0.0)) for one in joints),
        motion="fixed" if asset.get("fix_base_link") else None,
        # It is a collision filter: shapes that share one of its bits pass through each other.
        self_collision=asset.get("self_collisions", 0) in (0, -1),
        gravity=False if asset.get("disable_gravity") else None,
        control=read_control(view),
        importer=Importer(
            bool(asset.get("collapse_fixed_joints", True)), bool(asset.get("replace_cylinder_with_capsule", True))
        ),
    )


def _path(template: str, task: Task) -> str | None:
    """A folder that no package names, be it read or imported, is left out. The rest is looked for around the config."""
    packages = [getattr(module, "__dict__", {}) for name, module in list(sys.modules.items()) if "." not in name]
    values = ((name, one.get(name)) for name in _FOLDER_NAME.findall(template) for one in (*packages, task.folders))
    folders = {name: os.fspath(value) for name, value in values if isinstance(value, (str, os.PathLike))}
    start = _FOLDER_NAME.match(template)
    if start and start[1] not in folders:
        template = template[start.end() :].lstrip("/")
    return os.path.normpath(_FOLDER_NAME.sub(lambda one: folders.get(one[1], one[0]), template)) if template else None


def _with_code(robot: ActorSpec, reader: SourceReader, made: Trace) -> actors.Reading:
    """The code says how the robot is loaded. It makes it at its env's origin, and a reset gives the config's pose."""
    name = os.path.basename(robot.path or "")
    index = next((i for i, one in enumerate(made.actors) if name in map(os.path.basename, actors.files(one))), 0)
    return actors.read_actors(reader, made, given={made.actors[index]: robot})


def read_control(view: ConfigView) -> Control:
    """Returns how a task drives and resets its robot. That only refines the estimate, so it may be left out."""
    with contextlib.suppress(AdvisorError):
        links = (one.text("", "") for one in view.children("asset.terminate_after_contacts_on"))
        joints = (*_drives(view.sub("control")), JointSetting(_ALL_JOINTS, "scatter", _RESET_SHARE, share_of="start"))
        return Control(joints, fatal_links=tuple(map(_containing, links)))
    return Control()


def read_episodes(view: ConfigView) -> Episodes:
    """Its training script starts each env at a random point of its episode."""
    with contextlib.suppress(AdvisorError):
        step = fields.time_step(view, "sim.dt", 0.005)
        return Episodes(step * fields.whole(view, "control.decimation", 1, high=1000), staggered=True)
    return Episodes(staggered=True)


def _drives(control: ConfigView) -> Iterator[JointSetting]:
    kind = control.text("control_type", "P")
    if kind == "T":
        yield JointSetting(_ALL_JOINTS, "swing", 0.0)
        yield from _by_joint(control, "action_scale", "effort")
    elif kind != "V":  # Where an action is a speed, the joints may go anywhere.
        for key, name in (("stiffness", "stiffness"), ("damping", "damping"), ("action_scale", "swing")):
            yield from _by_joint(control, key, name)


def _by_joint(control: ConfigView, key: str, name: Any) -> Iterator[JointSetting]:
    """A value is a number, or a mapping from parts of joints' names to numbers. Of a list, the largest counts."""
    if control.is_mapping(key):
        for entry in control.children(key):
            if entry.get() is not None:  # Else it could not be worked out.
                yield JointSetting((_containing(entry.name),), name, _size(entry))
    elif control.get(key) is not None:
        yield JointSetting(_ALL_JOINTS, name, max(map(_size, control.children(key) or [control.sub(key)])))


def _size(entry: ConfigView) -> float:
    return float(abs(fields.real(entry, "", 0.0, low=-_LARGEST, high=_LARGEST)))


def _containing(part: str) -> str:
    return f".*{re.escape(part)}.*"


def follow_env(task: Task) -> Trace:
    """Returns what the task's env class asks of Isaac Gym, which may be further actors or other importer options."""
    reader, config = task.reader, fields.mapped(task.data)  # The code changes its config as it goes.
    if not (reader and task.env and isinstance(config.get("env"), dict)):
        return Trace()
    config["env"]["num_envs"] = Unknown("the env count")
    return follow(reader, lambda: reader.call(task.env, (), {**task.kwargs, "cfg": config}))


def reset_jitter(reader: SourceReader, made: Trace) -> float | None:
    """Returns how far a reset moves a robot from its spawn point, or None if the code does not show."""
    if made.task is None or not made.task.owner(_RESET):
        return None
    spans: list[Any] = []

    def see(call: Call) -> Any:
        statement = reader.at and reader.at[1]
        if isinstance(statement, ast.AugAssign) and "root_state" in ast.dump(statement.target) and "rand" in call.name:
            spans.append(reader.compute(lambda low, high: abs(high - low) / 2, call.arg(0), call.arg(1)))
        return NotImplemented

    reader.watch = see
    with contextlib.suppress(RaisedError, TooLongError), reader.within_limits():
        reader.call(reader.attribute(made.task, _RESET))
        return 0.0 if not spans else min(spans[0], 1e3) if isinstance(spans[0], float) else None
    return None
