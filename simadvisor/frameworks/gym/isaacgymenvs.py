"""IsaacGymEnvs and its forks. A stock task's actors come from a table, and those of a fork's own from its Python."""

from __future__ import annotations

import ast
import contextlib
import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any, Iterator

from simadvisor.config import objects
from simadvisor.config.python import Class, Project, SourceReader, Unknown
from simadvisor.config.python.project import parse
from simadvisor.config.python.values import Function
from simadvisor.config.view import ConfigView, Context
from simadvisor.engines import physx
from simadvisor.errors import AdvisorError
from simadvisor.frameworks.base import Framework, LogMark
from simadvisor.frameworks.common import capacities, fields, forks, gym_tasks
from simadvisor.frameworks.common.editor import in_code
from simadvisor.frameworks.common.fields import ON_CPU, parse_device
from simadvisor.frameworks.common.gym_tasks import GYM_NUM_ENVS, GYM_PHYSX
from simadvisor.frameworks.common.repositories import is_root
from simadvisor.frameworks.gym import actors, buffers, trace
from simadvisor.job.backends import GYM_PAIRS
from simadvisor.job.editor import Edits
from simadvisor.job.model import Job
from simadvisor.scene.spec import ActorSpec, Importer, SceneSpec
from simadvisor.support.files import read_text
from simadvisor.support.notes import Note
from simadvisor.support.units import MIB

_ASSETS = "../../assets"  # From the config folder, and from the `tasks` folder beside it.
_SPACING_KEYS = ("task.env.envSpacing", "task.env.env_spacing")  # An env reaches this far each way from its origin.

# PhysX's own error format, which Isaac Gym alone among the frameworks leaves as it is.
_BARE_ERROR = (
    rb"\A(?=.*(?:physx|pxg|sapien)).*\d\):(?:internalerror|invalid(?:parameter|operation)|outofmemory|warning):"
)
# They stand for any app on Isaac Gym. What the engine itself prints outranks any name in a path. The names come last,
# since that of OmniIsaacGymEnvs holds Isaac Gym's.
_LOG_MARKS = (
    LogMark(0, rb"carb\.gym|usinggpuphysx|notconnectedtopvd"),
    LogMark(0, _BARE_ERROR, unless=rb"pxgpudynamicsmemoryconfig"),  # That name is newer than Isaac Gym.
    LogMark(9, rb"isaacgym|legged_gym|gymtorch"),
)

# Where a fork lists its own tasks.
_MAP = "isaacgym_task_map"
_MAP_FILES = ("tasks/__init__.py", "*/tasks/__init__.py", "envs/__init__.py", "*/envs/__init__.py")
_MAX_DEPTH = 16
_MOST_TRIES = 8  # Each reads the task anew.

# A fork's shell scripts have the overrides that it trains with. Its config's defaults often do not.
_SCRIPTS = ("*.sh", "*/*.sh")
_MOST_SCRIPTS = 64
# A plain word, which needs no quotes in any shell.
_OVERRIDE = re.compile(r"(?<!\S)task\.(\w+(?:\.[A-Za-z_]\w*){0,8})=([A-Za-z_][\w+./-]*)(?!\S)")


def read(view: ConfigView, context: Context) -> Job:
    task = gym_tasks.find_stock("isaacgymenvs", view)
    scene = _scene(view, context, task)
    cameras, notes = gym_tasks.cameras(view, "task.env.enableCameraSensors")
    # It sets each key of the section on a native object, where an unknown one stops the run.
    notes += buffers.key_notes(view, GYM_PHYSX, "rejected-value", "Isaac Gym fails on the key `{}`.")
    notes += capacities.rejected_values(view, [GYM_NUM_ENVS, f"{GYM_PHYSX}.{GYM_PAIRS}"])
    if task.actors:
        notes += (gym_tasks.stock_note(view, FRAMEWORK.title),)
    else:
        scene, scene_notes = _scene_from_source(view, context, scene) or (scene, forks.notes(scene))
        notes += scene_notes
    device = parse_device(view.text("sim_device", "cuda:0").lower())
    on_gpu, on_flex = device.kind in ("cuda", "gpu"), view.text("task.physics_engine", "physx").lower() == "flex"
    return Job(
        framework="isaacgymenvs",
        task=view.label("task.name", context.task),
        num_envs=fields.env_count(view, GYM_NUM_ENVS),
        scene=scene,
        settings=buffers.read(view, context, GYM_PHYSX, GYM_NUM_ENVS),
        engine=physx.GYM_PREVIEW,
        learner=gym_tasks.learner(view, task),
        viewer=not view.flag("headless", True) or view.flag("capture_video", False),
        cameras=cameras,
        device=gym_tasks.device(view, device.ordinal if on_gpu else 0),
        multi_gpu=view.flag("multi_gpu", False),
        not_applicable="The physics engine is Flex, not PhysX." if on_flex else _why_not(view, on_gpu),
        unchecked=on_flex,
        notes=notes,
    )


