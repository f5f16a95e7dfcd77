"""The one exception that users are meant to see, and what they are told of any other."""

from __future__ import annotations

import difflib
import os
import traceback
from typing import Iterable

from simadvisor._version import __version__

STOPPED = 3  # The exit status of a run that a guard has stopped.
_PLACES_SHOWN = 3


class AdvisorError(Exception):
    """Bad input or usage. The message names the file or value and the cause."""


def describe_fault(error: BaseException) -> str:
    """Returns one line on an exception that is not the user's doing, with what a bug report needs."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = [frame for frame in frames[:-1] if frame.filename.startswith(os.path.dirname(__file__))]
    innermost = reversed([*ours, *frames[-1:]][-_PLACES_SHOWN:])
    places = ", from ".join(f"{os.path.basename(frame.filename)}:{frame.lineno}" for frame in innermost)
    cause = " ".join(f"{type(error).__name__}: {error}".split())[:300]
    return f"simadvisor {__version__} itself failed. Please report this as a bug: {cause} (at {places})"


def did_you_mean(name: str, valid: Iterable[str]) -> str:
    """Returns a sentence, with a leading space, that suggests the valid names nearest to `name`; or ""."""
    by_lower = {choice.lower(): choice for choice in valid}
    near = difflib.get_close_matches(name.lower(), list(by_lower), n=3, cutoff=0.55)
    return f" Did you mean {' or '.join(f'`{by_lower[match]}`' for match in near)}?" if near else ""


class Unrecognised(Exception):
    """This version of the host lacks something that a hook relies on. The message says what."""
