"""Notices capacities that will not take effect: misspelt, misplaced or of the wrong type."""

from __future__ import annotations

import difflib
import re
from typing import Collection, Iterable

from simadvisor.config.view import ConfigView
from simadvisor.engines import physx
from simadvisor.support.notes import Note

_SUGGESTIVE = re.compile(r"gpu|capacity|(contact|patch)_?count|stack_?size|buffer_?size", re.IGNORECASE)
_ALIKE = 0.8  # How near a name must be to a capacity's to be taken for a slip.


def ignored_keys(view: ConfigView, sections: Collection[str], known: Collection[str]) -> tuple[Note, ...]:
    """Returns a note for each key that looks like a capacity but is misspelt or in the wrong place.

    Args:
        view: The whole config.
        sections: The dotted paths of the mappings from which the framework reads capacities, the usual one first.
        known: The names that it reads there.
    """
    values = [(key, node) for key, node in view.walk() if key.split(".")[0] not in ("advisor", "hydra")]
    references = " ".join(node for _, node in values if isinstance(node, str) and "${" in node)
    home = next(iter(sections))
    notes = []
    for key, node in values:
        section, _, name = key.rpartition(".")
        if not _SUGGESTIVE.search(name) or isinstance(node, (dict, list)) or node is None:
            continue
        if (section in sections and name in known) or f"{name}}}" in references:
            continue
        meant = _nearest(name, known)
        if meant:
            fault = "is in the wrong place" if name == meant else "is not a key that the framework knows"
            remedy = f"Set `{view.path(section if section in sections else home)}.{meant}` instead."
        elif _nearest(name, physx.DEFAULTS) or (section in sections and name.startswith(("gpu_", "max_gpu_"))):
            fault, remedy = "is not a key that the framework knows", "Remove it."
        else:
            continue
        notes.append(Note("ignored-key", f"`{view.path(key)}` {fault}, so it has no effect.", remedy, view.file, key))
    return tuple(notes)


def rejected_values(view: ConfigView, keys: Iterable[str], floats_pass: bool = False) -> tuple[Note, ...]:
    """Returns a note for each count that is text, or a float unless `floats_pass`, where an integer is needed."""
    return tuple(
        Note(
            "rejected-value",
            f"`{view.path(key)}` is {'text' if isinstance(view.get(key), str) else 'a float'}, "
            "but the framework needs an integer there.",
            f"Write it as {view.count(key)}.",
            view.file,
            view.path(key),
        )
        for key in keys
        if isinstance(view.get(key), str if floats_pass else (str, float))
    )


def _nearest(name: str, known: Iterable[str]) -> str | None:
    by_letters = {choice.replace("_", ""): choice for choice in known}
    near = difflib.get_close_matches(re.sub(r"[_\-]", "", name[:100].lower()), list(by_letters), 1, _ALIKE)
    return by_letters[near[0]] if near else None
