"""One pass from a job to its plan."""

from __future__ import annotations

import contextlib
from dataclasses import replace
from typing import Iterable, Iterator, Sequence

from simadvisor.engines.physx.demand.law import Demand, Observation
from simadvisor.errors import AdvisorError
from simadvisor.job.learner import Learner
from simadvisor.job.model import Job
from simadvisor.job.options import Options
from simadvisor.pipeline.apply_options import with_options
from simadvisor.pipeline.bench import Bench
from simadvisor.pipeline.remembered import Recollection, Slot, peaks_of
from simadvisor.pipeline.study import Progress, Study, study, study_capture
from simadvisor.planning.planner import Plan, Planner
from simadvisor.planning.process import Process
from simadvisor.planning.result import Result
from simadvisor.report.findings import gate
from simadvisor.support import gpus, shell
from simadvisor.support.notes import Note
from simadvisor.support.units import format_size


def for_this_shell(note: Note) -> Note:
    name = note.actor
    if name is None:
        return note
    key = shell.hydra_key(name)
    # `--asset` splits at the first `=`, and a word that starts with a dash is taken for a flag.
    flag = key if "=" in name or "`" in name or name.startswith("-") or not name.isprintable() else name
    text = note.help.replace("+advisor.assets.NAME=PATH", shell.quote(f"+advisor.assets.{key}=PATH"))
    return replace(note, help=text.replace("--asset NAME=PATH", shell.join(["--asset", f"{flag}=PATH"])))


_GIVE_THE_RULE = "Give its rule with `--multiple-of N`, or `advisor.multiple_of=N` in a training command."


def about_the_learner(learner: Learner, options: Options, plan: Plan) -> Iterator[Note]:
    capped = plan.num_envs < plan.requested
    if capped and learner.rule_is_unknown:
        message = "The learner's rule for the env count is unknown, so the cap is rounded down to a count"
        yield Note("assumed", f"{message} with many factors of two.", _GIVE_THE_RULE)
    if capped and learner.rule_is_inferred:
        message = f"The learner is taken to need `{learner.minibatch_keys[0]}` to divide its rollout, so the cap is"
        lift = "If it takes any count, pass `--multiple-of 1`, or `advisor.multiple_of=1` to a training command."
        yield Note("assumed", f"{message} a multiple of {learner.step:,}.", lift)
    if learner.replay_keys and options.learner_memory is None:
        keys = " and ".join(f"`{key}`" for key in learner.replay_keys)
        message = f"The replay buffer ({keys}) is on the GPU, and holds {learner.replay_size:,} samples for all envs."
        yield Note("assumed", message, "If it is in RAM, or that size is per env, set `learner_memory`.")


_FORGET = "Pass `--no-remember`, or `advisor.remember=false` to the training command, to leave it out."


def advise(
    job: Job,
    options: Options,
    *,
    isolate_usd: bool = False,
    observations: Iterable[Observation] = (),
    progress: Progress = lambda _: None,
    bench: Bench | None = None,
    looks_again: bool = False,
) -> Result:
    """Estimates a job's needs and plans for them. Raises AdvisorError for bad input.

    Args:
        job: What the config says.
        options: What the user asked for.
        isolate_usd: Read USD in a child process, so that `pxr` is never imported into this one.
        observations: Floors from real runs, beside those in the calibration file and those that are remembered.
        progress: Is told of each slow step as it starts.
        bench: Keeps what is read and cooked, for changes to the scene that are weighed afterwards.
        looks_again: The built scene will be sized before the engine starts, so a remembered one can do no harm.
    """
    gate.parse(options.fail_on)  # Before the slow part.
    gpu = find_gpu(job, options)
    job = with_built_task(job, options, progress)
    if job.not_applicable:
        return Result(with_options(job, options), options, gpu)
    imagined = study(job, options, isolate_usd, progress, bench)
    imagined = replace(imagined, floors=(*imagined.floors, *observations))
    plain = plan(imagined, options, gpu)
    is_only_a_gate = options.fail_on and job.provenance.code is None
    if not options.remember or is_only_a_gate:
        return plain
    peaks = peaks_of(imagined.job)
    if must_agree(job, options):
        return plan(with_remembered_peaks(imagined, None, peaks), options, gpu, plain.num_envs) if peaks else plain
    known = Slot(imagined.job, options, imagined.located).recall() if job.identity else None
    if not (known or peaks):
        return plain
    by_config, by_scene = with_remembered_peaks(imagined, known, peaks), None
    if known and known.capture:
        with contextlib.suppress(AdvisorError):  # What is remembered is only a cache.
            built = study_capture(job, options, known.capture, imagined)
            note = Note("assumed", f"The scene is the one that this task built here on {known.date}.", _FORGET)
            built = replace(built, floors=(*built.floors, *observations), notes=(note, *built.notes))
            by_scene = with_remembered_peaks(built, known, peaks)
    if by_scene and not looks_again:
        return _naming_a_moved_cap(_plan_warily(by_scene, by_config, options, gpu), plain)
    return _naming_a_moved_cap(plan(by_scene or by_config, options, gpu), plain)


