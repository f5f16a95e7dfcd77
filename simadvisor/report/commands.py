"""The arguments of the commands that make a change, and that show it."""

from __future__ import annotations

from dataclasses import fields, replace
from typing import Sequence

from simadvisor.frameworks import registry
from simadvisor.job.editor import Edits
from simadvisor.job.model import Job
from simadvisor.job.options import Options
from simadvisor.scene.assets import urls
from simadvisor.scene.spec import Change

FOLDER = "fixed"
_FLAGS = {"assets": "--asset", "capacities": "--capacity"}
_OF_THE_REPORT = ("silence", "fail_on")


def to_check(words: Sequence[str], options: Options, edits: Edits) -> list[str]:
    """Returns the arguments with which `check` sees a task once it is changed. `words` start with its target."""
    return [*with_settings(words, edits), *flags_of(replace(options, **edits.options))]


def with_settings(words: Sequence[str], edits: Edits) -> list[str]:
    """Returns a target and its overrides with those of `edits`. A key that the user added keeps its `+`."""
    typed = {_key(word): word.partition("=")[0] for word in words[1:]}
    new = {_key(one.override): one.override for one in edits.settings}
    kept = [word for word in words[1:] if _key(word) not in new]
    added = [f"+{word}" if typed.get(key) == f"+{word.partition('=')[0]}" else word for key, word in new.items()]
    return [words[0], *kept, *added]


def to_fix(job: Job, options: Options, changes: Sequence[Change]) -> list[str]:
    """Returns the arguments of `fix`. A running task has no target, so one is named that the user must fill in."""
    words = job.editor.words or (registry.framework_of(job).saved_config,)
    actors = [one for one in job.editor.scene.actors if any(one.name in change.actors for change in changes)]
    if job.scene.capture and not options.asset_root and any(urls.is_url(one.path or "") for one in actors):
        options = replace(options, download=True)
    chosen = [word for change in changes for word in ("--change", change.code)]
    return [*words, *flags_of(options), *chosen, "-o", FOLDER]


def flags_of(options: Options) -> list[str]:
    """Returns the flags that give these options, but for those that only shape the report."""
    flags: list[str] = []
    usual = Options()
    for name in (one.name for one in fields(Options) if one.name not in _OF_THE_REPORT):
        value, flag = getattr(options, name), _FLAGS.get(name, f"--{name.replace('_', '-')}")
        if value == getattr(usual, name):
            continue
        if isinstance(value, bool):
            flags.append(flag if value else f"--no-{flag[2:]}")
        elif name in _FLAGS:
            flags += [word for key, one in value.items() for word in (flag, f"{key}={one}")]
        else:
            flags += [flag, str(value)]
    return flags


def _key(override: str) -> str:
    return override.lstrip("+").partition("=")[0]
