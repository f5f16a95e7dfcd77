"""What a physics engine gives the rest of simadvisor: its buffers, a scene's demand on them, and the memory of both."""

from __future__ import annotations

import abc
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Callable, ClassVar, Iterable, Literal, Mapping, NamedTuple, Sequence

from simadvisor.scene.assets.summary import AssetSummary
from simadvisor.scene.spec import Change, Layout
from simadvisor.support.notes import Finding, Note, Rule
from simadvisor.support.units import MIB, round_capacity

if TYPE_CHECKING:
    from simadvisor.engines.log import LogTable
    from simadvisor.scene.capture import EnvKind

_LOWERED_HEADROOM = 8  # A config that works must go on working after hours of training.

Capacities = Mapping[str, int]
"""Values by the engine's own keys. A complete set has all that its memory depends on."""


@dataclass(frozen=True)
class Buffer:
    """A buffer that is sized once, at start-up, and overflows."""

    name: str  # In JSON and in the calibration file.
    key: str  # The setting that sizes it.
    label: str  # For a table's row.
    holds: str  # What is in it, for a newcomer.
    stage: str  # The part of a step that fills it.
    default: int  # The engine's own.
    limit: int = 2**32 - 1  # The largest capacity that the engine can take.
    in_bytes: bool = False
    is_gauged: bool = True  # Whether the guard follows its use. If not, only a message shows its overflow.
    scope: Literal["total", "env"] = "total"  # Whether it holds all envs together, or the fullest single one.
    leading_bits: int = 4  # Of the capacities that are chosen for it.

    def rounded(self, need: float) -> int:
        return round_capacity(need, self.leading_bits)


@dataclass(frozen=True)
class Peak:
    """A real run with `num_envs` envs needed at least `value` units of a buffer."""

    buffer: str
    num_envs: int
    value: int


def largest(peaks: Iterable[Peak]) -> tuple[Peak, ...]:
    """Keeps the largest figure for each buffer and env count."""
    ordered = sorted(peaks, key=lambda peak: (peak.buffer, peak.num_envs, peak.value))
    return tuple({(peak.buffer, peak.num_envs): peak for peak in ordered}.values())


@dataclass(frozen=True)
class Gap:
    """Something that is not known of a scene."""

    kind: Literal[
        "guess", "missing-collider", "unlisted-actors", "unchecked-profile", "blow-up", "short-episode", "unmeasured"
    ]
    actors: tuple[str, ...] = ()


@dataclass(frozen=True)
class Analysis:
    """All that is learnt from a scene's files. It is plain data, so that it can be cached and read without numpy."""

    figures: Any  # The engine's own, from which it makes a `Demand`.
    assets: tuple[AssetSummary, ...]
    notes: tuple[Note, ...] = ()
    gaps: tuple[Gap, ...] = ()  # The gravest first.
    findings: tuple[Finding, ...] = ()  # On the geometry.
    meshed_actors: tuple[str, ...] = ()  # Those that collide as triangles.
    work: int = 0  # What the analysis took, in units of about 0.1 microsecond. It is counted, so that reruns agree.
    fingerprint: str = ""  # Of what the scene holds. It is the same on any machine and in any version of this tool.
    files: Mapping[str, str] = field(default_factory=dict)  # All that it depends on, as in `Asset.files`.
    made: tuple[Change, ...] = ()  # The changes that were made to the scene in memory, before all else.

    @property
    def guessed(self) -> bool:
        """Whether some actor is only a guess."""
        return any(row.source == "guess" for row in self.assets)


class EngineMemory(NamedTuple):
    """The bytes that an engine holds. The first three are on the GPU."""

    context: int
    buffers: int  # What follows from the capacities.
    scene: int  # What follows from the envs.
    pinned: int


