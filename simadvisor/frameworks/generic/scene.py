"""One env, from the files and numbers that a config has under their usual names."""

from __future__ import annotations

import contextlib
from dataclasses import replace

from simadvisor.config.view import ConfigView, Context
from simadvisor.errors import AdvisorError
from simadvisor.frameworks.common import fields, forks
from simadvisor.frameworks.generic import actors
from simadvisor.frameworks.generic.backend import Backend
from simadvisor.frameworks.generic.buffers import BufferKeys
from simadvisor.frameworks.generic.leaves import NOT_TRAINING, Leaves, find, named
from simadvisor.frameworks.legged_gym import terrain
from simadvisor.scene.spec import ActorSpec, Layout, SceneSpec
from simadvisor.support.notes import Note

_SPACING = r"(envs?_?)?spacing"
_PLANE = replace(fields.GROUND, name="ground_plane")
_USD_FIRST, _USD_LAST = ("usd", "urdf", "mjcf"), ("urdf", "mjcf", "usd")


def read_scene(
    view: ConfigView, context: Context, leaves: Leaves, buffers: BufferKeys, backend: Backend | None
) -> tuple[SceneSpec, tuple[Note, ...]]:
    near = next(iter(buffers.sections), "")
    every = actors.named_files(view, leaves)
    usable = [file for file in every if backend is None or backend.owns(file.key)] or every
    folders = forks.search_dirs(context)
    folders = (*actors.asset_roots(view, usable, folders), *folders)
    files, notes = actors.one_for_each_thing(usable, _USD_LAST if buffers.on_gym else _USD_FIRST, folders)
    spacing, step = find(view, leaves, _SPACING, near), find(view, leaves, "(physics_|sim_)?dt", near)
    scene = SceneSpec(
        actors=_on_a_plane(files),
        # Groups filter only after the broadphase, so they are the safe guess.
        layout=Layout(fields.real(view, spacing) if spacing else Layout.spacing, isolation="groups"),
        dt=fields.real(view, step, low=1e-6, high=1) if step else None,
        complete=False,
        search_dirs=folders,
    )
    if backend:
        scene = _as_in_legged_apps(scene, view, leaves, files, near)
    return scene, (*forks.notes(scene), *notes)


def _on_a_plane(files: list[actors.NamedFile]) -> tuple[ActorSpec, ...]:
    return (*([file.actor for file in files] or [ActorSpec(forks.ROBOT)]), _PLANE)


def _as_in_legged_apps(
    scene: SceneSpec, view: ConfigView, leaves: Leaves, files: list[actors.NamedFile], near: str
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
        actors=(*([actors.with_options(view, file) for file in files] or scene.actors[:-1]), ground),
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
