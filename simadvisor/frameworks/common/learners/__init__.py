"""Each RL library's rules for the env count, and the sizes that set its memory.

A library is a module with `recognises(view)` and `read(view) -> Learner`, which take a view of its own config.
"""

from __future__ import annotations

from simadvisor.config.view import ConfigView
from simadvisor.frameworks.common.learners import home_made, rl_games, rsl_rl, sb3, skrl
from simadvisor.frameworks.common.learners.values import mappings
from simadvisor.job.learner import Learner

__all__ = ["read_learner"]


def read_learner(view: ConfigView, agents: int = 1) -> Learner:
    """Returns the learner whose settings are anywhere under `view`; with no rules if there are none.

    Args:
        view: A learner's config, or a larger one that holds it.
        agents: Samples that one env gives in a step.
    """
    blocks = mappings(view)
    for block in blocks:
        if rl_games.recognises(block):
            return rl_games.read(block, agents)
        for library in (rsl_rl, skrl, sb3):
            if library.recognises(block):
                found: Learner = library.read(block)
                return found
    return home_made.read(blocks)
