"""The arguments that several subcommands share."""

from __future__ import annotations

import argparse
import sys
from dataclasses import fields
from pathlib import Path

from simadvisor.errors import AdvisorError
from simadvisor.job.backends import BACKENDS
from simadvisor.job.options import ISOLATIONS, Options, parse_options
from simadvisor.job.spellings import GYM_KEYS
from simadvisor.support.files import write_atomically

_CAPACITY_HELP = f"a current value, by PhysX's key or in Isaac Gym by {' or '.join(GYM_KEYS)}; repeatable"


def add_target(parser: argparse.ArgumentParser) -> None:
    """Adds `[TARGET] [key=value ...] [--task NAME]`."""
    parser.add_argument(
        "words",
        nargs="*",
        metavar="TARGET [key=value]",
        help="a Hydra config folder, task YAML, legged_gym repository, Isaac Lab env.yaml, scene YAML, USD stage, "
        "robot file or sample (default: the default sample), then Hydra overrides",
    )
    parser.add_argument("--task", metavar="NAME", help="which task of a legged_gym repository or a Hydra folder")


def target_of(args: argparse.Namespace) -> tuple[str | None, list[str], str | None]:
    """Returns the target, or None for the default sample, the overrides and the task's name."""
    words: list[str] = args.words
    if words and ("=" not in words[0] or Path(words[0]).exists()):
        return words[0], words[1:], args.task
    return None, words, args.task


def save_and_words(save: str | None, words: list[str]) -> tuple[str | None, list[str]]:
    """Returns the file of `--save [FILE]` and the positional words. In `--save task=Ant` the word names no file."""
    if save and "=" in save and not save.lower().endswith((".yaml", ".yml")):
        return "", [*words, save]
    return save, words


def add_options(parser: argparse.ArgumentParser) -> None:
    """Adds one flag for each field of `Options` but `fail_on`, which only `check` has."""
    add = parser.add_argument
    add("--num-envs", "--num_envs", metavar="N", help="env count, in place of the config's")
    add("--gpu", metavar="NAME_OR_SIZE", help='"RTX A5000" or 24GiB (default: the GPU that the run will use)')
    add("--physx-version", metavar="V", help="such as 5.3.1 (default: that of the installed simulator)")
    add("--backend", metavar="NAME", help=f"the simulator of an app that has several: {', '.join(BACKENDS)}")
    add("--no-lower", dest="lower", action="store_false", help="never lower a capacity")
    add("--no-cap", dest="cap", action="store_false", help="never cap the env count")
    add("--multiple-of", metavar="N", help="the learner takes only multiples of N envs")
    add("--asset", dest="assets", action="append", metavar="NAME=PATH", help="an actor's file; repeatable")
    add("--asset-root", metavar="DIR", help="where remote or relative assets are on this disk")
    add("--download", action="store_true", help="allow fetching the remote assets that the config names")
    add("--scene", metavar="FILE", help="a scene YAML whose actors replace the target's")
    add("--capacity", dest="capacities", action="append", metavar="KEY=VALUE", help=_CAPACITY_HELP)
    add("--spacing", metavar="M", help="grid pitch of the envs")
    add("--spawn-points", metavar="T", help="envs share T grid cells")
    add("--spawn-jitter", metavar="M", help="each env is moved by up to M in x and y")
    add("--isolation", choices=ISOLATIONS, help="how envs are kept apart")
    add("--env-id-bits", metavar="B", help="bits of the env ID packed into the bounds")
    add("--host-memory", metavar="SIZE", help="VRAM of the simulator's host application")
    add("--camera-memory", metavar="SIZE", help="VRAM of all cameras")
    add("--learner-memory", metavar="SIZE", help="VRAM of the learner")
    add("--calibration", metavar="FILE", help="a calibration file from `diagnose --save` or `measure --save`")
    add("--no-remember", dest="remember", action="store_false", help="ignore the captures and peaks of earlier runs")
    add("--silence", action="append", metavar="CODE", help="leave out a finding; repeatable")


def options_of(args: argparse.Namespace) -> Options:
    values = {option.name: getattr(args, option.name, None) for option in fields(Options)}
    values["assets"] = _pairs(args.assets, "--asset NAME=PATH")
    values["capacities"] = _pairs(args.capacities, "--capacity KEY=VALUE")
    return parse_options(values)


def emit(text: str, output: str | None) -> None:
    """Prints `text`, or writes it to the file `output`."""
    text = text if text.endswith("\n") else text + "\n"
    if output in (None, "-"):
        sys.stdout.write(text)
        return
    try:
        write_atomically(Path(str(output)), text)
    except OSError as error:
        raise AdvisorError(f"{output}: cannot be written: {error.strerror}.") from error


def _pairs(entries: list[str] | None, form: str) -> dict[str, str]:
    pairs = {}
    for entry in entries or ():
        name, _, value = entry.partition("=")
        if not name or not value:
            raise AdvisorError(f"`{entry}` must have the form `{form}`.")
        pairs[name] = value
    return pairs
