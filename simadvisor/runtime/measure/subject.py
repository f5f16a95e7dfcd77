"""A task made ready to measure: its estimate and its stage."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Callable, Iterator

from simadvisor.engines import physx
from simadvisor.engines.physx.as_simulated import as_simulated
from simadvisor.engines.physx.runner import layout as layouts
from simadvisor.engines.physx.runner.stage import Stage, write_stage
from simadvisor.errors import AdvisorError
from simadvisor.frameworks.common import releases
from simadvisor.job.model import Job
from simadvisor.job.options import Options
from simadvisor.pipeline.advise import advise
from simadvisor.pipeline.apply_options import with_options
from simadvisor.pipeline.estimate import Reader
from simadvisor.planning.planner import Planner
from simadvisor.planning.result import Planned
from simadvisor.scene import generated
from simadvisor.scene.build import build
from simadvisor.scene.model import Actor, Scene
from simadvisor.scene.spec import Layout

MAX_TERRAIN_CELLS = 768  # A side. This is 1.2 million triangles, which take a few seconds to write and cook.


@dataclass(frozen=True, eq=False)
class Subject:
    job: Job  # Before the options were applied.
    planned: Planned
    scene: Scene
    stage: Stage

    def layout_for(self, layout: Layout, num_envs: int) -> Layout:
        """Generated terrain stands for ground under every env, so no env may be set beside it."""
        made = any(actor.terrain for actor in self.planned.job.scene.actors)
        return layouts.on_ground(layout, num_envs, self.stage) if made else layout

    def planner_for(self, layout: Layout, release: str | None = None) -> Planner:
        """Returns the estimate for a layout and a release of ovphysx, either of which may differ from the task's."""
        options, own = self.planned.options, self.planned.job.engine
        engine = releases.engine_in("ovphysx", release) if release else own
        if layout == self.scene.layout and engine.version == own.version:
            return self.planned.planner
        if engine.version != own.version:
            options = replace(options, physx_version=".".join(map(str, engine.version)))
        options = replace(options, spacing=layout.spacing, spawn_points=layout.spawn_points)
        return estimate(self.job, replace(options, isolation=layout.isolation, env_id_bits=layout.env_id_bits)).planner

    def caveats(self, release: str) -> Iterator[str]:
        """Yields each way in which what this release of ovphysx ran differs from the task."""
        scene, own, ran = self.scene, self.planned.job.engine, releases.engine_in("ovphysx", release)
        if own.version != ran.version:
            yield f"The estimate is for {ran.name}, which ran. The capacities are for the task's engine, {own.name}."
        for actor in scene.stand_ins:
            yield f"`{actor.name}` is the plain shape that its stock profile describes."
        if not scene.complete:
            yield "The task may hold actors that its config does not list. They were not run."
        actors = self.planned.job.scene.actors
        if any(actor.terrain and actor.terrain.tiles for actor in actors):
            yield "The terrain's tiles ran as even ground of their average roughness."
        if any(actor.control.joints for actor in actors):
            yield "Joints followed random targets over their whole range, which the task's actions may never reach."
        if scene.model.deformables:
            yield "Deformables and particles were left out."
        if self.job.framework == "maniskill":
            yield "SAPIEN has no aggregates and this engine always has, so the pair counts are not the task's."
        if scene.one_aggregate:
            yield "The task puts each env in one aggregate, which this engine cannot, so the pair counts differ."
        if any(shape.kind == "height_field" for shape in scene.model.shapes):
            yield "The height field ran as a triangle mesh."
        if any(actor.triangles_left_out for actor in scene.actors):
            yield f"The terrain was cut down to {MAX_TERRAIN_CELLS} cells a side, so it took less memory."
        yield from (note.message for note in scene.model.notes if note.code == "missing-collider")


def load_subject(job: Job, options: Options, progress: Callable[[str], None]) -> Subject:
    """Reads the task's files. Raises AdvisorError if it has no geometry to run."""
    if job.not_applicable:
        raise AdvisorError(f"There is nothing to measure. {job.not_applicable}")
    if job.recipe and not (options.scene or options.assets):
        raise AdvisorError(f"{job.task}: `measure` cannot run a task of SAPIEN's. Describe it with `--scene FILE`.")
    job = replace(job, scene=replace(job.scene, aggregates=True))  # This engine always makes them.
    progress("reading assets")
    scene = build(with_options(job, options).scene, max_terrain_cells=MAX_TERRAIN_CELLS, make_terrain=generated.terrain)
    if job.scene.capture and any(actor.triangles_left_out for actor in scene.actors):
        raise AdvisorError(
            f"{job.scene.capture}: this capture keeps only a few patches of its terrain, so most envs would have no "
            "ground to stand on. Measure the task's config, whose terrain is generated whole."
        )
    missing = [actor.name for actor in scene.stand_ins if not _is_plain(actor)]
    if missing:
        unread = "".join(f" {note.message}" for note in scene.model.notes if note.code == "unread-asset")
        raise AdvisorError(
            f"Only real geometry can be measured, but no file was read for {', '.join(f'`{one}`' for one in missing)}."
            f"{unread} Pass `{' '.join(f'--asset {name}=PATH' for name in missing)}`, `--asset-root DIR`, "
            "`--download`, or a `--scene FILE`."
        )
    planned = estimate(job, options, progress)
    progress("writing the stage")
    assert isinstance(planned.job.engine, physx.PhysX)
    return Subject(job, planned, scene, write_stage(as_simulated(scene, planned.job.engine).model, scene.dt))


def estimate(job: Job, options: Options, progress: Callable[[str], None] = lambda _: None) -> Planned:
    planned = advise(job, replace(options, remember=False), Reader(progress=progress)).planned
    assert planned, "only a job that is not applicable has no plan"
    return planned


def _is_plain(actor: Actor) -> bool:
    """Whether the profile is one plane or one box, which is then its whole geometry."""
    profile = actor.profile
    if actor.source != "profile" or profile is None or profile.articulated:
        return False
    return dict(profile.shapes) in ({"plane": 1}, {"box": 1})
