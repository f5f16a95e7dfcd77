"""A measurement beside the estimate, as JSON and as text. The text is made from the JSON alone."""

from __future__ import annotations

from dataclasses import asdict
from typing import Iterator

from simadvisor.engines import physx
from simadvisor.report import phrases
from simadvisor.report.data import Data
from simadvisor.report.screen import Screen
from simadvisor.runtime.measure import Peaks, Run, StagedTask
from simadvisor.support.units import format_size

_SCHEMA = 1
_STILL = 0.05  # Driven joints that cover less than this part of their range have not moved.


def to_json(task: StagedTask, outcome: Peaks) -> Data:
    job, last = task.planned.job, outcome.runs[-1]
    demand = task.planner_for(task.scene.layout, last.found.release).demand
    expected, recommended = demand.expected(outcome.num_envs), demand.recommended(outcome.num_envs)
    buffers = {
        name: {
            "key": job.settings.keys.get(physx.BUFFERS[name].key),
            "unit": "bytes" if physx.BUFFERS[name].in_bytes else "count",
            "measured": peak,
            "expected": expected[name],
            "recommended": recommended[name],
            "capacity": outcome.capacities[physx.BUFFERS[name].key],
        }
        for name, peak in outcome.peaks.items()
    }
    return {
        "schema": _SCHEMA,
        "framework": job.framework,
        "task": job.task,
        "mode": outcome.mode,
        "verdict": "ran_on_cpu" if not last.trial.gpu else "overflow" if outcome.too_small else "clean",
        "num_envs": outcome.num_envs,
        "extrapolated": last.trial.gpu and last.trial.num_envs != outcome.num_envs,
        "engine": f"ovphysx {last.found.release}",
        "gpu": last.found.gpu,
        "driver": last.found.driver,
        "too_small": list(outcome.too_small),
        "buffers": buffers,
        "runs": [_run(run) for run in outcome.runs],
        "warnings": list(_warnings(task, outcome, buffers)),
        "notes": list(_notes(task, outcome)),
    }


def _run(run: Run) -> Data:
    trial, found = run.trial, run.found
    memory = {"physx_device": run.memory.engine_device, "pinned": run.memory.pinned}
    return {
        "num_envs": trial.num_envs,
        "layout": asdict(trial.layout),
        "steps": trial.steps,
        "reset_every": trial.reset_every,
        "seed": trial.seed,
        "capacities": dict(trial.capacities) if trial.gpu else {},
        "overflowed": list(run.overflowed),
        "failure": found.failure,
        "peak": dict(found.peak),
        "first_step": dict(found.first_step),
        "expected": {name: run.expected[name] for name in found.peak},
        "memory": {
            "measured": {"physx_device": found.device_bytes, "pinned": found.pinned_bytes},
            "expected": memory if trial.gpu else dict.fromkeys(memory),
        },
        "bodies": dict(found.bodies),
        "shapes": dict(found.shapes),
        "steps_per_second": found.steps_per_second,
        "joint_travel": found.joint_travel,
        "fell_through": found.fell_through,
        "blew_up": found.blew_up,
    }


def _warnings(task: StagedTask, outcome: Peaks, buffers: Data) -> Iterator[str]:
    last = outcome.runs[-1]
    count, found = last.trial.num_envs, last.found
    dropped = task.stage.counts(count)["colliders"] - sum(found.shapes.values())
    if dropped > 0 and not found.failure:
        why = "`--log FILE` keeps its reasons" if last.trial.gpu else "it can cook SDF meshes only on a GPU"
        yield f"The engine left out at least {dropped:,} shapes; {why}."
    if last.unsound:
        why = "as happens after an overflow" if last.overflowed else "so the figures may not be the task's"
        yield (
            f"In {count:,} envs, {found.fell_through:,} robots or objects fell through or off the ground and "
            f"{found.blew_up:,} blew up, {why}."
        )
    if found.joint_travel is not None and found.joint_travel < _STILL:
        yield "The driven joints hardly moved, so a policy that moves them will need more."
    under = [phrases.LABELS[name] for name, one in buffers.items() if one["measured"] > one["recommended"]]
    if under and not last.overflowed:
        yield f"The estimate is too small for: {', '.join(under)}. `--save` makes these peaks a floor under it."


