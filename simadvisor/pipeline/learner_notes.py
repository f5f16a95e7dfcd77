"""What a plan has assumed about the learner."""

from __future__ import annotations

from typing import Iterator

from simadvisor.job.learner import Learner
from simadvisor.job.options import Options
from simadvisor.planning.planner import Plan
from simadvisor.support.notes import Note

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
