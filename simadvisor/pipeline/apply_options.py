"""Applies the user's options to what the config says."""

from __future__ import annotations

import os
import re
from dataclasses import replace
from pathlib import Path

from simadvisor.engines import physx
from simadvisor.errors import AdvisorError, did_you_mean
from simadvisor.frameworks import registry, scene_file
from simadvisor.job.backends import GYM_KEYS
from simadvisor.job.model import Job
from simadvisor.job.options import Options
from simadvisor.scene import capture_file
from simadvisor.scene.assets.finder import Finder
from simadvisor.scene.spec import ActorSpec, SceneSpec
from simadvisor.support import shell
from simadvisor.support.notes import Note

_LAYOUT_OPTIONS = ("spacing", "spawn_points", "spawn_jitter", "isolation", "env_id_bits")


def with_options(job: Job, options: Options) -> Job:
    """Returns the job as the options make it, with absolute paths."""
    job = on_its_engine(job, options)
    if options.backend and options.backend not in registry.framework_of(job).backends:
        raise AdvisorError(f"`backend` is for an app with several simulators, but this is a task of `{job.framework}`.")
    if job.not_applicable:
        return replace(job, num_envs=options.num_envs or job.num_envs)
    for name, message in job.missing.items():
        if not (getattr(options, name, None) or name in options.capacities or (name == "assets" and options.scene)):
            raise AdvisorError(message)
    scene, learner, notes = job.scene, job.learner, job.notes
    if scene.capture:
        scene = _from_capture(scene, Path(scene.capture), options)
    if options.scene:
        given_scene, given_learner = scene_file.read_file(Path(options.scene).expanduser())
        scene, learner = _with_scene(scene, given_scene), learner.with_described(given_learner)
    if options.asset_root:
        root = os.path.abspath(os.path.expanduser(options.asset_root))
        if not os.path.isdir(root):
            raise AdvisorError(f"`asset_root` must be a folder, but there is none at {options.asset_root}.")
        scene = replace(scene, asset_root=root)
    scene = replace(scene, file=scene.file and os.path.abspath(scene.file), download=scene.download or options.download)
    scene = _with_assets(scene, options)
    if options.assets and not scene.complete:
        message = "Only the actors that the config or `assets` names are counted, and the task's code may add more."
        notes += (Note("assumed", message, "Describe the whole env with `scene`."),)
    chosen = {name: getattr(options, name) for name in _LAYOUT_OPTIONS if getattr(options, name) is not None}
    job = replace(job, scene=replace(scene, layout=replace(scene.layout, **chosen)), notes=notes)
    job = _within_physx(job, job.engine) if isinstance(job.engine, physx.PhysX) else job
    num_envs = options.num_envs or job.num_envs
    return replace(
        job,
        num_envs=num_envs,
        settings=job.settings.at(num_envs).with_values(options.capacities),
        learner=learner.with_multiple(options.multiple_of) if options.multiple_of else learner,
    )


def _within_physx(job: Job, engine: physx.PhysX) -> Job:
    """Takes out what this version of PhysX lacks."""
    layout, notes = job.scene.layout, job.notes
    if layout.isolation == "env_ids" and not engine.has_env_ids:
        layout = replace(layout, isolation="groups")
        notes += (Note("assumed", f"{engine.name} has no env IDs, so collision groups keep the envs apart."),)
    if not engine.has_bounds_bits:
        layout = replace(layout, env_id_bits=0)
    settings, key_notes = job.settings.on_engine(engine)
    return replace(job, scene=replace(job.scene, layout=layout), settings=settings, notes=notes + key_notes)


def on_its_engine(job: Job, options: Options) -> Job:
    """Returns the job on the engine that the options name. Isaac Gym's keys name it, too, where any engine will do."""
    engine, on_gym = job.engine, job.settings.on_gym
    for name in () if engine.is_estimated else ("physx_version", *_LAYOUT_OPTIONS):
        if getattr(options, name) is not None:
            raise AdvisorError(f"`{name}` has no meaning for this task, which runs on {engine.name}.")
    if options.physx_version:
        engine = physx.parse_version(options.physx_version)
    has_gym_keys = on_gym is not None and not options.capacities.keys().isdisjoint(GYM_KEYS)
    if has_gym_keys and not options.physx_version:
        engine = physx.GYM_PREVIEW
    settings = on_gym if on_gym and (has_gym_keys or physx.is_gym(engine)) else job.settings
    return replace(job, engine=engine, settings=settings)


def _from_capture(scene: SceneSpec, path: Path, options: Options) -> SceneSpec:
    if options.scene or options.assets:
        raise AdvisorError(f"{path}: a capture holds its own geometry, so `scene` and `assets` cannot replace any.")
    return replace(scene, layout=capture_file.read_layout(path))


def _with_scene(scene: SceneSpec, given: SceneSpec) -> SceneSpec:
    """Takes the actors of a scene file. The task keeps its own layout and time step."""
    return replace(
        scene,
        actors=given.actors,
        file=given.file,
        complete=given.complete,
        contact_offset=scene.contact_offset if given.contact_offset is None else given.contact_offset,
        search_dirs=given.search_dirs + scene.search_dirs,
    )


def _with_assets(scene: SceneSpec, options: Options) -> SceneSpec:
    """Gives named actors their files, and `NAME_1`, `NAME_2` and so on that of `NAME`.

    Where the task's actors are unknown, a new name takes a guessed robot's place, or else is a further actor.
    """
    names = [actor.name for actor in scene.actors]
    meant = {shell.hydra_key(name): name for name in names if shell.hydra_key(name) not in names}
    paths = {meant.get(name, name): _asset_path(name, path, scene) for name, path in options.assets.items()}
    keys = [name if name in paths else re.sub(r"_\d+$", "", name) for name in names]
    new = [name for name in paths if name not in keys]
    # A variant may add a part, such as a gripper, which the user can give as a file of its own.
    open_ended = any(actor.loading.variants or actor.loading.visuals for actor in scene.actors)
    if new and scene.complete and not open_ended:
        listed = ", ".join(f"`{name}`" for name in names[:12]) or "none that can be named"
        raise AdvisorError(f"The task has no actor `{new[0]}`.{did_you_mean(new[0], names)} It has {listed}.")
    actors = []
    for actor, key in zip(scene.actors, keys):
        if new and key not in paths and actor.articulated and _is_guess(actor):
            key = new.pop(0)
            actor = replace(actor, name=key)
        if key in paths:
            actor = replace(actor, path=paths[key], primitive=None, terrain=None, choices=())
        actors.append(actor)
    return replace(scene, actors=(*actors, *(ActorSpec(name, paths[name]) for name in new)))


def _asset_path(name: str, path: str, scene: SceneSpec) -> str:
    folders = [Path.cwd(), *map(Path, scene.search_dirs)]
    found = Finder(folders, scene.asset_root, scene.download).find(path)
    if found is None and "://" not in path:
        raise AdvisorError(f"{path}: no such file, given for the asset `{name}`.")
    return os.path.abspath(found) if found else path


def _is_guess(actor: ActorSpec) -> bool:
    return not (actor.path or actor.primitive or actor.terrain or actor.profile or actor.choices or actor.deformable)
