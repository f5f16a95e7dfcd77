"""Tells whether two Isaac Lab configs are of one scene, be they Hydra's, the live object's or the run's dump."""

from __future__ import annotations

import re

from simadvisor.config.view import ConfigView, Context
from simadvisor.frameworks.common import identity
from simadvisor.frameworks.isaaclab.entities import ANY_ENV
from simadvisor.job.model import Identity
from simadvisor.scene.spec import ENV_PRIM

_IGNORED = re.compile(
    "|".join(
        (
            # What only the learner, the logs or the screen see.
            r"rewards|observations|recorders|video_recorders|viewer|seed|\w+_spaces?|(sim\.)?log\w*|io_descriptors_\w+",
            r"sim\.(device|render\w*|\w*visualizer\w*)|.*\.debug_vis|.*visualizer_cfg",
            # What simadvisor sets.
            r"sim\..*gpu_\w+|.*\.num_envs",
            # What Isaac Lab fills in as it builds the scene.
            r".*\.(spawn_paths?|\w+_ids)|.*terrain\.env_spacing|.*\.terrain_generator\.seed",
            r".*\.sub_terrains\.[^.]+\.(size|\w+_scale|slope_threshold)",
        )
    )
)


def identify(env: ConfigView, context: Context) -> Identity:
    return Identity(identity.digest(env, _IGNORED, {ANY_ENV: ENV_PRIM}), context.task if context.live else None)
