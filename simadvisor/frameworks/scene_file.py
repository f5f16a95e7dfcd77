"""simadvisor's own scene YAML, for tasks whose config does not describe their scene."""

from __future__ import annotations

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from simadvisor.config.view import ConfigView, Context
from simadvisor.config.yaml_file import read_yaml
from simadvisor.engines import physx
from simadvisor.frameworks import maniskill
from simadvisor.frameworks.base import Framework
from simadvisor.frameworks.common import capacities, fields
from simadvisor.frameworks.common.actors import read_actors
from simadvisor.frameworks.common.editor import ConfigEditor
from simadvisor.frameworks.common.releases import engine_for
from simadvisor.frameworks.gym import buffers
from simadvisor.frameworks.maniskill.settings import MEMORY_KEY, OLDEST, read_memory_config
from simadvisor.job.backends import GYM_KEYS
from simadvisor.job.editor import Edits
from simadvisor.job.learner import Learner, step_for
from simadvisor.job.model import Camera, Job
from simadvisor.job.settings import Settings
from simadvisor.scene.spec import LAYOUT_PARSERS, Layout, SceneSpec

SCENE_MARKER = "simadvisor_scene"
VERSION = 1

_SCENE = ("actors", "stage", "layout", "dt", "contact_offset", "complete", "one_aggregate")
_JOB = ("name", "framework", "num_envs", "capacities", "learner", "cameras", "viewer")
_LEARNER = (
    *("name", "horizon", "minibatch_size", "minibatches", "multiple_of", "minimum"),
    *("layers", "recurrent_units", "observations", "actions", "replay_size"),
)
# A default that OmegaConf's grammar takes only in quotes, as in `${oc.env:ROBOTS,~/robots}`. A scene file needs none.
_BARE_DEFAULT = re.compile(r"""(\$\{oc\.(?:env|select):[\w.]+,)(?![\w\s/+.$%*@?|:-]*})([^{}\[\],'"\\]+)}""", re.ASCII)


def recognises(view: ConfigView) -> bool:
    # Without its marker a scene file is still taken, in order to say that the marker is missing.
    return view.has(SCENE_MARKER) or (view.is_mapping("actors") and set(view.names()) <= {*_SCENE, *_JOB})


def read(view: ConfigView, context: Context) -> Job:
    view = _with_quoted_defaults(view)
    scene = _scene(view, fields.config_folder(context) or Path())
    on_gym = any(fields.given(view, f"capacities.{key}") for key in GYM_KEYS)
    is_maniskill, engine = _is_maniskill(view), physx.GYM_PREVIEW if on_gym else physx.MEASURED
    return Job(
        framework="maniskill" if is_maniskill else "generic",
        task=view.label("name", context.file.stem if context.file else None),
        num_envs=view.env_count("num_envs", 4096),
        scene=scene,
        settings=read_memory_config(view, context) if is_maniskill else _settings(view, context, on_gym),
        engine=engine_for(*OLDEST) if is_maniskill else engine,
        learner=_learner(view),
        viewer=view.flag("viewer", False),
        bare_engine=is_maniskill,
        cameras=tuple(_camera(entry) for entry in fields.mapping(view, "cameras").children() if entry.get()),
        notes=capacities.ignored_keys(view, ["capacities"], GYM_KEYS) if on_gym else (),
    )


def read_file(path: Path) -> tuple[SceneSpec, Learner]:
    """Returns a file's scene, with relative paths taken from its folder, and what it says of the learner."""
    view = _with_quoted_defaults(ConfigView(read_yaml(path), path))
    return _scene(view, path.parent), _learner(view)


def _with_quoted_defaults(view: ConfigView) -> ConfigView:
    def quoted(node: Any) -> Any:
        return _BARE_DEFAULT.sub(lambda m: f"{m[1]}'{m[2].strip()}'}}", node) if isinstance(node, str) else node

    has_any = any(isinstance(node, str) and _BARE_DEFAULT.search(node) for _, node in view.walk())
    return ConfigView(fields.mapped(view.raw(), quoted), view.file) if has_any else view


def _settings(view: ConfigView, context: Context, on_gym: bool) -> Settings:
    block = fields.mapping(view, "capacities", (*physx.DEFAULTS, *GYM_KEYS))
    gym = buffers.read(view, context, "capacities", "num_envs")
    if on_gym:
        return gym
    settings = capacities.read_settings(view, context, "capacities", physx.DEFAULTS, "num_envs")
    sizes = {key: settings.current[key] for key in physx.DEFAULTS if fields.given(block, key)}
    return replace(settings, on_gym=gym.with_values(sizes))


def _is_maniskill(view: ConfigView) -> bool:
    return bool(fields.choice(view, "framework", ("generic", "maniskill")) == "maniskill")


