"""What a framework's hook offers to the rest: its simulator, and the moments in that simulator's life."""

from __future__ import annotations

import abc
import contextlib
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, ContextManager, Iterable, Mapping

from simadvisor.engines.base import Capacities, Engine
from simadvisor.engines.gauge import Gauge
from simadvisor.scene.spec import SceneSpec

if TYPE_CHECKING:
    from simadvisor.scene.assets.usd.prims import Scope
    from simadvisor.scene.built import Envs


@dataclass(frozen=True)
class BuiltStage:
    stage: Any  # The host's own `Usd.Stage`.
    scope: Scope
    envs: Envs


class Simulator(abc.ABC):
    """A simulator from when its scene is built until it is closed. It holds the host's objects only weakly."""

    num_envs: int
    on_gpu: bool
    device: str = "cuda"  # As PyTorch names it.
    may_lower: bool = False  # Whether it is proved that the engine takes a smaller capacity this late.
    has_started: bool = False  # The engine has read its capacities already, so writing them would change nothing.
    steps_an_action: int | None = None
    log_folder: Path | None = None  # Where the learner will keep this run's checkpoints, if the framework says.

    @abc.abstractmethod
    def config(self, composed: dict[str, Any]) -> dict[str, Any]:
        """Returns the job's config as it is now, given the one that Hydra composed. Scripts change it in between."""

    def with_assets_made_in_code(self, config: dict[str, Any]) -> dict[str, Any] | None:
        """Returns `config` with the settings of the assets that only the task's code declares, if there are any."""
        return None

    def engine(self) -> Engine | None:
        """Returns the engine with its compiled model, if it has one. If not, the scene is read from `stage`."""
        return None

    def stage(self, spec: SceneSpec) -> BuiltStage:
        """Says which prims to read. `spec` is the scene as `config` describes it."""
        raise NotImplementedError

    @abc.abstractmethod
    def code(self) -> Iterable[str]:
        """Yields the Python files that took part in building the scene."""

    @abc.abstractmethod
    def capacities(self) -> Capacities:
        """Returns the values that the engine will read, or has read."""

    @abc.abstractmethod
    def write(self, capacities: Capacities) -> None:
        """Sets values where the engine will read them, and where the framework's dump of its config will."""

    @abc.abstractmethod
    def gauge(self) -> Gauge:
        """Is called before the engine starts."""

    def has_blown_up(self) -> bool:
        """Whether some body's state is not finite, or absurd."""
        return False

    def prepare_to_grow(self) -> None:
        """Is called before the engine starts, if `grow` may be called later."""
        return

    def obstacle_to_growth(self) -> str | None:
        """Says why `grow` may not be called now, to follow "since"."""
        return "growth needs Isaac Lab 3 on ovphysx"

    def grow(self, capacities: Capacities) -> None:
        """Gives the engine these capacities between two env steps, and changes nothing else. If it raises, stop."""
        raise NotImplementedError

    def free_memory(self) -> int | None:
        """Returns the bytes that no process holds on the engine's GPU."""
        torch = sys.modules.get("torch")
        return int(torch.cuda.mem_get_info(self.device)[0]) if torch and self.on_gpu else None

    @abc.abstractmethod
    def resuming(self, learner: str, checkpoint: Path) -> Mapping[str, str | None]:
        """Returns the arguments that resume from a checkpoint: by a flag or a `key=`, its value if it takes one."""


def run_pattern(checkpoint: Path) -> str:
    """Returns a regular expression that matches only the name of the checkpoint's folder."""
    return re.escape(checkpoint.parent.name).replace("\\-", "-") + "$"


class Listener:
    """A hook calls these from the job's own thread. They raise nothing but SystemExit, and here they do nothing."""

    def built(self, simulator: Simulator) -> None:
        """The scene is built, and the engine has not stepped."""

    def started(self) -> None:
        """The engine has taken its first steps, which the framework does not count."""

    def stepped(self) -> None:
        """The engine has taken a step."""

    def foreseen(self) -> None:
        """The gauge's peaks hold the needs of a step that is yet to be taken, for which the buffers can still grow."""

    def env_stepped(self) -> None:
        """The envs are between two steps, where the engine's scene can be replaced. Not every hook can tell."""

    def closing(self) -> None:
        """The scene is about to be released."""

    def undisturbed(self) -> ContextManager[None]:
        """Returns a block for the framework's own clean-up, which no stop will interrupt."""
        return contextlib.nullcontext()

    def unrecognised(self, cause: str) -> None:
        """The framework is not as the hook knows it."""
