"""Any other config: one that holds buffer settings, wherever they are, or that picks one of several simulators."""

from __future__ import annotations

from simadvisor.config.view import ConfigView, Context
from simadvisor.engines import physx
from simadvisor.frameworks.common.devices import ON_CPU, parse_device
from simadvisor.frameworks.common.learners import read_learner
from simadvisor.frameworks.common.releases import engine_for
from simadvisor.frameworks.generic import protomotions
from simadvisor.frameworks.generic.backend import read_backend
from simadvisor.frameworks.generic.buffers import find_keys, read_buffers
from simadvisor.frameworks.generic.choices import require_groups
from simadvisor.frameworks.generic.leaves import Leaves, find, read_leaves, section_of
from simadvisor.frameworks.generic.scene import read_scene
from simadvisor.job.backends import BACKENDS, WITH_PHYSX
from simadvisor.job.model import Job
from simadvisor.job.settings import Settings
from simadvisor.job.spellings import TOP_NUM_ENVS
from simadvisor.scene.spec import SceneSpec
from simadvisor.support.notes import Note

DEFAULT_ENVS = 4096

_COUNT = r"(num|n|nb)_?(parallel_?)?env(s|ironments)?|env_?count"
_DEVICE = r"(sim|physics)_?device"
_NO_COUNT = Note(
    "assumed",
    f"The config names no env count, so {DEFAULT_ENVS:,} is assumed unless `num_envs` is given. "
    "A cap cannot reach the app by itself.",
)


def recognises(view: ConfigView) -> bool:
    leaves = read_leaves(view)
    return bool(find_keys(leaves, None).keys or read_backend(view, leaves, None))


def read(view: ConfigView, context: Context) -> Job:
    leaves = read_leaves(view)
    backend = read_backend(view, leaves, context.backend)
    buffers = find_keys(leaves, backend)
    near = next(iter(buffers.sections), "")
    if backend:
        leaves = {key: value for key, value in leaves.items() if backend.owns(key)}
    count = find(view, leaves, _COUNT, near)
    num_envs = view.env_count(count) if count else DEFAULT_ENVS
    experiment = find(view, leaves, "experiment_name", near) if backend else None
    file_name = context.file.stem if context.file else None
    task = context.task or (view.label(experiment) if experiment else file_name)
    if backend and backend.name not in WITH_PHYSX:
        cause = f"The simulator is {BACKENDS[backend.name]}, which does not use PhysX."
        unused = Settings(physx.DEFAULTS, {}, count or TOP_NUM_ENVS)
        return Job(
            "generic", task, num_envs, SceneSpec(), unused, not_applicable=cause, unchecked=True, notes=backend.notes
        )
    if backend:
        require_groups(view, context)
    settings, key_notes = read_buffers(view, context, buffers, backend, count or TOP_NUM_ENVS)
    scene, scene_notes = read_scene(view, context, leaves, buffers, backend)
    device = view.label(find(view, leaves, _DEVICE, near) or _beside(leaves, near, "device"), "cuda")
    kind, ordinal = parse_device(device)
    on_lab = backend is not None and backend.name == "isaaclab"
    job = Job(
        framework="generic",
        task=task,
        num_envs=num_envs,
        scene=scene,
        settings=settings,
        engine=physx.GYM_PREVIEW if buffers.on_gym else engine_for("isaaclab" if on_lab else "generic"),
        learner=read_learner(view),
        viewer=view.label(find(view, leaves, "headless", near) or "headless") == "False",
        device=ordinal if kind == "cuda" else 0,
        not_applicable=ON_CPU if device == "cpu" or not view.flag(f"{near}.use_gpu", True) else None,
        notes=(*(backend.notes if backend else ()), *(() if count else (_NO_COUNT,)), *key_notes, *scene_notes),
    )
    return protomotions.completed(job, view, context) if protomotions.recognises(view) else job


def _beside(leaves: Leaves, block: str, name: str) -> str:
    """A bare `device` is the simulator's only next to its settings; elsewhere it may be the learner's."""
    parent = section_of(block)
    return f"{parent}.{name}" if parent and f"{block}.{name}" not in leaves else f"{block or 'sim'}.{name}"
