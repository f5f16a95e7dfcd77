"""An env count that the learner will refuse."""

from __future__ import annotations

from typing import Iterator

from simadvisor.planning.result import Planned
from simadvisor.report.findings.model import Rule
from simadvisor.support import shell
from simadvisor.support.notes import Finding

RULE = Rule(
    "invalid-env-count",
    "warning",
    "the learner will reject the env count",
    """rl_games needs `horizon_length` times the env count to be a multiple of `minibatch_size`, and asserts so only
    once the simulator is up, which can take minutes. A project's own learner with such settings is taken to need the
    same. Other learners need enough samples to fill their minibatches.

    Use one of the nearest valid counts, or the minibatch size that the help line names. The plan changes neither for
    this reason, since both change how the policy learns. A count that it caps is always valid.""",
)


def check(run: Planned) -> Iterator[Finding]:
    learner, count = run.job.learner, run.plan.requested
    if learner.accepts(count):
        return
    rule = f"at least {learner.round_up(1):,}" if count < learner.minimum else f"a multiple of {learner.step:,}"
    nearest = " or ".join(f"{one:,}" for one in (learner.round_down(count), learner.round_up(count)) if one)
    overrides = shell.join(learner.minibatch_overrides(count))
    other = f", or set `{overrides}`" if overrides else ""
    subject = learner.title if learner.name else "The learner"
    verb = "may" if learner.rule_is_inferred and count % learner.fixed_step == 0 else "will"
    yield RULE.found(
        f"{subject} {verb} reject {count:,} envs: with its minibatches the count must be {rule}.",
        f"Run {nearest} envs{other}.",
        where=run.job.settings.num_envs_key,
    )
