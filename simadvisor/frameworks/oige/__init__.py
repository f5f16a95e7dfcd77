"""OmniIsaacGymEnvs and its forks."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from simadvisor.config.view import ConfigView, Context
from simadvisor.engines import physx
from simadvisor.frameworks.base import Framework, LogMark, Spelling
from simadvisor.frameworks.common import capacities, fields, forks, gym_tasks, identity, releases
from simadvisor.frameworks.common.fields import ON_CPU
from simadvisor.frameworks.common.gym_tasks import GYM_NUM_ENVS, GYM_PHYSX
from simadvisor.frameworks.oige import hook
from simadvisor.job.editor import Edits
from simadvisor.job.model import Identity, Job
from simadvisor.job.settings import Settings
from simadvisor.scene.spec import ActorSpec, SceneSpec
from simadvisor.support.notes import Note
from simadvisor.support.units import KIB, format_size

OLDEST = ("Isaac Sim", "2022.2.0")  # The oldest release that it runs on.

_ASSET_ROOT = "http://omniverse-content-production.s3-us-west-2.amazonaws.com/Assets/Isaac/4.0/Isaac/"
_DEFAULTS = {
    **{key: value for key, value in physx.DEFAULTS.items() if key != "gpu_max_deformable_surface_contacts"},
    "gpu_found_lost_pairs_capacity": KIB,
}
_GROUND_PRIM = "/World/defaultGroundPlane"
_STACK = "gpu_collision_stack_size"
_NOT_THE_SCENE = re.compile(r"env\.numEnvs|sim\.(enable_viewport|(physx\.)?(gpu_\w+|use_gpu\w*|worker_thread_count))")
_UNSET = -1  # In an actor's block: keep what the asset says.
# Keys that came with a release, which runs on no older Isaac Sim.
_CAME_WITH = {"extras": "4.0", "kit_app": "2023.1.0", "warp": "2023.1.0", "evaluation": "2023.1.0"}
_PHYSX_OF_2023 = (5, 3, 0)


@dataclass(frozen=True)
class _Settings(Settings):
    """The 2022 releases pass on every capacity but the collision stack's size."""

    code_of_2022: bool = False  # A fork may keep that code, and run it on a later Isaac Sim.

    def on_engine(self, engine: physx.PhysX) -> tuple[Settings, tuple[Note, ...]]:
        path = self.keys.get(_STACK)
        if path is None or (engine.version >= _PHYSX_OF_2023 and not self.code_of_2022):
            return super().on_engine(engine)
        keys = {key: path for key, path in self.keys.items() if key != _STACK}
        current = {**self.current, _STACK: _DEFAULTS[_STACK]}
        settings, notes = replace(self, keys=keys, current=current, typed=self.typed - {_STACK}).on_engine(engine)
        if path not in self.absent:
            message = f"OmniIsaacGymEnvs 2022 drops `{_STACK}`, so the stack stays at {format_size(current[_STACK])}."
            remedy = "Set `physxScene:gpuCollisionStackSize` in the task's code, and give the size with `--capacity`."
            notes += (Note("ignored-key", message, remedy, where=path),)
        return settings, notes


def read(view: ConfigView, context: Context) -> Job:
    task = gym_tasks.find_stock("oige", view)
    signs = [release for key, release in _CAME_WITH.items() if view.has(key)]
    # Every release has `mt_timeout`, so a config with it and no later key is the root config of 2022.
    code_of_2022 = view.has("mt_timeout") and not signs
    values = vars(capacities.read_settings(view, context, GYM_PHYSX, _DEFAULTS, GYM_NUM_ENVS))
    settings = _Settings(**values, code_of_2022=code_of_2022)
    cameras, notes = gym_tasks.cameras(view, "task.sim.enable_cameras")
    notes += capacities.ignored_keys(view, [GYM_PHYSX], _DEFAULTS)
    notes += capacities.rejected_values(view, settings.keys.values(), floats_pass=True)  # USD casts a float.
    notes += capacities.rejected_values(view, [GYM_NUM_ENVS]) + _minibatch_notes(view)
    scene = _scene(view, context, task)
    stack = task.facts.count("collision_stack")
    if stack and not code_of_2022:
        keys = {key: path for key, path in settings.keys.items() if key != _STACK}
        settings = replace(settings, current={**settings.current, _STACK: stack}, keys=keys)
        notes += (Note("assumed", f"The task's Python sets `{_STACK}` to {format_size(stack)}; no config changes it."),)
    # The GPU pipeline forces GPU physics, whatever `sim_device` says.
    on_gpu = view.flag("task.sim.use_gpu_pipeline", True) or view.flag(f"{GYM_PHYSX}.use_gpu", False)
    return Job(
        framework="oige",
        task=view.label("task.name", context.task),
        num_envs=fields.env_count(view, GYM_NUM_ENVS),
        scene=scene,
        settings=settings,
        engine=releases.engine_for(*OLDEST, signs),
        learner=gym_tasks.learner(view, task),
        viewer=not view.flag("headless", True) or any(map(view.flag, ("enable_livestream", "enable_recording"))),
        cameras=cameras,
        device=gym_tasks.device(view, view.count("device_id", 0)),
        multi_gpu=view.flag("multi_gpu", False),
        not_applicable=None if on_gpu or context.on_gpu else ON_CPU,
        notes=notes,
        scene_notes=(gym_tasks.stock_note(view, FRAMEWORK.title),) if task.actors else forks.notes(scene),
        identity=Identity(identity.digest(view.sub("task"), _NOT_THE_SCENE)),
    )


