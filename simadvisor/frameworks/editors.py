"""Each framework's keys for changing its scene. A key is offered only if an override of it will be accepted."""

from __future__ import annotations

from typing import Any, Callable

from simadvisor.config.view import ConfigView, Context
from simadvisor.job.editor import Editor
from simadvisor.job.model import Job
from simadvisor.job.spellings import MANISKILL_MEMORY


def of_config(adapter: str, view: ConfigView, context: Context, job: Job, read: Callable[[Any], Job]) -> Editor:
    """Returns the editor of the config from which `adapter` read `job`. Only its own module is imported."""
    own = [word for word in context.overrides if not word.lstrip("+~").startswith(("advisor", "hydra"))]
    target = context.file or context.config_dir
    given = job.scene, (str(target), *own) if context.live and target else None, view, read
    if adapter == "isaaclab":
        from simadvisor.frameworks.isaaclab.editor import LabEditor

        return LabEditor(*given, not (context.live or context.config_dir), job.bare_engine)
    if adapter in ("oige", "isaacgymenvs"):
        from simadvisor.frameworks.common.gym_editor import IsaacGymEnvsEditor, OigeEditor

        return (OigeEditor if adapter == "oige" else IsaacGymEnvsEditor)(*given)
    if adapter == "legged_gym":  # It has no one config file, and finds its editor itself.
        return job.editor
    if adapter == "scene_file":
        from simadvisor.frameworks.scene_file.editor import SceneFileEditor

        return SceneFileEditor(*given)
    from simadvisor.frameworks.generic.editor import GenericEditor, ManiSkillEditor

    if adapter == "maniskill":
        return ManiSkillEditor(*given, next(iter(job.settings.keys.values())).partition(MANISKILL_MEMORY)[0])
    return GenericEditor(*given)
