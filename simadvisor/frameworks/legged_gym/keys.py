"""The keys that the estimate takes from a config, and what is said of those that could not be worked out."""

from __future__ import annotations

from typing import Any, Iterator

from simadvisor.config.python import Unknown
from simadvisor.frameworks.legged_gym.task import NUM_ENVS, PHYSX, TRAIN, Task
from simadvisor.job.spellings import GYM_KEYS
from simadvisor.support.notes import Note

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
NEEDED = {
    NUM_ENVS: ("num_envs", "N"),
    "asset.file": ("assets", "PATH"),
    "terrain.mesh_type": ("", "plane|trimesh|heightfield"),
    **{f"{PHYSX}.{name}": (name, "N") for name in GYM_KEYS},
}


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


def missing(unknown: dict[str, str]) -> dict[str, str]:
    """Returns an error's message for each needed value, by the option that would make it needless."""
    needed = [key for key in NEEDED if key in unknown]
    causes = {unknown[key]: [one for one in needed if unknown[one] == unknown[key]] for key in needed}
    facts = " ".join(_fact(keys, cause) for cause, keys in causes.items())
    words = " ".join(f"{key}={NEEDED[key][1]}" for key in needed)
    return {NEEDED[key][0]: f"{facts} Add `{words}` to the command." for key in needed}


def notes(unknown: dict[str, str]) -> Iterator[Note]:
    others = {key: cause for key, cause in unknown.items() if key not in NEEDED}
    for cause in dict.fromkeys(others.values()):
        keys = [key for key in others if others[key] == cause]
        advice = f"Add `{keys[0]}=VALUE` to the command{', and likewise the others' if keys[1:] else ''}."
        yield Note("unsupported-feature", f"{_fact(keys, cause)} A default is taken.", advice, where=keys[0])


def _fact(keys: list[str], cause: str) -> str:
    names = ", ".join(f"`{key}`" for key in keys)
    depend = "they depend" if keys[1:] else "it depends"
    return f"{names} could not be worked out without running code: {depend} on {cause}."


def _first_unknown(value: Any) -> Unknown | None:
    if isinstance(value, (dict, list)):
        return next(filter(None, map(_first_unknown, value.values() if isinstance(value, dict) else value)), None)
    return value if isinstance(value, Unknown) else None
