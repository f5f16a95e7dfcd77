"""The VRAM that a training process holds beside PhysX: its host application, cameras and learner.

None of this was measured by us. docs/accuracy.md compares the sum with published figures.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from simadvisor.job.learner import Learner
from simadvisor.job.model import Camera
from simadvisor.support.units import GIB, MIB

_HEADLESS_HOST = 768 * MIB
RENDERER = 2 * GIB  # What a viewer or any camera adds to the host.
_TORCH = 256 * MIB  # Its kernels and workspaces.
_RENDER_BYTES_A_PIXEL = 400  # The ray tracer's frame buffers and history.
_FLOAT = 4
_DEFAULT_HORIZON = 24
_ROLLOUT_COPIES = 2  # The rollout is kept as collected, and again flattened for the update.
_OPTIMISER_COPIES = 4  # Weights, gradients and Adam's two moments.
_ACTIVATION_COPIES = 3  # A layer's input and output, and their gradient.


@dataclass(frozen=True)
class Process:
    """What runs beside PhysX. A size that the user gave replaces the estimate of that line."""

    viewer: bool = False
    cameras: tuple[Camera, ...] = ()
    learner: Learner = field(default_factory=Learner)
    host_memory: int | None = None
    camera_memory: int | None = None
    learner_memory: int | None = None

    def host_bytes(self) -> int:
        if self.host_memory is not None:
            return self.host_memory
        return _HEADLESS_HOST + RENDERER * self.viewer

    def camera_bytes(self, num_envs: int) -> int:
        if self.camera_memory is not None:
            return self.camera_memory
        each = sum(one.width * one.height * (_RENDER_BYTES_A_PIXEL + 4 * _FLOAT * one.outputs) for one in self.cameras)
        return each * num_envs + RENDERER * (bool(self.cameras) and not self.viewer)

    def learner_bytes(self, num_envs: int, dofs: int) -> int:
        """`dofs` stands in for the sizes of observations and actions where the config gives none."""
        if self.learner_memory is not None:
            return self.learner_memory
        learner = self.learner
        if not learner.name:
            return _TORCH
        actions = learner.actions or dofs
        inputs = learner.observations or 4 * dofs + 16
        # A task that states its observations as a vector feeds the policy features of its images, or nothing of them.
        pixels = 0 if learner.observations else sum(one.width * one.height for one in self.cameras)
        sample = inputs + 3 * pixels + 3 * actions + 6
        steps = (learner.horizon or _DEFAULT_HORIZON) * num_envs
        stored = 2 * learner.replay_size * sample or steps * (
            _ROLLOUT_COPIES * inputs + sample + learner.recurrent_units
        )
        widths = (inputs, *learner.layers, actions)
        weights = sum(a * b for a, b in zip(widths, widths[1:])) + 2 * learner.recurrent_units**2
        minibatch = min(learner.minibatch_size or steps // (learner.minibatches or 1), steps)
        activations = minibatch * (sample + _ACTIVATION_COPIES * (sum(learner.layers) + learner.recurrent_units))
        return _TORCH + _FLOAT * (stored + _OPTIMISER_COPIES * weights + activations)
