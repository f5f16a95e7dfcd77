"""Any other config: one that holds buffer settings, wherever they are, or that picks one of several simulators."""

from __future__ import annotations

import re
from pathlib import Path

from simadvisor.config.view import ConfigView, Context
from simadvisor.engines import physx
from simadvisor.errors import AdvisorError
from simadvisor.frameworks.base import Framework
from simadvisor.frameworks.common import fields
from simadvisor.frameworks.common.editor import ConfigEditor
from simadvisor.frameworks.common.fields import ON_CPU, name_of, parse_device, section_of
from simadvisor.frameworks.common.learners import read_learner
from simadvisor.frameworks.common.releases import engine_for
from simadvisor.frameworks.generic import protomotions
from simadvisor.frameworks.generic.scene import SPACING, read_scene
from simadvisor.frameworks.generic.settings import Leaves, find, find_keys, read_backend, read_buffers
from simadvisor.frameworks.isaaclab.settings import OLDEST_ISAAC_SIM
from simadvisor.job.backends import BACKENDS, WITH_PHYSX, backend_in
from simadvisor.job.editor import Edits
from simadvisor.job.model import Job
from simadvisor.job.settings import TOP_NUM_ENVS, Settings
from simadvisor.scene.spec import SceneSpec
from simadvisor.support import shell
from simadvisor.support.files import read_text
from simadvisor.support.notes import Note
from simadvisor.support.units import MIB

DEFAULT_ENVS = 4096

_OLDEST_ISAAC_SIM = "2022.2.0"  # The first that `configs/releases.json` lists.
_COUNT = r"(num|n|nb)_?(parallel_?)?env(s|ironments)?|env_?count"
_DEVICE = r"(sim|physics)_?device"
_NO_COUNT = Note(
    "assumed",
    f"The config names no env count, so {DEFAULT_ENVS:,} is assumed unless `num_envs` is given. "
    "A cap cannot reach the app by itself.",
)

_MOST_OPTIONS = 8  # Of a config group, in a message.


def recognises(view: ConfigView) -> bool:
    leaves = fields.leaves(view)
    return bool(find_keys(leaves, None).keys or read_backend(view, leaves, None))


def read(view: ConfigView, context: Context) -> Job:
    leaves = fields.leaves(view)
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
    oldest = OLDEST_ISAAC_SIM[1] if on_lab else _OLDEST_ISAAC_SIM
    job = Job(
        framework="generic",
        task=task,
        num_envs=num_envs,
        scene=scene,
        settings=settings,
        engine=physx.GYM_PREVIEW if buffers.on_gym else engine_for("Isaac Sim", oldest),
        learner=read_learner(view),
        viewer=view.label(find(view, leaves, "headless", near) or "headless") == "False",
        device=ordinal if kind == "cuda" else 0,
        not_applicable=ON_CPU if device == "cpu" or not view.flag(f"{near}.use_gpu", True) else None,
        notes=(*(backend.notes if backend else ()), *(() if count else (_NO_COUNT,)), *key_notes, *scene_notes),
    )
    return protomotions.completed(job, view, context)


def _beside(leaves: Leaves, block: str, name: str) -> str:
    """A bare `device` is the simulator's only next to its settings; elsewhere it may be the learner's."""
    parent = section_of(block)
    return f"{parent}.{name}" if parent and f"{block}.{name}" not in leaves else f"{block or 'sim'}.{name}"


def require_groups(view: ConfigView, context: Context) -> None:
    """Raises if the config has a `???` that one of its folder's groups would fill, and says which groups to pass.

    A running app may fill it itself.
    """
    folder = context.config_dir
    blank = [name for name in view.names() if view.raw(name) == "???"]
    if context.live or folder is None or not blank:
        return
    groups = {path.name: _options(path) for path in sorted(folder.iterdir()) if path.is_dir()}
    needed = [_supplier(name, folder, groups) for name in blank if groups.get(name)]
    if not needed:
        return
    simulators = [name for name, options in groups.items() if sum(bool(backend_in(one)) for one in options) > 1]
    names = dict.fromkeys((*(name for name in simulators if not view.has(name)), *needed))
    rows = "".join(f"\n  +{name}={_listed(groups[name])}" for name in names)
    raise AdvisorError(f"{view.file}: this config is empty until its groups are chosen. Add, as when you train:{rows}")


def _options(group: Path) -> list[str]:
    """Leaves out the files that the others build on, going by their names."""
    names = sorted(path.relative_to(group).with_suffix("").as_posix() for path in group.rglob("*.yaml"))
    return [name for name in names if not re.search(r"(^|[_/])base(_|$)", name)] or names


def _supplier(name: str, folder: Path, groups: dict[str, list[str]]) -> str:
    """Returns the group whose options choose `name` in their defaults, as an experiment does, else `name` itself."""
    entry = re.compile(rf"^\s*-\s*/{re.escape(name)}\s*:", re.MULTILINE)
    for group, options in groups.items():
        if options and all(entry.search(read_text(folder / group / f"{one}.yaml", MIB)) for one in options):
            return group
    return name


def _listed(options: list[str]) -> str:
    ranked = sorted(options, key=lambda one: backend_in(one) not in WITH_PHYSX)
    first, *rest = (shell.quote(shell.hydra_value(one)) for one in ranked)
    more = ", ..." if len(rest) > _MOST_OPTIONS else ""
    return first + (f"   (or {', '.join(rest[:_MOST_OPTIONS])}{more})" if rest else "")


class _Editor(ConfigEditor):
    """Offers a key only if its name and its value both show what it is."""

    def scene_offset(self, offset: float) -> Edits | None:
        key = self._holding("contact_offset", self.scene.contact_offset)
        return self.offset_at(self.view.sub(section_of(key)), offset) if key else None

    def spacing(self, metres: float) -> Edits | None:
        key = self._holding(SPACING, self.scene.layout.spacing)
        return self.setting(key, metres) if key else None

    def _holding(self, name: str, value: float | None) -> str | None:
        """Returns the one key of such a name that has this value."""
        named = (key for key, node in fields.leaves(self.view).items() if node is not None and node == value)
        keys = [key for key in named if re.fullmatch(name, name_of(key), re.IGNORECASE)]
        return keys[0] if len(keys) == 1 else None


FRAMEWORK = Framework("generic", "any other app", recognises, read, _Editor, tuple(BACKENDS))
