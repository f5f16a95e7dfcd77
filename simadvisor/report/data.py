"""The report as JSON. `report.schema.json` describes each field."""

from __future__ import annotations

from dataclasses import asdict, replace
from typing import Any, Dict

from simadvisor._version import __version__
from simadvisor.engines.base import Gap
from simadvisor.job.model import Job
from simadvisor.job.settings import Override
from simadvisor.planning.planner import BUDGET_SHARE, BufferPlan, largest_count
from simadvisor.planning.process import Memory
from simadvisor.planning.result import Gain, Planned, Result, WhatIf
from simadvisor.report import commands, findings
from simadvisor.report.commands import CommandWords
from simadvisor.report.findings import gate, wording
from simadvisor.scene.spec import Change
from simadvisor.support import gpus
from simadvisor.support.sharing import shareable
from simadvisor.support.units import MAX_ENVS, MIB

SCHEMA = 1
Data = Dict[str, Any]

_USUAL_MOST = 2**18  # Envs, on a chart.
_MEMORY = ("engine_device", "pinned", "total_device", "context", "buffers", "scene", "host", "cameras", "learner")


def to_json(result: Result) -> Data:
    """Returns dicts, lists, text and numbers only, with nothing that is unfit to share."""
    job, run, plan, words = result.job, result.planned, result.plan, CommandWords(result.job)
    as_configured, as_planned = (plan.max_as_configured, plan.max_planned) if plan else (None, None)
    data: Data = {
        "schema": SCHEMA,
        "version": __version__,
        "framework": job.framework,
        "task": job.task,
        "engine": job.engine.name,
        "verdict": plan.verdict if plan else "not_applicable",
        "not_applicable": job.not_applicable,
        "unchecked": job.unchecked,
        "unconfigured": job.unconfigured,
        "applied": False,
        "can_grow": job.can_grow,
        "basis": run and run.basis,
        "moment": run and run.moment,
        "error": run and round(run.planner.demand.error, 3),
        "gaps": [_gap(run, gap) for gap in run.gaps] if run else [],
        "faults": {"current": plan.faults if plan else [], "planned": plan.remaining_faults if plan else []},
        "risks": {"current": plan.risks if plan else [], "planned": plan.remaining_risks if plan else []},
        "failed_on": failed_on(result),
        "gpu": result.gpu and {"name": result.gpu.name, "total": result.gpu.total, "budget": run and run.plan.budget},
        "num_envs": {
            "requested": job.num_envs,
            "planned": result.num_envs,
            "max_as_configured": as_configured and as_configured.num_envs,
            "max_planned": as_planned and as_planned.num_envs,
            "limit_as_configured": as_configured and as_configured.reason,
            "limit_planned": as_planned and as_planned.reason,
            "multiple_of": job.learner.step,
            "minimum": job.learner.round_up(1),
            "learner": job.learner.title if job.learner.name else None,
            "largest_fitting": run and run.plan.largest_fitting,
        },
        "larger_gpu": run and _larger_gpu(run),
        "again": _again(result, words),
        "buffers": {name: _buffer(run, one) for name, one in run.plan.buffers.items()} if run else {},
        "memory": {
            "current": _memory(job, plan.current_memory if plan else None),
            "planned": _memory(job, plan.planned_memory if plan else None),
        },
        "overrides": [change.override for change in result.changes],
        "changes": [_override(one) for one in result.changes],
        "assets": [asdict(row) for row in run.analysis.assets] if run else [],
        "findings": [asdict(finding) for finding in findings.for_result(result)],
        "assumptions": [{"message": one.message, "help": one.help} for one in result.notes if one.code == "assumed"],
        "sources": run and run.planner.demand.sources(run.plan.requested),
        "what_if": [_one_change(run, gain, words) for gain in result.what_if.each] if run else [],
        "together": run and _together(run, result.what_if, words),
        "triangles": run and _triangles(run),
        "curves": run and _curves(run),
        "picture": run.planner.demand.picture() if run else [],
        "observed": None,
        "run": None,
    }
    return shareable(data)


def failed_on(result: Result) -> list[Data]:
    return shareable([{"what": what, "reason": reason} for what, reason in gate.met(result).items()])


def _again(result: Result, words: CommandWords) -> Data:
    """Returns what makes this report once more, for any env count and GPU."""
    options, target = result.options, result.job.target
    flags = commands.flags_of(replace(options, num_envs=None, gpu=None))
    flags += [word for what in options.fail_on for word in ("--fail-on", what)]  # With it, nothing remembered counts.
    return {"check": words.command([*target, *flags]) if target else None, "gpu": options.gpu}


def _override(change: Override) -> Data:
    edit = {"edit": {"place": change.edit.place, "lines": list(change.edit.lines)}} if change.edit else {}
    return {"key": change.key, "old": change.old, "new": change.new, **edit}


def _gap(run: Planned, gap: Gap) -> Data:
    said = {"message": wording.missing(gap), "help": wording.how_to_supply(run)}
    return {"kind": gap.kind, "actors": list(gap.actors), **said}


