"""legged_gym and its forks, whose configs are nested Python classes.

`repository` reads a task from a repository's source, and `objects` from a running script. Both give a `Task`, of which
`job` makes a job. This adapter itself takes a config that was turned into a dict, or saved as JSON or YAML.
"""

from __future__ import annotations

from simadvisor.config.view import ConfigView, Context
from simadvisor.job.model import Job


def recognises(view: ConfigView) -> bool:
    return all(map(view.has, ("env.num_envs", "asset.file", "sim.physx", "init_state")))


def read(view: ConfigView, context: Context) -> Job:
    from simadvisor.frameworks.legged_gym import job, task  # Every other config passes `recognises`, so these wait.

    name = context.task or view.label("asset.name")
    return job.job_of(task.Task(name, view.get(), file=context.file), context)
