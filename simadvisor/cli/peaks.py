"""`simadvisor peaks`: what the guard has remembered on this machine, and copying it into a calibration file."""

from __future__ import annotations

import argparse

from simadvisor.errors import AdvisorError, did_you_mean
from simadvisor.pipeline import remembered
from simadvisor.pipeline.remembered import Recollection
from simadvisor.planning import calibration
from simadvisor.report.phrases import LABELS
from simadvisor.support.terminal import plain


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("task", nargs="?", metavar="TASK", help="a task's name (default: all)")
    action = parser.add_mutually_exclusive_group().add_argument
    action("--save", action="store_true", help="copy the peaks into the calibration file, for the team to commit")
    action("--forget", action="store_true", help="delete the task's remembered peaks and scene")
    parser.add_argument("--calibration", metavar="FILE", help="where --save writes (default: the project's file)")


def run(args: argparse.Namespace) -> int:
    known = dict(remembered.everything())
    chosen = {path: one for path, one in known.items() if args.task in (None, one.task)}
    if args.task and not chosen:
        hint = did_you_mean(args.task, [one.task for one in known.values() if one.task])
        raise AdvisorError(f"Nothing is remembered of `{args.task}`.{hint}")
    if args.forget:
        for path in chosen:
            remembered.forget(path)
        print(f"Forgot {len(chosen)} scene{'' if len(chosen) == 1 else 's'}.")
    elif args.save:
        _save([one for one in chosen.values() if one.floors() and one.is_current()], args.calibration)
    else:
        print("\n".join(map(_describe, chosen.values())) or "Nothing is remembered yet. Train with `+advisor=on`.")
    return 0


def _describe(one: Recollection) -> str:
    state = "" if one.is_current() else ", set aside since its files changed"
    lines = [plain(f"{one.task} ({one.framework}, {one.date}{state})")]
    for count in sorted({seen.num_envs for seen in one.peaks}):
        peaks = ", ".join(f"{LABELS[seen.buffer]} {seen.value:,}" for seen in one.peaks if seen.num_envs == count)
        lines.append(f"  at {count:,} envs: {peaks}")
    return "\n".join(lines if one.peaks else [*lines, "  no peaks"])


def _save(chosen: list[Recollection], path: str | None) -> None:
    rows = [(one, one.fingerprint) for one in chosen if one.fingerprint]
    if not rows:
        raise AdvisorError(
            f"There are no peaks to save. They come from a run of at least {remembered.ENOUGH_ENVS} envs on a GPU, "
            "with `+advisor=on`, of a task whose files have not changed since."
        )
    for one, fingerprint in rows:
        file = calibration.save_for(path, one.framework, one.task, fingerprint, one.floors(), "seen in training")
        print(plain(f"Saved the peaks of {one.task} to {file}."))
