"""All that is learnt from a scene's files. It is plain data, and the only part of a run that is cached."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Mapping

from simadvisor.engines.physx.demand import figures
from simadvisor.engines.physx.demand.figures import Figures
from simadvisor.planning.certainty import Gap
from simadvisor.scene.assets.summary import AssetSummary
from simadvisor.support.notes import Finding, Note


@dataclass(frozen=True)
class Change:
    """A change to the scene. With the scene's files, it says all that is needed to make it."""

    code: str
    action: str  # What to do, as a sentence with no full stop.
    cost: str  # What it does to the physics.
    actors: tuple[str, ...] = ()  # None for a change to the layout.
    links: tuple[str, ...] = ()  # As the actors' files name them.
    parameters: Mapping[str, Any] = field(default_factory=dict)  # Lengths are metres.
    spared: Mapping[str, str] = field(default_factory=dict)  # Links that it would suit but leaves alone, with why.


@dataclass(frozen=True)
class TriedChange:
    """A change, with rough figures: those of the changed shapes in the poses of the original."""

    change: Change
    figures: Figures


@dataclass(frozen=True)
class Analysis:
    figures: Figures
    assets: tuple[AssetSummary, ...]
    known: bool  # Every actor is listed, and is a whole file, a primitive or a checked profile; and posing went well.
    guessed: bool  # Some actor is only a guess.
    fingerprint: str  # Of what the scene holds. It is the same on any machine and in any version of this tool.
    notes: tuple[Note, ...]
    gaps: tuple[Gap, ...] = ()  # The gravest first.
    findings: tuple[Finding, ...] = ()  # On the geometry.
    trials: tuple[TriedChange, ...] = ()
    made: tuple[Change, ...] = ()  # Changes that were made to the files in memory, before all else.
    work: int = 0  # What posing the scene took, in the units of the demand model's budgets.
    meshed_actors: tuple[str, ...] = ()  # Those whose triangles the narrowphase works on.
    files: Mapping[str, str] = field(default_factory=dict)  # All that it depends on, as in `Asset.files`.


TYPES = (
    Analysis,
    AssetSummary,
    Finding,
    Gap,
    Note,
    Change,
    TriedChange,
    Figures,
    figures.Heap,
    figures.Inventory,
    figures.Outcome,
    figures.Rate,
    figures.Ring,
    figures.Sketch,
    figures.Source,
)