def _scene(view: ConfigView, folder: Path) -> SceneSpec:
    if not fields.given(view, SCENE_MARKER):
        raise view.error("", f"needs the line `{SCENE_MARKER}: {VERSION}` to be read as a scene file")
    if (version := view.count(SCENE_MARKER)) != VERSION:
        raise view.error(SCENE_MARKER, f"is {version}, but this simadvisor reads only version {VERSION}")
    if _is_maniskill(view) and fields.given(view, "capacities"):
        raise view.error("capacities", f"does not apply to ManiSkill; use `{MEMORY_KEY}` and its key names")
    # A Hydra app's whole config may be a scene, and then it also holds Hydra's node and ours.
    extra = ("sim_config",) if _is_maniskill(view) else ()
    fields.mapping(view, known=(SCENE_MARKER, *_SCENE, *_JOB, *extra, *filter(view.has, ("hydra", "advisor"))))
    base = maniskill.read_world(view) if _is_maniskill(view) else SceneSpec()
    actors, stage = read_actors(fields.mapping(view, "actors")), view.text("stage")
    if bool(actors) == bool(stage):
        raise view.error("", "must have either `actors`, with at least one, or a `stage`")
    return replace(
        base,
        actors=actors,
        file=stage and _stage_file(stage, folder),
        layout=_layout(view, base.layout),
        dt=fields.time_step(view, "dt", base.dt),
        contact_offset=fields.real(view, "contact_offset", base.contact_offset),
        complete=view.flag("complete", True),
        one_aggregate=view.flag("one_aggregate", False),
        search_dirs=(str(folder.absolute()),),
    )


def _stage_file(path: str, folder: Path) -> str:
    """Like an actor's file, it is looked for beside the scene file, and only then in the working folder."""
    beside = folder / os.path.expanduser(path)
    return str(beside) if os.path.exists(beside) or not os.path.exists(path) else path


def _layout(view: ConfigView, base: Layout) -> Layout:
    entry = fields.mapping(view, "layout", LAYOUT_PARSERS)
    return Layout(**{name: entry.parse(name, parse, getattr(base, name)) for name, parse in LAYOUT_PARSERS.items()})


def _learner(view: ConfigView) -> Learner:
    entry = fields.mapping(view, "learner", _LEARNER)
    name = fields.choice(entry, "name", ("rl_games", "rsl_rl", "skrl", "sb3"), "")
    horizon, minibatch = fields.whole(entry, "horizon", high=2**20), fields.whole(entry, "minibatch_size")
    multiple = fields.whole(entry, "multiple_of")
    # rl_games asserts that the minibatch size divides the batch, as do most learners that a project writes itself.
    divides = horizon and minibatch and (name == "rl_games" or not (name or multiple))
    if not isinstance(entry.get("layers", []), list):
        raise entry.error("layers", "must be a list of widths")
    learner = Learner(
        name=name,
        step=step_for(minibatch, horizon) if divides else 1,
        minimum=entry.env_count("minimum", 1),
        horizon=horizon,
        minibatch_size=minibatch,
        minibatch_keys=(entry.path("minibatch_size"),) if divides else (),
        minibatches=fields.whole(entry, "minibatches"),
        layers=tuple(fields.whole(layer, "", 1) for layer in entry.children("layers")),
        recurrent_units=fields.whole(entry, "recurrent_units", 0, low=0),
        observations=fields.whole(entry, "observations"),
        actions=fields.whole(entry, "actions"),
        replay_size=fields.whole(entry, "replay_size", 0, low=0),
        stores_on_gpu=name != "sb3",
    )
    return learner.with_multiple(multiple) if multiple else learner


def _camera(entry: ConfigView) -> Camera:
    fields.require(fields.mapping(entry, known=("width", "height", "outputs")), "width", "height")
    width, height = (fields.whole(entry, side, high=2**16) for side in ("width", "height"))
    return Camera(entry.name, width, height, fields.whole(entry, "outputs", 1, high=64))


class _Editor(ConfigEditor):
    def self_collision_off(self, actor: str) -> Edits | None:
        return self.setting(self._entry(actor).path("self_collision"), False) if self.actors(actor) else None

    def one_hull(self, actor: str) -> Edits | None:
        key = self._entry(actor).path("importer.approximation")
        return self.setting(key, "convex_hull") if self.actors(actor) else None

    def actor_offset(self, actor: str, offset: float) -> Edits | None:
        return self.setting(self._entry(actor).path("contact_offset"), offset) if self.actors(actor) else None

    def scene_offset(self, offset: float) -> Edits | None:
        return self.setting("contact_offset", offset)

    def spacing(self, metres: float) -> Edits | None:
        return self.setting("layout.spacing", metres)

    def spawn_points(self, count: int) -> Edits | None:
        return self.setting("layout.spawn_points", count)

    def env_ids(self) -> Edits | None:
        return self.setting("layout.isolation", "env_ids")

    def coarser_terrain(self, actor: str, factor: int) -> Edits | None:
        return self.cell_at(self._entry(actor).path("terrain.cell"), actor, factor)

    def file(self, actor: str, old: str, new: str) -> Edits | None:
        entry = self._entry(actor)
        keys = [key for key in fields.leaves(entry) if fields.name_of(key) == "file"]
        named = [key for key in keys if old.endswith(entry.label(key, "").replace("\\", "/").rpartition("/")[2])]
        return self.setting_all([entry.path(key) for key in (keys if len(keys) == 1 else named[:1])], new)

    def stage(self, new: str) -> Edits | None:
        return self.setting("stage", new) if self.scene.file else None

    def _entry(self, actor: str) -> ConfigView:
        """A grid numbers the copies of its entry."""
        entries = {entry.name: entry for entry in self.view.children("actors")}
        return entries.get(actor) or entries.get(re.sub(r"_\d+$", "", actor)) or ConfigView({})


FRAMEWORK = Framework("scene_file", "a scene file", recognises, read, _Editor)
