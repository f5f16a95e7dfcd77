"""A training run as its config describes it: what an adapter hands to the rest of the pipeline."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, Mapping

from simadvisor import physx
from simadvisor.notes import Note
from simadvisor.spec import SceneSpec

Framework = Literal["oige", "isaacgymenvs", "isaaclab", "maniskill", "generic"]


@dataclass(frozen=True)
class Change:
    """One value to write."""

    key: str  # The dotted path in the config.
    old: int | float | None
    new: int | float
    override: str  # The same change as an argument to paste, in the framework's own syntax.


@dataclass(frozen=True)
class Settings:
    """A config's capacities and env count, and how to write new ones. This base has one key a capacity."""

    current: physx.Capacities  # Complete: the framework's default stands where the config is silent.
    keys: Mapping[str, str]  # The dotted config path for each `gpu_*` key that can be written.
    num_envs_key: str
    absent: frozenset[str] = frozenset()  # Paths that the config lacks, which an override must add with `+`.
    typed: frozenset[str] = frozenset()  # `gpu_*` keys that the user set on the command line; they are kept.
    lower_only_to_fit: frozenset[str] = frozenset()  # `gpu_*` keys that are never lowered merely as oversized.

    def realise(self, wanted: physx.Capacities) -> physx.Capacities:
        """Returns the capacities that result from asking for `wanted`. No writable one is under what was asked."""
        return {key: wanted[key] if key in self.keys else value for key, value in self.current.items()}

    def changes(self, planned: physx.Capacities) -> tuple[Change, ...]:
        """Returns the writes that give `planned`, which came from `realise`."""
        return tuple(
            self.change(path, self.current[key], planned[key])
            for key, path in self.keys.items()
            if planned[key] != self.current[key]
        )

    def env_changes(self, requested: int, planned: int) -> tuple[Change, ...]:
        """Returns the writes that cap the env count."""
        return (self.change(self.num_envs_key, requested, planned),) if planned != requested else ()

    def typed_values(self) -> dict[str, int | float]:
        """Returns what the user set on the command line, by its path in the config."""
        return {self.keys[key]: self.current[key] for key in self.typed if key in self.keys}

    def change(self, path: str, old: float, new: float) -> Change:
        return Change(path, old, new, f"{'+' if path in self.absent else ''}{path}={new}")


@dataclass(frozen=True)
class Learner:
    """The RL library's rules for the env count, and the sizes that set its memory."""

    name: str = ""  # "rl_games", "rsl_rl" or "skrl"; empty if there is none or it is unknown.
    step: int = 1  # A valid env count is a multiple of this,
    minimum: int = 1  # and at least this.
    horizon: int | None = None  # Steps of rollout kept for each env.
    minibatch_size: int | None = None  # In samples, where the config fixes it.
    minibatch_key: str | None = None
    minibatch_multiple: int = 1  # A recurrent policy's sequence length.
    minibatch_minimum: int = 1  # AMP's own minibatch, which must fit in it.
    minibatches: int | None = None  # Where the config fixes their number instead.
    layers: tuple[int, ...] = ()  # The widths of all hidden layers, actor's and critic's.
    recurrent_units: int = 0  # Floats of hidden state for each env.
    observations: int | None = None  # Floats a step for each env; None if unknown or images.
    actions: int | None = None
    replay_size: int = 0  # Samples in an off-policy replay buffer.

    def accepts(self, num_envs: int) -> bool:
        return num_envs >= self.minimum and num_envs % self.step == 0

    def round_down(self, num_envs: int) -> int | None:
        """Returns the largest valid count up to `num_envs`, or None."""
        count = num_envs - num_envs % self.step
        return count if count >= self.minimum else None

    def round_up(self, num_envs: int) -> int:
        """Returns the smallest valid count from `num_envs` on."""
        return -(-max(num_envs, self.minimum) // self.step) * self.step

    def minibatch_for(self, num_envs: int) -> int | None:
        """Returns the minibatch size nearest to the configured one that makes `num_envs` valid, or None."""
        if not self.horizon or not self.minibatch_size:
            return None
        batch, wanted = self.horizon * num_envs, self.minibatch_size
        small = [size for size in range(1, int(batch**0.5) + 1) if batch % size == 0]
        sizes = [size for low in small for size in (low, batch // low) if size % self.minibatch_multiple == 0]
        sizes = [size for size in sizes if size >= self.minibatch_minimum]
        return min(sizes, key=lambda size: (max(size / wanted, wanted / size), size), default=None)


@dataclass(frozen=True)
class Camera:
    """A camera that each env has."""

    name: str
    width: int
    height: int
    outputs: int = 1  # Images a frame: colour, depth and so on.


@dataclass(frozen=True)
class Job:
    """Everything that the estimate needs from a config."""

    framework: Framework
    task: str | None
    num_envs: int
    scene: SceneSpec
    settings: Settings
    engine: physx.Engine = physx.MEASURED
    learner: Learner = field(default_factory=Learner)
    viewer: bool = False
    cameras: tuple[Camera, ...] = ()
    device: int = 0  # The CUDA device index of this process, its rank applied, before `CUDA_VISIBLE_DEVICES`.
    multi_gpu: bool = False
    not_applicable: str | None = None  # Why GPU PhysX is not in use, in one line.
    notes: tuple[Note, ...] = ()