def _scene(view: ConfigView, context: Context, task: gym_tasks.StockTask) -> SceneSpec:
    actors = {}
    for actor in task.actors:
        located = replace(actor, path=actor.path and _ASSET_ROOT + actor.path)
        actors[actor.name] = _configured(located, view, task.blocks[actor.name])
    # No stock config names a file, so one that does has been changed, whatever its task is called.
    own = [actor for actor in forks.actors(view) if actor.path] if task.actors else _fork_actors(view)
    for actor in own:
        base = actors.get(actor.name) or _configured(actor, view, _block_of(actor, view))
        actors[actor.name] = replace(base, path=actor.path, primitive=None)
    ground = (fields.GROUND,) if view.flag("task.sim.add_ground_plane", True) else ()
    spacing = task.facts.real("spacing") or fields.real(view, "task.env.envSpacing", forks.SPACING)
    scene = gym_tasks.scene(view, task, (*actors.values(), *ground), spacing)
    placed = tuple(replace(one, prim=_GROUND_PRIM) if one == fields.GROUND else one for one in scene.actors)
    return replace(scene, actors=placed, complete=not own, search_dirs=forks.search_dirs(context))


def _fork_actors(view: ConfigView) -> list[ActorSpec]:
    """Where a fork's config names no file, each actor that has a block under `sim` beside the robot is a guess too."""
    actors = list(forks.actors(view))
    if any(actor.path for actor in actors):
        return actors
    robot = _block_of(actors[0], view)
    for block in view.children("task.sim"):
        if block.has("enable_self_collisions") and block.name not in (robot, forks.ROBOT):
            # Only a lone body's block has `make_kinematic`. `numProps` counts the actors of the block `prop`.
            jointed = not block.has("make_kinematic")
            copies = view.count(f"task.env.num{block.name.title()}s", 1)
            for index in range(min(copies, forks.MAX_ACTORS - len(actors))):
                place = (0.6 + 0.15 * (len(actors) % 4), 0.15 * (len(actors) // 4), 0.06)
                name = f"{block.name}_{index}" if index else block.name
                actors.append(ActorSpec(name, articulated=jointed, position=None if jointed else place))
    return actors


def _block_of(actor: ActorSpec, view: ConfigView) -> str:
    """Returns the block of a fork's actor: that of its name, else for the robot the one most likely to be its own."""
    blocks = [block for block in view.children("task.sim") if block.has("enable_self_collisions")]
    name = actor.name.lower()
    named = [block for block in blocks if block.name.lower() in (name, name.rpartition("_")[0])]
    if not named and actor.name == forks.ROBOT:
        named = [block for block in blocks if block.get("enable_self_collisions") is True] or blocks
    return named[0].name if named else actor.name


def _configured(actor: ActorSpec, view: ConfigView, name: str) -> ActorSpec:
    block = view.sub("task.sim").sub(name)
    if block.get("enable_self_collisions", _UNSET) != _UNSET:
        actor = replace(actor, self_collision=block.flag("enable_self_collisions"))
    if block.get("make_kinematic", _UNSET) != _UNSET and block.flag("make_kinematic"):
        actor = replace(actor, motion="kinematic")
    if block.get("contact_offset", _UNSET) != _UNSET:
        actor = replace(actor, contact_offset=fields.real(block, "contact_offset"))
    return actor


def _minibatch_notes(view: ConfigView) -> tuple[Note, ...]:
    config = view.sub("train.params.config")
    if not config.has("minibatch_size_per_env") or config.has("minibatch_size"):
        return ()
    message = "rl_games 1.6.1, which OmniIsaacGymEnvs pins, fails if `minibatch_size_per_env` is given alone."
    remedy = f"Set `{config.path('minibatch_size')}`."
    return (Note("rejected-value", message, remedy, view.file, config.path("minibatch_size_per_env")),)


class _Editor(gym_tasks.GymTaskEditor):
    def self_collision_off(self, actor: str) -> Edits | None:
        block = self._block(actor)
        return self.setting(block.path("enable_self_collisions"), False) if block else None

    def actor_offset(self, actor: str, offset: float) -> Edits | None:
        block = self._block(actor)
        return self.offset_at(block, offset) if block else None

    def spacing(self, metres: float) -> Edits | None:
        return self.spacing_at(("task.env.envSpacing",), metres, 1.0)

    def _block(self, name: str) -> ConfigView | None:
        blocks = {one.name: _block_of(one, self.view) for one in self.actors(name)}
        block = {**blocks, **gym_tasks.find_stock("oige", self.view).blocks}.get(name)
        return next((one for one in self.view.children("task.sim") if one.name == block and one.is_mapping()), None)


FRAMEWORK = Framework(
    name="oige",
    title="OmniIsaacGymEnvs",
    recognises=lambda view: gym_tasks.repository(view) == "oige",
    read=read,
    editor=_Editor,
    backends=("isaacsim",),
    task_key="task",
    hook=hook.install,
    log_marks=(LogMark(2, rb"omniisaacgymenvs"),),
    spelling=Spelling(f"`{GYM_PHYSX}`"),
)
