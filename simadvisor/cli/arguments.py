"""The arguments that several subcommands share."""

from __future__ import annotations

import argparse
import sys
from dataclasses import fields, replace
from pathlib import Path
from typing import Callable

from simadvisor import frameworks
from simadvisor.errors import AdvisorError
from simadvisor.job.backends import BACKENDS, GYM_KEYS
from simadvisor.job.model import Job
from simadvisor.job.options import Options, parse_options
from simadvisor.report.findings import gate
from simadvisor.scene.spec import ISOLATIONS
from simadvisor.support import outputs

ASSET_ROOT_HELP = "a folder in which to look for assets that are named by a URL or a relative path"
SILENCE_HELP = "leave out the findings with this code; `simadvisor explain` lists the codes; repeatable"
FORMAT_HELP = "the report's format (default: text)"
_TARGET_HELP = (
    "the task: its ID in Isaac Lab, mjlab or ManiSkill (its code is then run), a repository, a Hydra config folder, "
    "a YAML file, a run's saved env.yaml, a capture, a scene file, a USD stage, a robot's file or a sample's name "
    "(default: a sample). Overrides follow it, written as in your training command"
)
_CAPACITY_HELP = (
    "a buffer's present size, where the config does not show it. KEY is the engine's name for it, "
    f"or on Isaac Gym {' or '.join(GYM_KEYS)}; repeatable"
)
_ISOLATION_HELP = (
    "what keeps envs from colliding with one another: PhysX's env IDs, which skip such pairs early; collision groups, "
    "which drop them only after they have taken room in the buffers; or nothing"
)
_BITS_HELP = (
    "how many bits of an env's ID PhysX stores in each bounding box, to keep envs apart at less cost "
    "(default: what the framework sets)"
)
_KINDS: dict[str, outputs.Kind] = {"json": "JSON report", "html": "HTML report", "patch": "patch"}


def add_target(parser: argparse.ArgumentParser) -> None:
    """Adds `[TARGET] [key=value ...] [--task NAME]`."""
    parser.add_argument("words", nargs="*", metavar="TARGET [key=value]", help=_TARGET_HELP)
    parser.add_argument("--task", metavar="NAME", help="which task to read, where TARGET holds several")


def target_of(args: argparse.Namespace) -> tuple[str | None, list[str], str | None]:
    """Returns the target, or None for the default sample, the overrides and the task's name."""
    words: list[str] = args.words
    if words and ("=" not in words[0] or Path(words[0]).exists()):
        return words[0], words[1:], args.task
    return None, words, args.task


def job_of_files(args: argparse.Namespace, options: Options, progress: Callable[[str], None]) -> Job:
    """Returns the target's job for a command that needs the task's files, which a built scene does not have."""
    job = frameworks.load(*target_of(args), options, progress)
    return replace(job, to_build=None) if job.by_name else job


def save_and_words(save: str | None, words: list[str]) -> tuple[str | None, list[str]]:
    """Returns the file of `--save [FILE]` and the positional words. In `--save task=Ant` the word names no file."""
    if save and "=" in save and not save.lower().endswith((".yaml", ".yml")):
        return "", [*words, save]
    return save, words


def add_options(parser: argparse.ArgumentParser, builds: bool = True) -> None:
    """Adds one flag for each field of `Options` but `fail_on`, which only `check` has."""
    add = parser.add_argument_group("the plan").add_argument
    add("--num-envs", "--num_envs", metavar="N", help="plan for N envs, in place of the config's count")
    add("--gpu", metavar="NAME_OR_SIZE", help='plan for this GPU, such as "RTX A5000" or 24GiB (default: the one here)')
    add("--no-lower", dest="lower", action="store_false", help="never make a buffer smaller, even a wasteful one")
    add("--no-cap", dest="cap", action="store_false", help="never reduce the env count, even if it does not fit")
    add("--multiple-of", metavar="N", help="choose only env counts that are multiples of N, as a learner may need")
    add("--calibration", metavar="FILE", help="use the real peaks that `--save` recorded in FILE")
    add("--no-remember", dest="remember", action="store_false", help="ignore what earlier runs on this machine showed")

    add = parser.add_argument_group("what the config does not say").add_argument
    add("--asset", dest="assets", action="append", metavar="NAME=PATH", help="a robot's or object's file; repeatable")
    add("--asset-root", metavar="DIR", help=ASSET_ROOT_HELP)
    add("--download", action="store_true", help="allow downloading the assets that the config names by URL")
    add("--scene", metavar="FILE", help="a scene file, whose robots and objects replace those of the task")
    add("--capacity", dest="capacities", action="append", metavar="KEY=VALUE", help=_CAPACITY_HELP)
    add("--physx-version", metavar="V", help="PhysX's version, such as 5.3.1 (default: the installed simulator's)")
    add("--backend", metavar="NAME", help=f"which simulator runs, if the app has several: {', '.join(BACKENDS)}")
    if builds:
        add("--python", metavar="PATH", help="the Python that you train with, to load a task (default: this one)")
    add("--rl-library", "--rl_library", metavar="NAME", help="the learner of a named task (default: its usual one)")

    add = parser.add_argument_group("the layout of the envs on PhysX, in place of the config's").add_argument
    add("--spacing", metavar="M", help="the distance between neighbouring envs, in metres")
    add("--spawn-points", metavar="N", help="all envs start on only N spots, as on the tiles of a terrain")
    add("--spawn-jitter", metavar="M", help="each env starts up to M metres from its spot, in x and in y")
    add("--isolation", choices=ISOLATIONS, help=_ISOLATION_HELP)
    add("--env-id-bits", metavar="N", help=_BITS_HELP)

    add = parser.add_argument_group("VRAM beside the engine's, such as 2GiB (default: an estimate)").add_argument
    add("--host-memory", metavar="SIZE", help="by the application that runs the engine, such as Isaac Sim")
    add("--camera-memory", metavar="SIZE", help="by all cameras together")
    add("--learner-memory", metavar="SIZE", help="by the learner, which is the RL library")
    parser.add_argument("--silence", action="append", metavar="CODE", help=SILENCE_HELP)


def options_of(args: argparse.Namespace) -> Options:
    values = {option.name: getattr(args, option.name, None) for option in fields(Options)}
    values["assets"] = _pairs(args.assets, "--asset NAME=PATH")
    values["capacities"] = _pairs(args.capacities, "--capacity KEY=VALUE")
    options = parse_options(values)
    gate.parse(options.fail_on)  # Before the slow part.
    return options


def report_output(path: str | None, form: str) -> outputs.OutputFile:
    return outputs.OutputFile("-o", path, _KINDS.get(form, "text report"))


def emit(text: str, output: str | None) -> None:
    """Prints `text`, or writes it to the file `output`."""
    text = text if text.endswith("\n") else text + "\n"
    if output in (None, "-"):
        sys.stdout.write(text)
    else:
        outputs.write(str(output), text)


def _pairs(entries: list[str] | None, form: str) -> dict[str, str]:
    pairs = {}
    for entry in entries or ():
        name, _, value = entry.partition("=")
        if not name or not value:
            raise AdvisorError(f"`{entry}` must have the form `{form}`.")
        pairs[name] = value
    return pairs