def _notes(task: StagedTask, outcome: Peaks) -> Iterator[str]:
    last, spacing = outcome.runs[-1], task.scene.layout.spacing
    if last.overflowed and not last.found.failure:
        yield "An overflow drops pairs and contacts, so the other peaks are distorted."
    if last.trial.layout.spacing != spacing:
        yield f"The spawn points were {last.trial.layout.spacing:.2f} m apart, not {spacing:g}, to fit the terrain."
    yield from task.caveats(last.found.release)


def to_text(data: Data, colour: bool) -> str:
    screen = Screen(colour)
    screen.say(f"{data['task'] or 'The task'} {_verdict(data)}", style="error" if data["verdict"] == "overflow" else "")
    if data["buffers"]:
        screen.gap()
        _buffers(screen, data)
        screen.gap()
        _memory(screen, data)
    screen.gap()
    screen.say(_method(data))
    for warning in data["warnings"]:
        screen.say(warning, "warning: ", label_style="warning")
    for note in data["notes"]:
        screen.say(note, "note: ")
    return str(screen)


def _verdict(data: Data) -> str:
    if data["verdict"] == "ran_on_cpu":
        return "ran on the CPU, where PhysX has no buffers to measure."
    how = f"at {_count(data['num_envs'])}, as {'configured' if data['mode'] == 'as_configured' else 'planned'}"
    over = ", ".join(phrases.LABELS[name] for name in data["too_small"])
    if data["mode"] == "probe":
        return f"would overflow {how}: {over}." if over else f"would run clean {how}."
    return f"overflowed {how}: {over}." if over else f"ran clean {how}."


def _buffers(screen: Screen, data: Data) -> None:
    fields = ("measured", "expected", "recommended", "capacity")
    titles = ("scaled up" if data["extrapolated"] else fields[0], *fields[1:])
    rows = [(["buffer", *titles, ""], "dim")]
    for name, one in data["buffers"].items():
        cells = [phrases.LABELS[name], *(phrases.amount(one, field) for field in fields)]
        rows.append(([*cells, "overflow"], "error") if name in data["too_small"] else ([*cells, ""], ""))
    screen.table(rows, "<>>>><")


def _memory(screen: Screen, data: Data) -> None:
    rows = [(["run", "PhysX VRAM", "expected", "pinned RAM", "expected"], "dim")]
    for run in data["runs"]:
        sizes = [run["memory"][side][kind] for kind in ("physx_device", "pinned") for side in ("measured", "expected")]
        rows.append(([_count(run["num_envs"]), *("unknown" if one is None else format_size(one) for one in sizes)], ""))
    screen.table(rows, "<>>>>")


def _method(data: Data) -> str:
    run = data["runs"][-1]
    if run["failure"]:
        return f"The run ended early, so these are the figures in its log. {run['failure']}"
    where = f" on {data['gpu']} (driver {data['driver']})" if data["gpu"] else ""
    moved = "" if run["joint_travel"] is None else f" Driven joints covered {run['joint_travel']:.0%} of their range."
    speed = f", at {run['steps_per_second']:,.0f} steps per second" if run["steps_per_second"] else ""
    bodies = _count(run["bodies"]["dynamic"], "moving body", "moving bodies")
    shapes = _count(sum(run["shapes"].values()), "shape", "shapes")
    return (
        f"{data['engine']}{where} ran {_count(run['num_envs'])}, with {bodies} and {shapes}, "
        f"for {run['steps']:,} steps under random actions{speed}.{moved}"
    )


def _count(number: int, one: str = "env", many: str = "envs") -> str:
    return f"{number:,} {one if number == 1 else many}"