def _why_not(view: ConfigView, on_gpu: bool) -> str | None:
    if view.raw("sim_device") == "???":  # The script fills it in, and the keys below follow it.
        return None
    uses_gpu = view.flag(f"{GYM_PHYSX}.use_gpu", on_gpu) or (on_gpu and view.flag("task.sim.use_gpu_pipeline", True))
    return None if uses_gpu else ON_CPU


def _scene(view: ConfigView, context: Context, task: gym_tasks.StockTask) -> SceneSpec:
    actors = task.actors or tuple(_imported(actor, view) for actor in forks.actors(view))
    key = next(filter(view.has, _SPACING_KEYS), _SPACING_KEYS[0])
    spacing = 2 * fields.real(view, key, forks.SPACING / 2)
    scene = gym_tasks.scene(view, task, (*actors, fields.GROUND), spacing)
    root = view.text("task.env.asset.assetRoot", _ASSETS)
    aggregates = view.get("task.env.aggregateMode") or view.get("task.env.aggregate_mode")
    return replace(
        scene,
        dt=scene.dt and scene.dt / (view.count("task.sim.substeps", 2) or 1),
        one_aggregate=bool(aggregates or task.facts.flag("aggregate")),
        # Some tasks take `assetRoot` from their own folder, and others from the working directory.
        search_dirs=forks.search_dirs(context, root, os.path.abspath(root), _ASSETS),
    )


def _imported(actor: ActorSpec, view: ConfigView) -> ActorSpec:
    """Applies the importer options that forks keep beside their robot's path, under the stock tasks' names."""
    sections = [view.sub(f"task.env.{name}") for name in ("urdfAsset", "asset")]

    def option(*names: str) -> bool:
        return any(section.get(name) is True for section in sections for name in names)

    if actor.name != forks.ROBOT:
        return actor
    importer = Importer(
        merge_fixed_joints=option("collapseFixedJoints", "collapse_fixed_joints"),
        cylinders_to_capsules=option("replaceCylinderWithCapsule", "replace_cylinder_with_capsule"),
        approximation="convex_decomposition" if option("vhacdEnabled", "vhacd_enabled") else None,
    )
    return replace(actor, importer=importer, motion="fixed" if option("fixBaseLink", "fix_base_link") else None)


def _scene_from_source(
    view: ConfigView, context: Context, scene: SceneSpec
) -> tuple[SceneSpec, tuple[Note, ...]] | None:
    """Returns `scene` with the actors that the task's code makes, or None if that code or its actors were not found."""
    folder = fields.config_folder(context)
    if folder is None:
        return None
    home = Path(os.path.abspath(folder)).parent  # The training script is beside the config folder.
    root = next((one for one in (home, home.parent) if is_root(one)), home)
    reader, made = _follow(view, home, root, {})
    if not made.actors or made.actors[0].place is None:
        return None
    reading = actors.read_actors(reader, made, scene.actors)
    notes = reading.notes
    if _shapeless(reading) and not context.live and (remedy := _remedy(view, home, root)):
        notes = tuple(replace(one, help=remedy) if one.code == "unsupported-feature" else one for one in notes)
    file = reader.project.shown(made.actors[0].place.file)
    message = f"The actors are read from {file}, posed as it creates them. What a reset then does to them is not read."
    shared = (actor for actor in scene.actors if actor.shared)
    scene = replace(scene, actors=(*reading.actors, *shared), complete=reading.complete, one_aggregate=made.aggregate)
    return scene, (Note("assumed", message, "If they differ, describe the env with `scene`."), *notes)


def _follow(view: ConfigView, home: Path, root: Path, changed: dict[str, str]) -> tuple[SourceReader, trace.Trace]:
    reader, config = SourceReader(Project(root, (home, root, Path.cwd()))), _resolved(view.sub("task"))
    config.setdefault("env", {})["numEnvs"] = Unknown("the env count")
    objects.write(config, changed)
    name = view.label("task.name", "")
    return reader, trace.follow(reader, lambda: reader.call(_task_class(reader, home, name), [config]))


