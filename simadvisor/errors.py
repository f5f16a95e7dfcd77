"""The one exception that users are meant to see."""

from __future__ import annotations

import difflib
from typing import Iterable


class AdvisorError(Exception):
    """Bad input or usage. The message names the file or value and the cause."""


def did_you_mean(name: str, valid: Iterable[str]) -> str:
    """Returns a sentence, with a leading space, that suggests the valid names nearest to `name`; or ""."""
    by_lower = {choice.lower(): choice for choice in valid}
    near = difflib.get_close_matches(name.lower(), list(by_lower), n=3, cutoff=0.55)
    return f" Did you mean {' or '.join(f'`{by_lower[match]}`' for match in near)}?" if near else ""
