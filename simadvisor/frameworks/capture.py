"""A capture as the target: the config of the run that made it, with the scene that the simulator built."""

from __future__ import annotations

import json
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any, Callable, Sequence

from simadvisor.config.view import Context
from simadvisor.engines import physx
from simadvisor.errors import AdvisorError
from simadvisor.frameworks import registry, targets
from simadvisor.frameworks.pruning import descendants, pruned
from simadvisor.job.model import Job
from simadvisor.job.settings import TOP_NUM_ENVS
from simadvisor.scene import capture_file
from simadvisor.support.sharing import HIDDEN, shareable
from simadvisor.support.units import parse_env_count

Reader = Callable[[Any, Context], Job]


def task_member(
    config: dict[str, Any], job: Job, num_envs: int | None, fingerprint: str | None, from_config: Reader
) -> dict[str, bytes]:
    """Returns the part of a capture that `read` needs. Of the config's other keys it has only checksums of their names.

    Args:
        config: The job's config as Hydra composed it.
        job: The job as it ran.
        num_envs: Its env count, or None if the config's should stand.
        fingerprint: That of the scene as the config gives it, by which calibration rows know the task.
        from_config: What `read` will be given.
    """
    version = ".".join(map(str, job.engine.version))
    config, name = json.loads(capture_file.to_bytes(config)), shareable(job.task)
    kept = pruned(config, lambda part: from_config(part, Context(task=name, on_gpu=True)))
    task = {"task": name, "physx": version, "num_envs": num_envs, "fingerprint": fingerprint, "config": kept}
    return {capture_file.TASK: capture_file.to_bytes({**task, "left_out": sorted(_keys(config) - _keys(kept))})}


def read(path: Path, overrides: Sequence[str], from_config: Reader) -> Job:
    """Returns the job of the run on a GPU, whatever device the capture was made on."""
    stored = capture_file.parse(capture_file.unpack(path, capture_file.TASK)[capture_file.TASK], path)
    config, task, fingerprint = map(stored.get, ("config", "task", "fingerprint"))
    if not isinstance(config, dict) or not all(isinstance(text, (str, type(None))) for text in (task, fingerprint)):
        raise capture_file.damaged(path, "it does not describe its task")
    context = Context(file=path, task=task, on_gpu=True)
    job = captured = from_config(config, context)
    if overrides:
        words = targets.without_advisor(overrides)
        task_key = registry.framework_of(captured).task_key
        targets.apply_overrides(config, [_adding(word, stored.get("left_out"), task_key) for word in words], path)
        job = from_config(config, replace(context, overrides=tuple(words)))
    if job.identity != captured.identity:
        raise AdvisorError(
            f"{path}: a capture's scene is fixed, so overrides can change only its capacities, env count and learner. "
            "Make a new capture with the others."
        )
    if stored.get("num_envs") is not None and not _sets_count(job, overrides):
        job = replace(job, num_envs=parse_env_count(stored["num_envs"], f"{path}: its env count"))
    try:
        version = physx.parse_version(str(stored.get("physx"))).version
    except AdvisorError:
        raise capture_file.damaged(path, "it names no known version of PhysX") from None
    engine = physx.PhysX(version, "as in the run that was captured")
    return replace(job.captured(str(path.absolute())), engine=engine, identity=None, fingerprint=fingerprint)


def _keys(config: dict[str, Any]) -> set[int]:
    return {_checksum(".".join(map(str, route))) for route, _ in descendants(config)}


def _checksum(key: str) -> int:
    return zlib.crc32(key.encode(errors="replace"))


def _adding(word: str, left_out: object, task_key: str) -> str:
    """A key that the run had may be overridden, though the capture lacks it. A misspelt one is still refused."""
    key, _, value = word.lstrip("~").partition("=")
    if not isinstance(left_out, list) or _checksum(key) not in left_out:
        return word
    if word.startswith("~") or value == "null":
        # Removing a key of the task may change its scene. A job's identity skips nulls, so a stand-in must show that.
        value = HIDDEN if key.startswith(f"{task_key}.") else "null"
    return f"+{key}={value}"


def _sets_count(job: Job, overrides: Sequence[str]) -> bool:
    return any(map(Context(overrides=tuple(overrides)).typed, (job.settings.num_envs_key, TOP_NUM_ENVS)))