def _shapeless(reading: actors.Reading) -> bool:
    return any(not (actor.path or actor.primitive or actor.choices) for actor in reading.actors)


def _remedy(view: ConfigView, home: Path, root: Path) -> str | None:
    """Names the first override of the fork's scripts with which its code shows what every actor is made from."""
    scripts = _scripted_values(root)
    others = [(key, new) for key, new in scripts if isinstance(old := view.raw(f"task.{key}"), str) and old != new]
    for key, new in others[:_MOST_TRIES]:
        reader, made = _follow(view, home, root, {key: new})
        if made.actors and not _shapeless(actors.read_actors(reader, made)):
            return f"Add `task.{key}={new}` to the command, as {reader.project.shown(scripts[key, new])} does."
    return None


def _task_class(reader: SourceReader, home: Path, name: str) -> Class | Function | None:
    """Returns what a task map has under the name."""
    near = [file for pattern in _MAP_FILES for file in sorted(home.glob(pattern))]
    for file in _with_the_rest(near, reader.project):
        with contextlib.suppress(AdvisorError):
            tasks = reader.attribute(reader.module(file, tree=_with_one_task(parse(file), name)), _MAP, None)
            if isinstance(tasks, dict) and isinstance(found := tasks.get(name), (Class, Function)):
                return found
    return None


def _with_one_task(tree: ast.Module, name: str) -> ast.Module:
    """Takes the other tasks out of the map, so that their files need not be read."""
    for node in (node for node in tree.body if isinstance(node, ast.Assign)):
        if isinstance(node.value, ast.Dict) and getattr(node.targets[0], "id", "") == _MAP:
            kept = [pair for pair in zip(node.value.keys, node.value.values) if getattr(pair[0], "value", name) == name]
            node.value.keys, node.value.values = [key for key, _ in kept], [value for _, value in kept]
    return tree


def _with_the_rest(near: list[Path], project: Project) -> Iterator[Path]:
    """The whole project is searched only if it is marked as one, since its folder may otherwise be anything."""
    yield from near
    if is_root(project.root):
        yield from (file for file in project.holding(f"{_MAP} =".encode()) if file not in near)


def _resolved(view: ConfigView, depth: int = 0) -> Any:
    """Returns plain data, in which a value that cannot be resolved, or comes from the environment, is unknown."""
    raw = view.raw()
    if not isinstance(raw, (str, dict, list, tuple)):
        return raw
    if depth < _MAX_DEPTH and view.is_mapping():
        return {child.name: _resolved(child, depth + 1) for child in view.children()}
    with contextlib.suppress(AdvisorError):
        value = view.get()
        if not isinstance(value, str) or view.label("") == value:
            return value
    return Unknown(f"`{view.path()}`, which is not resolved")


def _scripted_values(root: Path) -> dict[tuple[str, str], Path]:
    """Returns the first script with each key under `task` and value that is a word. Training scripts come first."""
    scripts = sorted(file for pattern in _SCRIPTS for file in root.glob(pattern))
    found: dict[tuple[str, str], Path] = {}
    for script in sorted(scripts, key=lambda file: "train" not in file.name)[:_MOST_SCRIPTS]:
        with contextlib.suppress(AdvisorError):
            for pair in _OVERRIDE.findall(re.sub(r"(?m)^\s*#.*", "", read_text(script, MIB))):
                found.setdefault(pair, script)
    return found


class _Editor(gym_tasks.GymTaskEditor):
    def self_collision_off(self, actor: str) -> Edits | None:
        sentence = f"In the task's `gym.create_actor` call for `{actor}`, pass 1 as the sixth argument, `filter`."
        return in_code(sentence, actor, self_collision=False) if self.actors(actor) else None

    def spacing(self, metres: float) -> Edits | None:
        return self.spacing_at(_SPACING_KEYS, metres, 0.5)


FRAMEWORK = Framework(
    name="isaacgymenvs",
    title="IsaacGymEnvs",
    recognises=lambda view: gym_tasks.repository(view) == "isaacgymenvs",
    read=read,
    editor=_Editor,
    backends=("isaacgym",),
    task_key="task",
    log_marks=_LOG_MARKS,
    spelling=buffers.SPELLING,
)