class Demand(abc.ABC):
    """One scene's needs on one engine, at any env count. Figures are by the buffer's name."""

    peaks: tuple[Peak, ...]  # From real runs. They are a floor under the estimate.
    worth_saving: int = 256 * MIB  # By lowering one capacity.

    @property
    @abc.abstractmethod
    def buffers(self) -> Sequence[Buffer]:
        """Those that can overflow."""

    @abc.abstractmethod
    def expected(self, num_envs: int) -> Mapping[str, int]:
        """Returns the best guess at each buffer's peak."""

    @abc.abstractmethod
    def plausible(self, num_envs: int) -> Mapping[str, float]:
        """Returns each expected peak with its error added."""

    @abc.abstractmethod
    def recommended(self, num_envs: int) -> Mapping[str, int]:
        """Returns a capacity for each buffer that its peak will stay under."""

    @abc.abstractmethod
    def packed(self, num_envs: int) -> Mapping[str, int]:
        """Returns a capacity for each buffer that is enough even if every env's loose bodies are in one pile."""

    def least(self, num_envs: int) -> Mapping[str, int]:
        """Returns how far each capacity may be lowered for lack of memory, where it cannot grow again."""
        return self.recommended(num_envs)

    @abc.abstractmethod
    def memory(self, num_envs: int, capacities: Capacities) -> EngineMemory: ...

    @property
    @abc.abstractmethod
    def error(self) -> float:
        """The factor by which a peak may be off."""

    @property
    @abc.abstractmethod
    def contradicted(self) -> bool:
        """Whether a real run needed far more of some buffer than the model gives. The rest is then in doubt too."""

    @property
    @abc.abstractmethod
    def dofs(self) -> int:
        """The degrees of freedom of one env's robots."""

    @property
    @abc.abstractmethod
    def geometry_bytes(self) -> int:
        """What the scene's meshes take on the GPU."""

    @property
    def env_limits(self) -> Mapping[str, int]:
        """The most envs that the engine takes, whatever the capacities, by what it would run out of."""
        return {}

    @property
    def unmeasured(self) -> frozenset[str]:
        """The buffers of whose need nothing is known."""
        return frozenset()

    def roomy(self, buffer: Buffer, num_envs: int) -> int:
        """Returns how far an oversized capacity may be lowered."""
        wide = -(-_LOWERED_HEADROOM * self.expected(num_envs)[buffer.name] // 1024) * 1024
        return max(wide, self.packed(num_envs)[buffer.name], buffer.default)

    def buffer_bytes(self, num_envs: int, capacities: Capacities) -> Mapping[str, int]:
        """Returns the VRAM of each buffer, where that can be told apart."""
        return {}

    def is_allocated(self, buffer: Buffer) -> bool:
        """Whether a buffer takes any memory in this scene."""
        return True

    def sources(self, num_envs: int) -> dict[str, Any]:
        """Returns the report's field `sources`: where each buffer's demand comes from."""
        return {}

    def picture(self) -> list[dict[str, Any]]:
        """Returns the report's field `picture`: the outlines of one env's shapes."""
        return []

    def findings(self, num_envs: int, layout: Layout, names: Mapping[str, str]) -> Iterable[Finding]:
        """Returns what only this engine finds wrong. `names` says what the task's config calls each buffer."""
        return ()


class Engine(abc.ABC):
    """One version of a physics engine. List a new kind in `ENGINES`."""

    title: ClassVar[str]  # In a sentence.
    terms: ClassVar[Mapping[str, str]]  # What a newcomer must know of its words, beside the buffers' own.
    buffers: ClassVar[Mapping[str, Buffer]]  # By name, those of all its versions.
    rules: ClassVar[Sequence[Rule]] = ()  # Of its own findings.
    figure_types: ClassVar[Sequence[type]] = ()  # The dataclasses in its `Analysis.figures`.
    is_estimated: ClassVar[bool] = True  # If not, its needs are only ever measured, and a scene gives only its memory.

    version: tuple[int, int, int]
    compiled: Any = None  # Its `Analysis.figures`, where the framework has compiled the model. No file is then read.

    @property
    @abc.abstractmethod
    def name(self) -> str:
        """The engine and its version, for the report."""

    @property
    @abc.abstractmethod
    def assumption(self) -> Note:
        """Says which version is assumed, why, and how to name another."""

    @property
    def overflow_can_crash(self) -> bool:
        return False

    def as_compiled(self, outline: str | None) -> Engine | None:
        """Returns the engine with the model that `outline` describes, if that is the JSON of a `compiled`."""
        return None

    def setting_in_code(self, buffer: Buffer) -> str:
        """Returns what a task's code must set to size a buffer for which its config has no key."""
        return buffer.key

    @staticmethod
    @abc.abstractmethod
    def log_table() -> LogTable:
        """Returns its messages, and what each means."""

    @abc.abstractmethod
    def analyse(self, kinds: Sequence[EnvKind], cooked: dict[str, Any], progress: Callable[[str], None]) -> Analysis:
        """Does the slow part of an estimate.

        Args:
            kinds: The scene of each kind of env.
            cooked: Where the engine keeps what it makes of meshes, for other scenes of the same task.
            progress: Is told of each slow step as it starts.
        """

    @abc.abstractmethod
    def demand(self, analysis: Analysis, peaks: Sequence[Peak] = ()) -> Demand:
        """Is quick, and imports no numpy."""
