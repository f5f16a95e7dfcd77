"""The overrides that a fork's own shell scripts pass. Its config's defaults often are not what anyone trains with."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Iterator, NamedTuple

from simadvisor.errors import AdvisorError
from simadvisor.support.files import read_text
from simadvisor.support.units import MIB

_SCRIPTS = ("*.sh", "*/*.sh")
_MOST_SCRIPTS = 64
# A plain word, which needs no quotes in any shell.
_OVERRIDE = re.compile(r"(?<!\S)task\.(\w+(?:\.\w+){0,8})=([A-Za-z_][\w+./-]*)(?!\S)")


class ScriptedValue(NamedTuple):
    key: str  # Under `task`.
    value: str
    script: Path


def scripted_values(root: Path) -> Iterator[ScriptedValue]:
    """Yields each override of the task that is a word, once. Those of the training scripts come first."""
    scripts = sorted(file for pattern in _SCRIPTS for file in root.glob(pattern))
    seen = set()
    for script in sorted(scripts, key=lambda file: "train" not in file.name)[:_MOST_SCRIPTS]:
        try:
            text = read_text(script, MIB)
        except AdvisorError:
            continue
        for pair in _OVERRIDE.findall(re.sub(r"(?m)^\s*#.*", "", text)):
            if pair not in seen:
                seen.add(pair)
                yield ScriptedValue(pair[0], pair[1], script)
