"""The VRAM that a training process holds beside PhysX: its host application, cameras and learner.

Only the sum was measured, and only without Kit. docs/accuracy.md has the figures.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from simadvisor.engines.physx.memory.constants import chosen, fitted
from simadvisor.job.learner import Learner
from simadvisor.job.model import Camera


@dataclass(frozen=True)
class Process:
    """What runs beside PhysX. A size that the user gave replaces the estimate of that line."""

    viewer: bool = False
    cameras: tuple[Camera, ...] = ()
    learner: Learner = field(default_factory=Learner)
    host_memory: int | None = None
    camera_memory: int | None = None
    learner_memory: int | None = None
    bare_engine: bool = False
    rays: int = 0
    sapien: bool = False  # It rasterises its cameras, and lacks NVIDIA's tensor API.

    def host_bytes(self) -> int:
        if self.host_memory is not None:
            return self.host_memory
        application = fitted.BARE_HOST if self.bare_engine else chosen.HEADLESS_HOST
        return application + (chosen.RENDERER if self.viewer else 0)

    def camera_bytes(self, num_envs: int, geometry_bytes: int = 0) -> int:
        """Ray casters count as cameras. `geometry_bytes` is what PhysX holds of the scene's meshes."""
        if self.camera_memory is not None:
            return self.camera_memory
        renderer = chosen.RENDERER if self.cameras and not self.viewer else 0
        meshes = chosen.RAY_MESH_COPIES * geometry_bytes if self.rays else 0
        drawing = chosen.RASTER_BYTES_PER_PIXEL if self.sapien else chosen.RENDER_BYTES_PER_PIXEL
        frames = sum(_frame_bytes(camera, drawing) for camera in self.cameras)
        return (frames + chosen.RAY_BYTES * self.rays) * num_envs + renderer + meshes

    def learner_bytes(self, num_envs: int, dofs: int) -> int:
        """`dofs` stands in for the sizes of observations and actions where the config gives none."""
        if self.learner_memory is not None:
            return self.learner_memory
        learner = self.learner
        described = learner.name or learner.horizon or learner.replay_size or learner.replay_per_env
        return chosen.TORCH + (chosen.FLOAT * self._learner_floats(num_envs, dofs) if described else 0)

    def _learner_floats(self, num_envs: int, dofs: int) -> int:
        """Counts the stored experience, the network with its optimiser, and one minibatch's activations."""
        learner = self.learner
        actions = learner.actions or dofs
        inputs = learner.observations or chosen.OBSERVATIONS_PER_DOF * dofs + chosen.OTHER_OBSERVATIONS + self.rays
        # A task that states its observations as a vector feeds the policy features of its images, or nothing of them.
        pixels = 0 if learner.observations else sum(one.width * one.height for one in self.cameras)
        seen = inputs + chosen.COLOUR_CHANNELS * pixels
        sample = seen + chosen.FLOATS_PER_ACTION * actions + chosen.SCALARS_PER_STEP
        replayed = learner.replay_size + learner.replay_per_env * num_envs
        steps = (learner.horizon or (1 if replayed else chosen.HORIZON)) * num_envs
        rollout = steps * (chosen.ROLLOUT_COPIES * inputs + sample + learner.recurrent_units)
        replay = replayed * (chosen.REPLAY_COPIES * seen + actions + chosen.SCALARS_PER_REPLAYED_STEP)
        stored = rollout + replay if learner.stores_on_gpu else 0

        widths = (inputs, *learner.layers, actions)
        weights = sum(a * b for a, b in zip(widths, widths[1:]))
        weights += chosen.RECURRENT_MATRICES * learner.recurrent_units**2
        minibatch = min(learner.minibatch_size or steps // (learner.minibatches or 1), steps + replayed)
        activations = minibatch * (sample + chosen.ACTIVATION_COPIES * (sum(learner.layers) + learner.recurrent_units))
        return stored + chosen.OPTIMISER_COPIES * weights + activations


def _frame_bytes(camera: Camera, drawing: int) -> int:
    outputs = chosen.OUTPUT_CHANNELS * chosen.FLOAT * camera.outputs
    return camera.width * camera.height * (drawing + outputs)
