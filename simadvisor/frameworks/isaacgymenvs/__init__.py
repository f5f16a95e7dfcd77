"""IsaacGymEnvs and its forks."""

from __future__ import annotations

import os
from dataclasses import replace

from simadvisor.config.view import ConfigView, Context
from simadvisor.engines import physx
from simadvisor.frameworks.common import fields, forks, gym_buffers, gym_tasks, key_checks, stock
from simadvisor.frameworks.common.devices import ON_CPU, parse_device
from simadvisor.job.model import Job
from simadvisor.job.spellings import GYM_NUM_ENVS, GYM_PAIRS, GYM_PHYSX
from simadvisor.scene.spec import ActorSpec, Importer, SceneSpec

_ASSETS = "../../assets"  # From the config folder, and from the `tasks` folder beside it.


def recognises(view: ConfigView) -> bool:
    return gym_tasks.repository(view) == "isaacgymenvs"


def read(view: ConfigView, context: Context) -> Job:
    task = stock.find("isaacgymenvs", view)
    scene = _scene(view, context, task)
    cameras, notes = gym_tasks.cameras(view, "task.env.enableCameraSensors")
    notes += gym_buffers.key_notes(view, GYM_PHYSX)
    notes += key_checks.rejected_values(view, [GYM_NUM_ENVS, f"{GYM_PHYSX}.{GYM_PAIRS}"])
    if task:
        notes += (gym_tasks.stock_note(view, "IsaacGymEnvs"),)
    else:
        from simadvisor.frameworks.isaacgymenvs import source  # The reader takes a while to import.

        scene, scene_notes = source.read_scene(view, context, scene) or (scene, forks.notes(scene))
        notes += scene_notes
    device = parse_device(view.text("sim_device", "cuda:0").lower())
    on_gpu = device.kind in ("cuda", "gpu")
    return Job(
        framework="isaacgymenvs",
        task=view.label("task.name", context.task),
        num_envs=gym_tasks.num_envs(view),
        scene=scene,
        settings=gym_buffers.read(view, context, GYM_PHYSX, GYM_NUM_ENVS),
        engine=physx.GYM_PREVIEW,
        learner=gym_tasks.learner(view, task),
        viewer=not view.flag("headless", True) or view.flag("capture_video", False),
        cameras=cameras,
        device=gym_tasks.device(view, device.ordinal if on_gpu else 0),
        multi_gpu=view.flag("multi_gpu", False),
        not_applicable=_why_not(view, on_gpu),
        unchecked=_is_on_flex(view),
        notes=notes,
    )


def _is_on_flex(view: ConfigView) -> bool:
    return view.text("task.physics_engine", "physx").lower() == "flex"


def _why_not(view: ConfigView, on_gpu: bool) -> str | None:
    if _is_on_flex(view):
        return "The physics engine is Flex, not PhysX."
    if view.raw("sim_device") == "???":  # The script fills it in, and the keys below follow it.
        return None
    if view.flag(f"{GYM_PHYSX}.use_gpu", on_gpu) or (on_gpu and view.flag("task.sim.use_gpu_pipeline", True)):
        return None
    return ON_CPU


def _scene(view: ConfigView, context: Context, task: stock.StockTask | None) -> SceneSpec:
    actors = task.actors if task else tuple(_imported(actor, view) for actor in forks.actors(view))
    key = "task.env.envSpacing" if view.has("task.env.envSpacing") else "task.env.env_spacing"
    half_width = fields.real(view, key)  # An env reaches this far each way from its origin.
    spacing = forks.SPACING if half_width is None else 2 * half_width
    scene = gym_tasks.scene(view, task, (*actors, fields.GROUND), spacing)
    root = view.text("task.env.asset.assetRoot", _ASSETS)
    aggregates = view.get("task.env.aggregateMode") or view.get("task.env.aggregate_mode")
    return replace(
        scene,
        dt=scene.dt and scene.dt / (view.count("task.sim.substeps", 2) or 1),
        one_aggregate=bool(aggregates or (task and task.facts.flag("aggregate"))),
        # Some tasks take `assetRoot` from their own folder, and others from the working directory.
        search_dirs=forks.search_dirs(context, root, os.path.abspath(root), _ASSETS),
    )


def _imported(actor: ActorSpec, view: ConfigView) -> ActorSpec:
    """Applies the importer options that forks keep beside their robot's path, under the stock tasks' names."""
    sections = [view.sub(f"task.env.{name}") for name in ("urdfAsset", "asset")]

    def option(*names: str) -> bool:
        return any(section.get(name) is True for section in sections for name in names)

    if actor.name != forks.ROBOT:
        return actor
    importer = Importer(
        merge_fixed_joints=option("collapseFixedJoints", "collapse_fixed_joints"),
        cylinders_to_capsules=option("replaceCylinderWithCapsule", "replace_cylinder_with_capsule"),
        approximation="convex_decomposition" if option("vhacdEnabled", "vhacd_enabled") else None,
    )
    return replace(actor, importer=importer, motion="fixed" if option("fixBaseLink", "fix_base_link") else None)
