"""One pass from a job to its plan."""

from __future__ import annotations

import contextlib
import functools
from dataclasses import replace
from pathlib import Path
from typing import Iterable, Iterator

from simadvisor.engines.base import Peak
from simadvisor.errors import AdvisorError
from simadvisor.frameworks import registry
from simadvisor.job.learner import Learner
from simadvisor.job.model import Job
from simadvisor.job.options import Options
from simadvisor.pipeline import remembered
from simadvisor.pipeline.apply_options import with_options
from simadvisor.pipeline.estimate import Estimate, Reader, estimate, estimate_built
from simadvisor.planning.peak_store import FORGET, Peaks
from simadvisor.planning.planner import Plan, Planner
from simadvisor.planning.process import Process
from simadvisor.planning.result import Result
from simadvisor.support import gpus, shell
from simadvisor.support.notes import Note
from simadvisor.support.units import format_size

_GIVE_THE_RULE = "Give its rule with `--multiple-of N`, or `advisor.multiple_of=N` in a training command."


def advise(
    job: Job,
    options: Options,
    reader: Reader | None = None,
    *,
    observations: Iterable[Peak] = (),
    looks_again: bool = False,
) -> Result:
    """Estimates a job's needs and plans for them. Raises AdvisorError for bad input.

    Args:
        job: What the config says.
        options: What the user asked for.
        reader: How the scene is read.
        observations: Floors from real runs, beside those in the calibration file and those that are remembered.
        looks_again: The built scene will be sized before the engine starts, so a remembered one can do no harm.
    """
    reader, given = reader or Reader(), Peaks(tuple(observations))
    gpu = find_gpu(job, options)
    job = with_built_task(job, options, reader)
    if job.not_applicable:
        return Result(with_options(job, options), options, gpu)
    first = estimate(job, options, reader)
    by_config = with_peaks(estimate_built(job, options, Path(job.built), first) if job.built else first, given)
    plain = plan(by_config, options, gpu)
    is_only_a_gate = options.fail_on and job.provenance.code is None
    if not options.remember or is_only_a_gate:
        return plain

    agrees = must_agree(job, options)
    known = remembered.Slot(first.job, options, first.located).recall() if job.identity and not agrees else None
    peaks = remembered.peaks_of(by_config.job, known)
    if not (known or peaks.notes):
        return plain
    by_scene = None
    engine = job.engine.as_compiled(known.outline) if known and not job.is_built else None
    if known and (known.capture or engine) and not job.built:
        with contextlib.suppress(AdvisorError):  # What is remembered is only a cache.
            note = Note("assumed", f"The scene is the one that this task built here on {known.date}.", FORGET)
            built = estimate_built(replace(job, engine=engine or job.engine), options, known.capture, by_config)
            by_scene = with_peaks(built, peaks + given + Peaks(notes=(note,)))
    by_config = with_peaks(by_config, peaks)
    if by_scene and not (looks_again or engine):
        return _naming_a_moved_cap(_plan_for_both(by_scene, by_config, options, gpu), plain)
    return _naming_a_moved_cap(plan(by_scene or by_config, options, gpu, plain.num_envs if agrees else None), plain)


def with_peaks(found: Estimate, more: Peaks) -> Estimate:
    return replace(found, peaks=found.peaks + more, notes=(*more.notes, *found.notes))


def _plan_for_both(by_scene: Estimate, by_config: Estimate, options: Options, gpu: gpus.Gpu | None) -> Result:
    """The task's code may build another scene this time, so the remembered one may lower no capacity."""
    alone, both = plan(by_scene, options, gpu), plan(by_scene, options, gpu, also=by_config)
    if both.num_envs >= alone.num_envs and both.hopeless <= alone.hopeless:
        return both
    message = f"The remembered scene is left out. With smaller buffers, it would fit {alone.num_envs:,} envs."
    note = Note("assumed", message, "Train in `apply` mode, which checks the built scene, or give `check` a capture.")
    return plan(replace(by_config, notes=(note, *by_config.notes)), options, gpu)


