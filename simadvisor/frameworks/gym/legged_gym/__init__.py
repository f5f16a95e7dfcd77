"""legged_gym and its forks, whose configs are nested Python classes.

`repository` reads a task from a repository's source, and `objects` from a running script. Both give a `Task`, of which
`job` makes a job. This adapter itself takes a config that was turned into a dict, or saved as JSON or YAML.
"""

from __future__ import annotations

from simadvisor.config.view import ConfigView, Context
from simadvisor.frameworks.base import Framework
from simadvisor.frameworks.gym import buffers
from simadvisor.frameworks.gym.legged_gym import job, objects, repository
from simadvisor.frameworks.gym.legged_gym.task import Task
from simadvisor.job.model import Job


def read(view: ConfigView, context: Context) -> Job:
    name = context.task or view.label("asset.name")
    return job.job_of(Task(name, view.get(), file=context.file), context)


# It names no editor: a task may have no config file, so `job` gives each job an editor of its own.
FRAMEWORK = Framework(
    name="legged_gym",
    title="legged_gym",
    recognises=lambda view: all(map(view.has, ("env.num_envs", "asset.file", "sim.physx", "init_state"))),
    read=read,
    backends=("isaacgym",),
    takes=repository.takes,
    load=repository.load,
    read_objects=objects.load,
    write_objects=objects.write,
    spelling=buffers.SPELLING,
)
