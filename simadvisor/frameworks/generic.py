"""Any other config that holds `gpu_*` capacities or Isaac Gym's two settings, wherever they are."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from simadvisor import physx
from simadvisor.config.interpolation import is_interpolated
from simadvisor.config.view import ConfigView, Context
from simadvisor.frameworks.common import fields, forks, gym_buffers, key_checks
from simadvisor.frameworks.common.capacity_block import read_spread
from simadvisor.frameworks.common.devices import ON_CPU, parse_device
from simadvisor.frameworks.common.learners import read_learner
from simadvisor.frameworks.common.releases import engine_for
from simadvisor.job.model import Job
from simadvisor.job.settings import Settings
from simadvisor.job.spec import ActorSpec, Layout, SceneSpec
from simadvisor.job.spellings import GYM_KEYS, TOP_NUM_ENVS
from simadvisor.support.notes import Note

DEFAULT_ENVS = 4096

_COUNT = r"(num|n|nb)_?(parallel_?)?env(s|ironments)?|env_?count"
_SPACING = r"(envs?_?)?spacing"
_DEVICE = r"(sim|physics)_?device"
_NOT_TRAINING = re.compile(r"(^|[._])(eval|test|play|val)(uation|idation)?([._]|$)", re.IGNORECASE)


def recognises(view: ConfigView) -> bool:
    return bool(_capacity_keys(_leaves(view)))


def read(view: ConfigView, context: Context) -> Job:
    leaves = _leaves(view)
    keys = _capacity_keys(leaves)
    blocks = list(dict.fromkeys(key.rpartition(".")[0] for key in keys))

    def find(name: str) -> str | None:
        return _find(view, leaves, name, near=blocks[0])

    count, spacing, step = find(_COUNT), find(_SPACING), find("(physics_|sim_)?dt")
    device = view.label(find(_DEVICE) or _beside(leaves, blocks[0], "device"), "cuda")
    on_cpu = device == "cpu" or not view.flag(f"{blocks[0]}.use_gpu", True)
    kind, ordinal = parse_device(device)
    on_gym = keys[0].rpartition(".")[2] in GYM_KEYS
    settings: Settings
    if on_gym:
        block = min(blocks, key=lambda block: bool(_NOT_TRAINING.search(block)))
        settings = gym_buffers.read(view, context, block, count or TOP_NUM_ENVS)
        key_notes = gym_buffers.key_notes(view, block) if len(blocks) == 1 else (_other_blocks(block),)
    else:
        settings = read_spread(view, context, keys, physx.DEFAULTS, count or TOP_NUM_ENVS)
        key_notes = key_checks.ignored_keys(view, blocks, physx.DEFAULTS)
    actors = _actors(view, leaves)
    scene = SceneSpec(
        actors=(*actors, replace(fields.GROUND, name="ground_plane")),
        # Groups filter only after the broadphase, so they are the safe guess.
        layout=Layout(fields.real(view, spacing) if spacing else Layout.spacing, isolation="groups"),
        dt=fields.real(view, step, low=1e-6, high=1) if step else None,
        complete=False,
        search_dirs=forks.search_dirs(context),
    )
    return Job(
        framework="generic",
        task=context.task or (context.file.stem if context.file else None),
        num_envs=view.env_count(count) if count else DEFAULT_ENVS,
        scene=scene,
        settings=settings,
        engine=physx.GYM_PREVIEW if on_gym else engine_for("generic"),
        learner=read_learner(view),
        viewer=view.get(find("headless") or "headless") is False,
        device=ordinal if kind == "cuda" else 0,
        not_applicable=ON_CPU if on_cpu else None,
        notes=(*_notes(settings, count), *forks.notes(scene), *key_notes),
    )


def _leaves(view: ConfigView) -> dict[str, Any]:
    """Returns the app's own values as written. Hydra's node and ours name capacities and files too."""
    own = ((key, node) for key, node in view.walk() if key.split(".")[0] not in ("hydra", "advisor"))
    return {key: node for key, node in own if not isinstance(node, (dict, list, tuple))}


def _capacity_keys(leaves: dict[str, Any]) -> list[str]:
    """Returns the `gpu_*` keys, or Isaac Gym's where there are none but strays among Isaac Gym's own settings."""
    sizes, gym = ([key for key in leaves if key.rpartition(".")[2] in names] for names in (physx.DEFAULTS, GYM_KEYS))
    sections = {key.rpartition(".")[0] for key in gym}
    # Ports to Isaac Sim keep Isaac Gym's keys beside their own, but not its name for the solver's iterations.
    stray = all(f"{key.rpartition('.')[0]}.num_position_iterations" in leaves for key in sizes)
    return gym if stray and {key.rpartition(".")[0] for key in sizes} <= sections else sizes


def _other_blocks(block: str) -> Note:
    message = f"Isaac Gym's settings are in several places of the config, and those under `{block}` are taken."
    return Note("assumed", message)


def _find(view: ConfigView, leaves: dict[str, Any], name: str, near: str) -> str | None:
    """Returns the best key with such a name: for training, followed by others and not a follower, near the block."""

    def rank(key: str) -> tuple[bool, bool, int, int]:
        shared = next((i for i, (a, b) in enumerate(zip(key.split("."), near.split("."))) if a != b), key.count("."))
        return bool(_NOT_TRAINING.search(key)), is_interpolated(leaves[key]), -shared, key.count(".")

    named = (key for key in leaves if re.fullmatch(name, key.rpartition(".")[2], re.IGNORECASE))
    for key in sorted(named, key=rank):
        view.refuse_redefined(key)
        if view.label(key, "") and not is_interpolated(view.label(key)):
            return key
    return None


def _beside(leaves: dict[str, Any], block: str, name: str) -> str:
    """A bare `device` is the simulator's only next to its settings; elsewhere it may be the learner's."""
    parent = block.rpartition(".")[0]
    return f"{parent}.{name}" if parent and f"{block}.{name}" not in leaves else f"{block or 'sim'}.{name}"


def _actors(view: ConfigView, leaves: dict[str, Any]) -> tuple[ActorSpec, ...]:
    """Finds asset files as for a fork of the Gym repositories, but in the whole config."""
    texts: dict[str, Any] = {}
    for key in (key for key, node in leaves.items() if isinstance(node, str)):
        *route, name = key.split(".")
        node = texts
        for part in route:
            node = node.setdefault(part, {}) if isinstance(node.get(part, {}), dict) else {}
        node[name] = view.label(key)
    return forks.actors(ConfigView({"task": texts}, view.file))


def _notes(settings: Settings, count: str | None) -> tuple[Note, ...]:
    notes = []
    if not count:
        message = f"The config names no env count, so {DEFAULT_ENVS:,} is assumed unless `num_envs` is given."
        notes.append(Note("assumed", f"{message} A cap cannot reach the app by itself."))
    missing = [f"`{buffer.key}`" for buffer in physx.BUFFERS.values() if buffer.key not in settings.keys]
    if missing:
        message = f"The config lacks {', '.join(missing)}: PhysX's default is assumed, and no key is added."
        notes.append(Note("assumed", message))
    return tuple(notes)