def with_built_task(job: Job, options: Options, reader: Reader) -> Job:
    """Has the framework build the task in a child process, if that was asked for and no option describes the scene."""
    request = job.to_build
    if request is None:
        return job
    job = replace(job, to_build=None)
    if request.count_assumed and not options.num_envs:
        note = Note("assumed", f"The env count is {job.num_envs:,}.", "Set it with `num_envs`.")
        job = replace(job, notes=(note, *job.notes))
    if job.not_applicable or options.scene or options.assets:
        return job
    if job.by_name:
        request = replace(request, assets=tuple(estimate(job, options, reader).analysis.files))
    options = replace(options, remember=options.remember and not must_agree(job, options))
    store = functools.partial(remembered.capture_somewhere, keep=options.remember)
    return registry.framework_of(job).build(job, request, options, store, reader.progress)


def find_gpu(job: Job, options: Options) -> gpus.Gpu | None:
    """Returns the GPU, or the job's share of it."""
    if options.gpu:
        gpu: gpus.Gpu | None = gpus.lookup(options.gpu)
    elif job.not_applicable or job.device is None:
        return None
    else:
        gpu = gpus.detect_for_ranks(job.device) if _has_ranks(job) else gpus.detect(job.device)
    jobs = _jobs_sharing(job, options)
    if gpu is None or jobs == 1:
        return gpu
    return replace(gpu, name=f"1/{jobs} of {gpu.name}", total=gpu.total // jobs, used=None)


def _jobs_sharing(job: Job, options: Options) -> int:
    """A size that the user gives is one job's already."""
    return 1 if options.gpu and gpus.is_size(options.gpu) else job.jobs_on_gpu


def _has_ranks(job: Job) -> bool:
    return job.multi_gpu or gpus.world_size() > 1


def must_agree(job: Job, options: Options) -> bool:
    """Whether the env count and the verdict must be the same on any machine, whatever it remembers."""
    return _has_ranks(job) or bool(options.fail_on)


def counts_real_vram(options: Options) -> bool:
    """A size that the user gives stands, whatever a run took."""
    return (options.host_memory, options.camera_memory, options.learner_memory) == (None, None, None)


def plan(
    found: Estimate,
    options: Options,
    gpu: gpus.Gpu | None,
    fixed_count: int | None = None,
    also: Estimate | None = None,
) -> Result:
    """Plans for a scene that has been estimated.

    `fixed_count` is the env count, where it is too late to choose one. `also` is a scene that the task may have
    instead: nothing is lowered further than it allows.
    """
    job, analysis = found.job, found.analysis
    sizes = options.host_memory, options.camera_memory, options.learner_memory
    bare, sapien = job.bare_engine or job.framework == "isaaclab", job.framework == "maniskill"
    threads = gpus.threads(gpu.name) if gpu else None
    unexplained = found.peaks.unexplained if counts_real_vram(options) and not must_agree(job, options) else 0
    floors, earlier = found.peaks.floors, found.peaks.earlier
    demand = job.engine.demand(analysis, floors)
    also_possible = [job.engine.demand(analysis, floors + earlier)] if earlier else []
    also_possible += [job.engine.demand(also.analysis, also.peaks.floors)] if also else []
    planner = Planner(
        demand=demand,
        settings=job.settings,
        learner=job.learner,
        process=Process(job.viewer, job.cameras, job.learner, *sizes, bare, job.rays, sapien, threads, unexplained),
        gpu_bytes=gpu.total if gpu else None,
        known=not (job.engine.is_estimated and (analysis.gaps or demand.contradicted or (also and also.analysis.gaps))),
        may_lower=options.lower,
        may_cap=options.cap and not analysis.guessed,
        unified=bool(gpu and gpu.unified),
        also_possible=tuple(also_possible),
        can_grow=job.can_grow and not analysis.guessed,
        eval_envs=job.eval_envs,
    )
    planned = planner.plan(job.num_envs, fixed_count)
    notes = (*map(_for_this_shell, found.notes), *_about_the_learner(job.learner, options, planned))
    notes += (*_assumptions(job, planner, planned), *_about_the_gpu(job, options, planner))
    return Result(job, options, gpu, analysis, planner, planned, tuple(dict.fromkeys(notes)))


def _naming_a_moved_cap(result: Result, plain: Result) -> Result:
    if result.num_envs == plain.num_envs:
        return result
    message = f"What is remembered of earlier runs moved the env count from {plain.num_envs:,} to {result.num_envs:,}."
    return replace(result, notes=(Note("assumed", message, FORGET), *result.notes))


def _assumptions(job: Job, planner: Planner, plan: Plan) -> Iterator[Note]:
    yield job.engine.assumption
    if planner.process.host_memory is None:
        size, how = format_size(planner.process.host_bytes()), "with a viewer or video" if job.viewer else "headless"
        yield Note("assumed", f"The simulator's host application takes {size}, {how}.", "Set it with `host_memory`.")
    if planner.process.learner_memory is None:
        size = format_size(plan.planned_memory.learner)
        yield Note("assumed", f"The learner takes {size}.", "Set it with `learner_memory`.")
    if more := planner.process.unexplained:
        yield Note("assumed", f"An earlier run here took {format_size(more)} more VRAM, which is added.", FORGET)


def _about_the_gpu(job: Job, options: Options, planner: Planner) -> Iterator[Note]:
    if planner.budget is None:
        yield Note("assumed", "No GPU was found or named, so memory sets no limit.", "Name one with `gpu`.")
        return
    if planner.unified:
        size = format_size(planner.budget)
        message = f"The GPU has no memory of its own, so VRAM and pinned RAM share {size} of RAM."
        yield Note("assumed", message, "Give another size with `gpu`.")
    if _jobs_sharing(job, options) > 1:
        message = f"The launcher runs up to {job.jobs_on_gpu} jobs at once, which are taken to share one GPU equally."
        yield Note("assumed", message, "Give one job's memory as a size with `gpu`.")
    if _has_ranks(job) and not options.gpu:
        message = "Every rank plans for the smallest GPU on its machine, and the machines are taken to be alike."
        yield Note("assumed", message, "If they are not, name the smallest GPU with `gpu`.")


def _for_this_shell(note: Note) -> Note:
    name = note.actor
    if name is None:
        return note
    key = shell.hydra_key(name)
    # `--asset` splits at the first `=`, and a word that starts with a dash is taken for a flag.
    flag = key if "=" in name or "`" in name or name.startswith("-") or not name.isprintable() else name
    text = note.help.replace("+advisor.assets.NAME=PATH", shell.quote(f"+advisor.assets.{key}=PATH"))
    return replace(note, help=text.replace("--asset NAME=PATH", shell.join(["--asset", f"{flag}=PATH"])))


def _about_the_learner(learner: Learner, options: Options, plan: Plan) -> Iterator[Note]:
    capped = plan.num_envs < plan.requested
    if capped and learner.rule_is_unknown:
        yield Note("assumed", "The learner's rule for the env count is unknown, so any is taken to do.", _GIVE_THE_RULE)
    if capped and learner.rule_is_inferred:
        message = f"The learner is taken to need `{learner.minibatch_keys[0]}` to divide its rollout, so the cap is"
        lift = "If it takes any count, pass `--multiple-of 1`, or `advisor.multiple_of=1` to a training command."
        yield Note("assumed", f"{message} a multiple of {learner.step:,}.", lift)
    if learner.replay_keys and options.learner_memory is None:
        keys = " and ".join(f"`{key}`" for key in learner.replay_keys)
        message = f"The replay buffer ({keys}) is on the GPU, and holds {learner.replay_size:,} samples for all envs."
        yield Note("assumed", message, "If it is in RAM, or that size is per env, set `learner_memory`.")