def _buffer(run: Planned, one: BufferPlan) -> Data:
    return {
        "key": one.key,
        "stage": one.buffer.stage,
        "unit": "bytes" if one.buffer.in_bytes else "count",
        "current": one.current,
        "expected": one.expected,
        "recommended": one.recommended,
        "planned": one.planned,
        "status": one.status,
        "typed": one.buffer.key in run.job.settings.typed or one.buffer.key in run.options.capacities,
        "assumed": one.buffer.key in run.job.settings.assumed,
        "bytes": run.planner.demand.buffer_bytes(run.plan.num_envs, run.plan.capacities).get(one.buffer.name),
        "limit": one.buffer.limit,
        "max_envs": _crossing(run, one),
    }


def _memory(job: Job, memory: Memory | None) -> Data:
    parts = {name: memory and getattr(memory, name) for name in _MEMORY}
    return {"physx_device": parts["engine_device"] if job.engine.title == "PhysX" else None, **parts}


def _curves(run: Planned) -> Data:
    """Returns lists of equal length: at each power of two, and at the counts that the report names."""
    plan, planner = run.plan, run.planner
    limits = [limit.num_envs for limit in (plan.max_as_configured, plan.max_planned) if limit and limit.num_envs]
    most = min(max(_USUAL_MOST, 4 * plan.requested, *limits), MAX_ENVS)
    counts = sorted({plan.requested, plan.num_envs, *limits, *(2**power for power in range(most.bit_length()))})
    expected = [planner.demand.expected(count) for count in counts]
    recommended = [planner.demand.recommended(count) for count in counts]
    leanest = [planner.leanest(count) for count in counts]
    return {
        "num_envs": counts,
        "expected": {name: [row[name] for row in expected] for name in plan.buffers},
        "recommended": {name: [row[name] for row in recommended] for name in plan.buffers},
        "total_device": {
            "current": [planner.memory(count, planner.settings.at(count).current).total_device for count in counts],
            "leanest": [planner.memory(count, row).total_device for count, row in zip(counts, leanest)],
        },
        "budget_share": BUDGET_SHARE,
        "max_envs_for_materials": planner.demand.env_limits.get("materials"),
    }


def _crossing(run: Planned, one: BufferPlan) -> int | None:
    """Returns the most envs whose expected peak the current capacity holds, or None if it holds any number."""
    name, key = one.buffer.name, one.buffer.key

    def is_short(count: int) -> bool:
        size = one.current if run.job.engine.is_estimated else run.job.settings.at(count).current[key]
        return run.planner.demand.expected(count)[name] > size % (one.buffer.limit + 1)

    limit = largest_count(lambda count: (name,) if is_short(count) else ())
    return limit.num_envs if limit else None


def _triangles(run: Planned) -> Data | None:
    """Says whether the meshes' triangle counts bear on the demand. None if the scene has no meshes."""
    simulated = run.analysis.meshed_actors
    in_hulls = sum(row.collision_triangles for row in run.analysis.assets if row.name not in simulated)
    if not simulated and not in_hulls:
        return None
    return {"matter": bool(simulated), "actors": list(simulated), "without_effect": in_hulls}


def _larger_gpu(run: Planned) -> Data | None:
    """Says which GPU would hold the env count that was asked for, where the plan's own does not."""
    count, process = run.plan.requested, replace(run.planner.process, gpu_threads=None)
    planner = replace(run.planner, unified=False, process=process)
    if run.plan.num_envs == count and not {"memory", "materials"} & set(run.plan.remaining_faults):
        return None
    if not replace(planner, gpu_bytes=None).runs_as_planned(count):
        return {"needs": None, "name": None, "total": None}
    needs = planner.memory(count, planner.leanest(count)).total_device
    cards = {name: sizes[0] * MIB for name, sizes in gpus.table().items() if "Laptop" not in name}
    enough = [name for name, size in cards.items() if needs <= (replace(planner, gpu_bytes=size).budget or 0)]
    # Isaac Sim needs the ray-tracing cores of an RTX card. Of those with one size, the shortest name is the best known.
    name = min(enough, key=lambda name: (not name.startswith("RTX"), cards[name], len(name)), default=None)
    return {"needs": needs, "name": name, "total": cards[name] if name else None}


def _one_change(run: Planned, gain: Gain, shown: CommandWords) -> Data:
    return {**described(gain.edits.changes[0]), **_gain(run, gain, shown)}


def _together(run: Planned, what_if: WhatIf, shown: CommandWords) -> Data | None:
    gain, goal = what_if.together, what_if.goal
    if not (gain and goal):
        return None
    reached = gain.most(goal) >= run.plan.requested
    return {"codes": gain.codes, "goal": goal, "reached": reached, **_gain(run, gain, shown)}


def described(change: Change) -> Data:
    return {name: value for name, value in asdict(change).items() if name != "promise"}


def _gain(run: Planned, gain: Gain, shown: CommandWords) -> Data:
    edits, words = gain.edits, run.job.editor.words
    can_be_seen = not edits.in_files and not edits.unseen
    return {
        **{name: value for name, value in vars(gain).items() if name not in ("edits", "largest_fitting")},
        "overrides": [] if edits.in_files else edits.overrides,
        "edits": list(edits.in_code),
        "fix": shown.command(commands.to_fix(run.job, run.options, edits.changes)) if edits.in_files else None,
        "check": shown.command(commands.to_check(words, run.options, edits)) if words and can_be_seen else None,
    }