def _plan_warily(by_scene: Study, by_config: Study, options: Options, gpu: gpus.Gpu | None) -> Result:
    """The task's code may build another scene this time, so the remembered one may lower no capacity."""
    trusting, wary = plan(by_scene, options, gpu), plan(by_scene, options, gpu, also=by_config)
    if wary.num_envs >= trusting.num_envs and wary.hopeless <= trusting.hopeless:
        return wary
    message = f"The remembered scene is left out. With smaller buffers, it would fit {trusting.num_envs:,} envs."
    note = Note("assumed", message, "Train in `apply` mode, which checks the built scene, or give `check` a capture.")
    return plan(replace(by_config, notes=(note, *by_config.notes)), options, gpu)


def with_built_task(job: Job, options: Options, progress: Progress = lambda _: None) -> Job:
    """Returns the job with the scene that its recipe builds, if it has one."""
    if job.recipe is None:
        return job
    from simadvisor.pipeline import built_task  # The plugin never needs it.

    return built_task.build(job, job.recipe, options, options.remember and not must_agree(job, options), progress)


def find_gpu(job: Job, options: Options) -> gpus.Gpu | None:
    """Returns the GPU, or the job's share of it."""
    if options.gpu:
        gpu: gpus.Gpu | None = gpus.lookup(options.gpu)
    elif job.not_applicable:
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


def with_remembered_peaks(found: Study, known: Recollection | None, peaks: Sequence[Observation]) -> Study:
    """`known` is the task with this very scene, and `peaks` are those of all its versions."""
    floors = known.floors(found.job.num_envs) if known else ()
    if not (floors or peaks):
        return found
    counts = ", ".join(f"{count:,}" for count in sorted({seen.num_envs for seen in floors or peaks}))
    use = "are used as a floor" if floors else "only limit what is lowered"
    note = Note("assumed", f"The peaks of earlier runs here, at {counts} envs, {use}.", _FORGET)
    earlier = (*found.earlier, *(seen for seen in peaks if seen not in floors))
    return replace(found, floors=(*found.floors, *floors), earlier=earlier, notes=(note, *found.notes))


def plan(
    found: Study, options: Options, gpu: gpus.Gpu | None, fixed_count: int | None = None, also: Study | None = None
) -> Result:
    """Plans for a scene that has been studied.

    `fixed_count` is the env count, where it is too late to choose one. `also` is a scene that the task may have
    instead: nothing is lowered further than it allows.
    """
    job, analysis = found.job, found.analysis
    sizes = options.host_memory, options.camera_memory, options.learner_memory
    demand = Demand(analysis.figures, job.engine, found.floors)
    also_possible = [replace(demand, observations=(*found.floors, *found.earlier))] if found.earlier else []
    also_possible += [Demand(also.analysis.figures, job.engine, also.floors)] if also else []
    planner = Planner(
        demand=demand,
        settings=job.settings,
        learner=job.learner,
        process=Process(
            job.viewer, job.cameras, job.learner, *sizes, job.bare_engine, job.rays, job.framework == "maniskill"
        ),
        gpu_bytes=gpu.total if gpu else None,
        known=analysis.known and not demand.contradicted and (also is None or also.analysis.known),
        may_lower=options.lower,
        may_cap=options.cap and not analysis.guessed,
        unified=bool(gpu and gpu.unified),
        also_possible=tuple(also_possible),
    )
    planned = planner.plan(job.num_envs, fixed_count)
    notes = (*map(for_this_shell, found.notes), *about_the_learner(job.learner, options, planned))
    notes += (*_assumptions(job, planner), *_about_the_gpu(job, options, planner))
    return Result(job, options, gpu, analysis, planner, planned, tuple(dict.fromkeys(notes)))


def _naming_a_moved_cap(result: Result, plain: Result) -> Result:
    if result.num_envs == plain.num_envs:
        return result
    message = f"What is remembered of earlier runs moved the env count from {plain.num_envs:,} to {result.num_envs:,}."
    return replace(result, notes=(Note("assumed", message, _FORGET), *result.notes))


def _assumptions(job: Job, planner: Planner) -> Iterator[Note]:
    engine = job.engine
    origin = f" ({engine.origin})" if engine.origin else ""
    unmeasured = "" if engine.measured else " It was never measured, so headroom is wider."
    yield Note("assumed", f"The engine is {engine.name}{origin}.{unmeasured}", "Set it with `physx_version`.")
    if planner.process.host_memory is None:
        size, how = format_size(planner.process.host_bytes()), "with a viewer or video" if job.viewer else "headless"
        yield Note("assumed", f"The simulator's host application takes {size}, {how}.", "Set it with `host_memory`.")


def _about_the_gpu(job: Job, options: Options, planner: Planner) -> Iterator[Note]:
    if planner.budget is None:
        yield Note("assumed", "No GPU was found or named, so memory sets no limit.", "Name one with `gpu`.")
        return
    if planner.unified:
        message = (
            f"The GPU has no memory of its own, so VRAM and pinned RAM share {format_size(planner.budget)} of RAM."
        )
        yield Note("assumed", message, "Give another size with `gpu`.")
    if _jobs_sharing(job, options) > 1:
        message = f"The launcher runs up to {job.jobs_on_gpu} jobs at once, which are taken to share one GPU equally."
        yield Note("assumed", message, "Give one job's memory as a size with `gpu`.")
    if _has_ranks(job) and not options.gpu:
        message = "Every rank plans for the smallest GPU on its machine, and the machines are taken to be alike."
        yield Note("assumed", message, "If they are not, name the smallest GPU with `gpu`.")
