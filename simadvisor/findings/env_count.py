"""An env count that the learner will refuse."""

from __future__ import annotations

from typing import Iterator

from simadvisor.findings.model import Rule
from simadvisor.planning.result import Planned
from simadvisor.support.notes import Finding

RULE = Rule(
    "invalid-env-count",
    "warning",
    "the learner will reject the env count",
    """rl_games needs `horizon_length` times the env count to be a multiple of `minibatch_size`, and asserts so only
    once the simulator is up, which can take minutes. Other learners need enough samples to fill their minibatches.

    Use one of the nearest valid counts, or the minibatch size that the help line names. The plan changes neither for
    this reason, since both change how the policy learns. A count that it caps is always valid.""",
)


def check(run: Planned) -> Iterator[Finding]:
    learner, count = run.job.learner, run.plan.requested
    if learner.accepts(count):
        return
    rule = f"at least {learner.round_up(1):,}" if count < learner.minimum else f"a multiple of {learner.step:,}"
    nearest = " or ".join(f"{one:,}" for one in (learner.round_down(count), learner.round_up(count)) if one)
    size = learner.minibatch_for(count)
    other = f", or set `{learner.minibatch_key}={size}`" if size and learner.minibatch_key else ""
    yield RULE.found(
        f"{learner.name or 'The learner'} will reject {count:,} envs: with its minibatches the count must be {rule}.",
        f"Run {nearest} envs{other}.",
        where=run.job.settings.num_envs_key,
    )
