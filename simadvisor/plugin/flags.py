"""The script's own `--num_envs`, which Hydra never sees and which may win over the config."""

from __future__ import annotations

import argparse
from dataclasses import dataclass, replace
from typing import Any, Sequence

from simadvisor import frameworks
from simadvisor.config.view import ConfigView, Context
from simadvisor.frameworks import registry
from simadvisor.job.model import Job
from simadvisor.job.settings import NUM_ENVS_FLAG
from simadvisor.plugin import script
from simadvisor.support.notes import Note
from simadvisor.support.units import parse_env_count

_SHORTEST_FLAG = "--num_e"  # argparse takes any prefix of a flag.


@dataclass(frozen=True)
class EnvCounts:
    """Each env count that the script may use. Which of them it does use is up to its code."""

    typed: int | None  # On the real command line.
    parsed: tuple[tuple[argparse.Namespace, Any], ...]  # The script's parsed flags, each with its first `num_envs`.
    configured: int | None = None  # None where the flag is known to win.

    def can_be_set(self, count: int, exactly: bool) -> bool:
        """A typed count can be changed only in the parsed flags that hold it."""
        if self.typed is None or self.typed == count or (self.typed < count and not exactly):
            return True
        return any(int(first) == self.typed for _, first in self.parsed)

    def set(self, count: int, exactly: bool) -> None:
        """Lowers the parsed flags to `count`. `exactly` also raises them."""
        for flags, first in self.parsed:
            if exactly or int(first) > count:
                flags.num_envs = type(first)(count)

    def restore(self) -> None:
        for flags, first in self.parsed:
            flags.num_envs = first


def read_job(app: dict[str, Any], context: Context) -> tuple[Job, Context, EnvCounts]:
    """Returns the job at the largest env count that the script may use, and the context that it was read in."""
    parsed = tuple((flags, flags.num_envs) for flags in script.flags() if _is_count(flags.num_envs))
    typed, job = _typed(context.argv), frameworks.from_config(app, context)
    if typed is None and not parsed:
        return job, context, EnvCounts(None, ())
    counts = EnvCounts(typed, parsed, _configured(job, app, context, typed))
    sources: dict[str, Sequence[int | None]] = {
        "the command line": [typed],
        "the script's parsed flags": sorted({parse_env_count(first, "The script's `num_envs`") for _, first in parsed}),
        "the config": [counts.configured],
    }
    given = [(count, where) for where, found in sources.items() for count in found if count is not None]
    largest = max(given)[0]
    if largest not in (typed, counts.configured):  # A default, or the script has set it.
        context = replace(context, argv=(*context.argv, f"{NUM_ENVS_FLAG}={largest}"))
        job = frameworks.from_config(app, context)
    notes = () if min(given)[0] == largest else (_disagreement(given),)
    return replace(job, num_envs=largest, notes=(*notes, *job.notes)), context, counts


def _configured(job: Job, app: dict[str, Any], context: Context, typed: int | None) -> int | None:
    """Returns the config's count, or None if a typed flag wins over it. A typed override leaves that in doubt."""
    if not registry.framework_of(job).count_flag_wins or typed is None:
        return job.num_envs
    key = job.settings.num_envs_key
    return ConfigView(app).env_count(key) if context.typed(key) else None


def _typed(argv: Sequence[str]) -> int | None:
    count = None
    for word, following in zip(argv, (*argv[1:], "")):
        name, equals, rest = word.partition("=")
        name, value = "--" + name[2:].replace("-", "_") if name.startswith("--") else "", rest if equals else following
        if name.startswith(_SHORTEST_FLAG) and NUM_ENVS_FLAG.startswith(name) and _is_count(value):
            count = parse_env_count(value, f"`{NUM_ENVS_FLAG}`")
    return count


def _is_count(value: object) -> bool:
    """Scripts write "not given" as None, 0 or -1."""
    return type(value) in (int, str) and str(value).isdecimal() and int(str(value)) > 0


def _disagreement(given: Sequence[tuple[int, str]]) -> Note:
    counts = ", ".join(f"{count:,} in {where}" for count, where in given)
    message = f"The env counts disagree: {counts}. The largest is sized for, and a cap lowers each that is over it."
    return Note("assumed", message, "Pass `advisor.num_envs` to set them all.")
