"""A task's config as plain data: the keys that the estimate reads, those that stayed unknown, and their overrides."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Iterator, Mapping, Sequence

from simadvisor.config import overrides
from simadvisor.config.python import Class, SourceReader, Unknown
from simadvisor.config.python.classes import Origin
from simadvisor.job.backends import GYM_KEYS
from simadvisor.job.settings import TOP_NUM_ENVS
from simadvisor.support.notes import Note

TRAIN = "train"  # The train config is under this key.
NUM_ENVS, PHYSX = "env.num_envs", "sim.physx"

_SECTIONS = {
    "env": "num_envs env_spacing num_observations num_privileged_obs num_observation_history num_actions",
    "asset": "file name collapse_fixed_joints replace_cylinder_with_capsule fix_base_link disable_gravity "
    "self_collisions terminate_after_contacts_on",
    "init_state": "pos rot default_joint_angles",
    "control": "control_type stiffness damping action_scale decimation",
    "terrain": "mesh_type selected horizontal_scale border_size curriculum terrain_length "
    "terrain_width num_rows num_cols terrain_proportions center_robots center_span",
    "sim": "dt substeps",
    PHYSX: " ".join(("contact_offset", *GYM_KEYS)),
    f"{TRAIN}.runner": "num_steps_per_env policy_class_name",
    f"{TRAIN}.algorithm": "num_mini_batches",
    f"{TRAIN}.policy": "actor_hidden_dims critic_hidden_dims rnn_type rnn_hidden_size rnn_num_layers",
}
READ = tuple(f"{section}.{name}" for section, names in _SECTIONS.items() for name in names.split())
# There is no report without these. Each has the option that can stand for it, and an example of its value.
REQUIRED = {
    NUM_ENVS: ("num_envs", "N"),
    "asset.file": ("assets", "PATH"),
    "terrain.mesh_type": ("", "plane|trimesh|heightfield"),
    **{f"{PHYSX}.{name}": (name, "N") for name in GYM_KEYS},
}

_PLAIN_PATH = re.compile(r"([^=]*file)=([^'\"]*)")  # Hydra would take its braces for a mapping.


@dataclass(frozen=True)
class Task:
    name: str | None
    data: dict[str, Any]  # A value that could not be worked out is an `Unknown`.
    file: Path | None = None  # That of its config.
    reader: SourceReader | None = None
    env: Class | None = None  # The class that builds its envs, as `reader` has it,
    kwargs: Mapping[str, Any] = field(default_factory=dict)  # and what else a script passes to that.
    origins: Mapping[str, Origin] = field(default_factory=dict)
    folders: Mapping[str, Any] = field(default_factory=dict)  # What the names in an asset's path stand for.
    has_flag: bool = True  # Its script takes `--num_envs`.
    viewer: bool = False
    device: str = "cuda:0"
    notes: tuple[Note, ...] = ()  # On how it was found.


def known_part(data: Any) -> Any:
    """Returns a copy in which each unknown value, and each list that holds one, is None."""
    if isinstance(data, dict):
        return {key: known_part(value) for key, value in data.items()}
    return None if _first_unknown(data) else data


def unknown_values(task: Task) -> dict[str, str]:
    """Returns what each of the keys that are read depends on, if it is unknown."""
    found = {}
    for key in READ:
        node: Any = task.data
        for part in key.split("."):
            node = node.get(part) if isinstance(node, dict) else node if isinstance(node, Unknown) else None
        if doubt := _first_unknown(node):
            found[key] = task.reader.explain(doubt) if task.reader else doubt.cause
    return found


def missing_values(unknown: dict[str, str]) -> dict[str, str]:
    """Returns an error's message for each required value, by the option that would make it needless."""
    required = {key: unknown[key] for key in REQUIRED if key in unknown}
    facts = " ".join(fact for _, fact in _facts(required))
    words = " ".join(f"{key}={REQUIRED[key][1]}" for key in required)
    return {REQUIRED[key][0]: f"{facts} Add `{words}` to the command." for key in required}


def unknown_notes(unknown: dict[str, str]) -> Iterator[Note]:
    for keys, fact in _facts({key: cause for key, cause in unknown.items() if key not in REQUIRED}):
        advice = f"Add `{keys[0]}=VALUE` to the command{', and likewise the others' if keys[1:] else ''}."
        yield Note("unsupported-feature", f"{fact} A default is taken.", advice, where=keys[0])


def _facts(unknown: dict[str, str]) -> Iterator[tuple[list[str], str]]:
    """Yields the keys that have each cause, and a sentence on them."""
    for cause in dict.fromkeys(unknown.values()):
        keys = [key for key in unknown if unknown[key] == cause]
        names, depend = ", ".join(f"`{key}`" for key in keys), "they depend" if keys[1:] else "it depends"
        yield keys, f"{names} could not be worked out without running code: {depend} on {cause}."


def _first_unknown(value: Any) -> Unknown | None:
    if isinstance(value, (dict, list)):
        return next(filter(None, map(_first_unknown, value.values() if isinstance(value, dict) else value)), None)
    return value if isinstance(value, Unknown) else None


def apply_overrides(data: dict[str, Any], words: Sequence[str], source: object) -> tuple[str, ...]:
    """Edits `data`, and returns the words with their full keys. Any key that the estimate reads may be new."""
    spelt = [re.sub(rf"^\+*{TOP_NUM_ENVS}=", f"{NUM_ENVS}=", word) for word in words]
    for word in spelt:
        key = word.lstrip("+").partition("=")[0]
        if key in READ:
            put(data, key, None)
        path = _PLAIN_PATH.fullmatch(word)
        overrides.apply(data, [f"{path[1]}='{path[2]}'" if path else re.sub("=None$", "=null", word)], source)
    return tuple(spelt)


def put(data: dict[str, Any], key: str, value: Any) -> None:
    """A section that is unknown as a whole stays so for its other keys."""
    *route, name = key.split(".")
    for depth, part in enumerate(route, 1):
        if not isinstance(old := data.get(part), dict):
            prefix = ".".join(route[:depth]) + "."
            data[part] = {one[len(prefix) :].partition(".")[0]: old for one in READ if old and one.startswith(prefix)}
        data = data[part]
    data[name] = value
