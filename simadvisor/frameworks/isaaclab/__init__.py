"""Isaac Lab 1.x, 2.x and 3.0: the `{env, agent}` tree that it hands to Hydra, or a run's `env.yaml`."""

from __future__ import annotations

import os
import re
from dataclasses import replace
from pathlib import Path

from simadvisor.config.view import ConfigView, Context
from simadvisor.config.yaml_file import read_yaml
from simadvisor.engines import physx
from simadvisor.errors import AdvisorError
from simadvisor.frameworks.base import Framework, LogMark, Spelling, TaskRegistry
from simadvisor.frameworks.common import capacities, fields
from simadvisor.frameworks.common.fields import ON_CPU
from simadvisor.frameworks.common.learners import read_learner
from simadvisor.frameworks.common.releases import engine_for
from simadvisor.frameworks.isaaclab import build, hook, naming, settings
from simadvisor.frameworks.isaaclab.command_line import read_launch
from simadvisor.frameworks.isaaclab.control import read_episodes
from simadvisor.frameworks.isaaclab.editor import LabEditor
from simadvisor.frameworks.isaaclab.entities import count_rays, read_entities, read_layout
from simadvisor.frameworks.isaaclab.settings import LAB_3_PHYSICS, LAB_ENV, LAB_NUM_ENVS, LAB_PHYSX, Physics
from simadvisor.job.learner import Learner
from simadvisor.job.model import Job
from simadvisor.job.settings import NUM_ENVS_FLAG
from simadvisor.scene.spec import SceneSpec
from simadvisor.support.notes import Note

_RELEASE_IN_URL = re.compile(r"/Assets/Isaac/(\d{1,4}\.\d{1,2}(?:\.\d{1,2})?)/")


def read(view: ConfigView, context: Context) -> Job:
    dumped = settings.is_dump(view, context)  # Its overrides must then be fit for the training command.
    tree = ConfigView({LAB_ENV: view.raw()}, view.file) if dumped else view
    env = tree if settings.is_bare_env(tree) else tree.sub(LAB_ENV)
    # 3.0 moved `sim.physx`, and 2.0 added `filter_collisions`.
    generation = 3 if env.has(LAB_3_PHYSICS) else 2 if env.has("scene.filter_collisions") else 1
    physics, launch = settings.read_physics(env), read_launch(env, context, generation)
    num_envs = launch.num_envs or fields.env_count(env, LAB_NUM_ENVS)
    sizes = settings.read_capacities(env, context, physics, num_envs)
    job = Job(
        framework="isaaclab",
        task=context.task or naming.task_of(context.file),
        aliases=naming.aliases(tree, context),
        num_envs=num_envs,
        scene=SceneSpec(),
        settings=replace(sizes, count_flag=NUM_ENVS_FLAG) if launch.num_envs else sizes,
        viewer=launch.viewer,
        bare_engine=physics.ovphysx,  # Isaac Lab refuses to start Kit beside it.
        device=launch.device or 0,
        multi_gpu=launch.distributed,
    )
    if physics.other_engine:
        return replace(job, not_applicable=f"This task runs on {physics.other_engine}.", unchecked=True)
    if physics.mjwarp:  # Its buffers are just as fixed on the CPU.
        job = replace(job, bare_engine=True, device=launch.device)
    elif launch.device is None and not context.on_gpu:
        return replace(job, not_applicable=ON_CPU)
    found = read_entities(env, generation)
    learner, learner_notes = learner_beside(context.file) if dumped else (read_learner(tree.sub("agent")), ())
    scene = SceneSpec(
        actors=tuple(found.actors),
        layout=read_layout(env, found, generation, physics.ovphysx),
        dt=fields.time_step(env, "sim.dt", 1 / 60),
        episodes=read_episodes(env, learner),
        complete=found.complete,
        search_dirs=_search_dirs(context.file),
    )
    return replace(
        job,
        scene=scene,
        engine=settings.read_mjwarp(env, context, sizes) if physics.mjwarp else _engine(env, physics, generation),
        learner=replace(learner, observations=_width(env, "observation"), actions=_width(env, "action")),
        cameras=tuple(found.cameras),
        rays=count_rays(env),
        notes=(*physics.notes, *learner_notes, *_key_notes(tree, env, context, physics, job)),
        scene_notes=tuple(found.notes),
        identity=naming.identify(env, context),
    )


