"""What the joints are told to do: what an untrained policy would, where the task's actions are known."""

from __future__ import annotations

import math

import numpy as np

from simadvisor.engines.physx.demand.constants import chosen, fitted
from simadvisor.engines.physx.demand.motion.dynamics import Dynamics


class Policy:
    """Any other driven joint, and any joint of a busy copy, gets targets from all of its range."""

    def __init__(self, dynamics: Dynamics, typical: int, action_dt: float | None) -> None:
        rig, self._dynamics = dynamics.rig, dynamics
        self._rest = rig.table(lambda axis: axis.position, 0.0)
        self._swing = rig.table(lambda axis: axis.swing, 0.0)
        self._effort = fitted.EFFORT_USED * rig.table(lambda axis: axis.effort, 0.0)
        self._known = dynamics.commanded & (np.arange(len(dynamics.positions)) < typical)[:, None, None]
        # The actions within one of our steps average out.
        self._jitter = math.sqrt(min((action_dt or chosen.STEP) / chosen.STEP, 1.0))
        self._intent = np.zeros(dynamics.positions.shape)

    def choose(self, rng: np.random.Generator) -> None:
        """Draws what the joints do for the next few steps."""
        self._dynamics.retarget(rng)
        if self._known.any():
            self._intent = chosen.ACTION_INTENT * self._bell(rng)

    def act(self, rng: np.random.Generator) -> None:
        if self._known.any():
            dynamics, action = self._dynamics, self._intent + self._jitter * self._bell(rng)
            dynamics.targets = np.where(self._known, self._rest + self._swing * action, dynamics.targets)
            dynamics.efforts = self._effort * action

    def _bell(self, rng: np.random.Generator) -> np.ndarray:
        """Three even draws sum to nearly a standard normal one, and to the same bits on every processor."""
        first, second, third = rng.uniform(-1, 1, (3, *self._intent.shape))
        return first + second + third
