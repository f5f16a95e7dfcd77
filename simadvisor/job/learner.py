"""The RL library, as far as the env count and memory depend on it."""

from __future__ import annotations

from dataclasses import dataclass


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