def _engine(env: ConfigView, physics: Physics, generation: int) -> physx.PhysX:
    if physics.ovphysx:
        return engine_for("ovphysx", settings.OLDEST_OVPHYSX)
    seen = _RELEASE_IN_URL.findall(" ".join(value for _, value in env.walk() if isinstance(value, str)))
    return engine_for("Isaac Sim", settings.OLDEST_ISAAC_SIM[generation], seen)


def learner_beside(dump: Path | None) -> tuple[Learner, tuple[Note, ...]]:
    """Returns the learner in the `agent.yaml` beside a dump. The user did not name that file, so it may be bad."""
    if dump is None:
        return Learner(), ()
    path = dump.with_name("agent.yaml")
    if not os.path.isfile(path):
        return Learner(), (Note("assumed", "There is no `agent.yaml` beside the config, so the learner is unknown."),)
    try:
        return read_learner(ConfigView({"agent": read_yaml(path)}, path).sub("agent")), ()
    except AdvisorError as error:
        return Learner(), (Note("assumed", f"The learner is unknown. {error}", file=str(path)),)


def _width(env: ConfigView, kind: str) -> int | None:
    """Returns the floats a step, which only Direct tasks state. For Hydra, a space is turned into JSON text."""
    stated = str(env.raw(f"{kind}_space") or env.raw(f"num_{kind}s"))
    match = re.fullmatch(r'(\d{1,7})|\{"type": "python", "space": "Box", "value": (\d{1,7})\}', stated)
    return int(match[1] or match[2]) if match else None


def _key_notes(tree: ConfigView, env: ConfigView, context: Context, physics: Physics, job: Job) -> tuple[Note, ...]:
    """Isaac Lab copies values back into typed objects, and raises on a float where an integer was."""
    blocks = [env.path(block) for block in physics.blocks]
    ignored = capacities.ignored_keys(tree, blocks, physx.DEFAULTS) if blocks else ()
    ignored += tuple(settings.ignored_mjwarp_keys(env, context)) if physics.mjwarp else ()
    return ignored + capacities.rejected_values(tree, [*job.settings.keys.values(), job.settings.num_envs_key])


def _search_dirs(file: Path | None) -> tuple[str, ...]:
    """Relative paths are relative to where training started, which for a dump is the folder that holds `logs`."""
    folders = list(Path(os.path.abspath(file)).parents) if file else []
    started = [folder.parent for folder in folders if folder.name == "logs"]
    return tuple(dict.fromkeys(map(str, (*started, *folders[:1], Path.cwd()))))


FRAMEWORK = Framework(
    name="isaaclab",
    title="Isaac Lab",
    recognises=settings.recognises,
    read=read,
    editor=LabEditor,
    backends=("isaaclab", "isaacsim"),
    task_key=LAB_ENV,
    is_task_alone=settings.is_bare_env,
    saved_config="RUN/params/env.yaml",
    count_flag_wins=True,
    applies_overrides=True,
    patch_lines=settings.patch_lines,
    tasks=TaskRegistry(
        "isaaclab", f"{__name__}.loader", "_cfg_entry_point", "Isaac", ("physics", "renderer", "presets")
    ),
    build=build.with_built_scene,
    class_file=naming.class_file,
    hook=hook.install,
    log_marks=(LogMark(3, rb"isaaclab|omni\.isaac\.(?:lab|orbit)|interactivescene|applauncher"),),
    spelling=Spelling(f"`{LAB_ENV}.{LAB_PHYSX}` (`{LAB_ENV}.{LAB_3_PHYSICS}` in Isaac Lab 3)"),
)
