"""What the readers of configs and assets noticed. They write the messages; the rules are here."""

from __future__ import annotations

from typing import Iterable, Iterator

from simadvisor.support.notes import Finding, Note, Rule

_SUMMARIES_AND_EXPLANATIONS = {
    "missing-collider": (
        "a collision mesh could not be found or read",
        """An asset names a collision mesh or layer that is not on this disk, so its shapes are not counted and the
        headroom is widened. Put the file where the asset expects it, or name its folder with `--asset-root DIR`.""",
    ),
    "unread-asset": (
        "an asset is on this disk but could not be read",
        """Most often it is a USD file and no OpenUSD is at hand. A stock profile or a guess stands in for it.

        Run `simadvisor install-usd`, which installs a private copy that Isaac Sim does not see. Do not install
        `usd-core` into Isaac Sim's own Python. `simadvisor doctor` shows which USD is used.""",
    ),
    "guessed-scene": (
        "a robot or object is unknown, so its figures are a guess",
        """The config names no file for a robot or object, or the file is out of reach and has no stock profile. A
        generic one stands in, and the plan only raises capacities. Pass `--asset NAME=PATH`
        (`+advisor.assets.NAME=PATH` to a training command), or describe the whole scene with `--scene FILE`.""",
    ),
    "unsupported-feature": (
        "a config or asset uses something that is not modelled",
        """The message names the feature and what was done in its place. Demand that comes from it is not counted, so if
        it takes part in many collisions, pass `--no-lower`.""",
    ),
    "ignored-key": (
        "a capacity's key is misspelt or misplaced, so it has no effect",
        """Frameworks read capacities from one section and by exact name, and most pass over any other key in silence.
        Move or rename it as the help line says. The report's `current` column is the value that takes effect.""",
    ),
    "rejected-value": (
        "the framework will refuse a value that simadvisor could read",
        """YAML reads `2**19` as text and `5.24e5` as a float or text, where the framework needs an integer. The
        estimate uses the number that was meant, but the run would fail. Write it as the help line shows.""",
    ),
    "stale-calibration": (
        "saved measurements are for another version of the scene",
        """Peaks that `--save` has kept raise the estimate only while the scene is the same. It has changed since, so
        they only limit what is lowered. Measure again, or remove the task's rows from the calibration file.""",
    ),
}
RULES = [Rule(code, "warning", *texts) for code, texts in _SUMMARIES_AND_EXPLANATIONS.items()]


def from_notes(notes: Iterable[Note]) -> Iterator[Finding]:
    """Leaves out the `assumed` notes, which are not faults."""
    faults = (note for note in notes if note.code != "assumed")
    return (Finding(one.code, "warning", one.message, one.help, one.file, one.where) for one in faults)
