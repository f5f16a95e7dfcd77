"""What a report says of one line of a log: what may be quoted of it, and when it was printed.

A line is dated by its timestamp, and by the learner's last line of progress before it.
"""

from __future__ import annotations

import contextlib
import re
from dataclasses import dataclass
from datetime import datetime

from simadvisor.support.sharing import HIDDEN, shareable

_VALUE = r"""(?:'[^']*'|"[^"]*"|\[[^\]]*\]|\{[^}]*\}|\S+)"""
_FIGURE = r"(?:-?\d{1,7}(?:\.\d+)?(?:e[-+]?\d+)?[a-zA-Z%/]{0,4}|True|False|None|nan|inf)(?![\w-])"
_REDACTIONS = (
    # The command of a program that has died, as Python and as a shell repeat it.
    (r"(?<=Command ').*(?=' (?:died|returned|timed) )", "..."),
    (r"((?:\(core dumped\)|\d (?:Killed|Aborted|Segmentation fault)) )(?!\().+", r"\1..."),
    (rf"(?<![^\s'])(--?[A-Za-z][\w.-]*(?:',)? )(?!-){_VALUE}", rf"\1{HIDDEN}"),
    (rf"(?<=\w=)(?!=|{_FIGURE}){_VALUE}", HIDDEN),
    (r"""(['"][\w.-]+['"]: ?)(['"])[^\s'"]+\2|\b(Bearer )\S+""", rf"\1\3{HIDDEN}"),
    (rf"(?i)((?:key|token|secret|password|passwd) ?: ?){_VALUE}", rf"\1{HIDDEN}"),
    (r"(?<![\w.])(?:/home|(?:[A-Z]:)?[/\\]Users)[/\\][^/\\\s]+", "~"),  # The log may be another user's.
)

_LONGEST = 140  # Characters of a progress line that are kept.
_TRIES = 40  # Places of one word that are tried, from the end. It bounds the time for any text.
_PREFIX = 160  # A timestamp is this near to its line's start.

# Each progress line holds one of these. The pattern starts at the word; rl_games' `fps step` is a speed.
_PROGRESS_WORDS = (b"iter", b"epoch", b"step", b"%|")
_PROGRESS = re.compile(
    rb"""(?:
        (?:(?<![\w/.-])|(?<=global_)|(?<=\dm))(?<!fps\ )(?:iter(?:ation)?|epoch|step)(?:\ ?[:=\#]\ {0,8}|\ {1,8})
      | iterations\ {1,40}\|\ {1,8}  # Stable-Baselines3's table
      | %\|[^|\n]{0,900}\|\ {1,12}     # tqdm
    )(\d{1,12})(?!\w|\.\d)""",
    re.VERBOSE,
)
COLOUR = re.compile(rb"\x1b(?:\[[0-9;?]{0,40}[A-Za-z]|\(B)")
_CLOCK = re.compile(
    r"(?<![\d:])(?:(\d{4})-(\d\d)-(\d\d)[T_ ]|[A-Z][a-z]{2} [ \d]\d )?(\d\d):(\d\d):(\d\d)(?:[.,]\d{1,9})?Z?(?![\d<])"
)
_UPTIME = re.compile(r"\[(\d[\d,]{0,15}(?:\.\d{1,9})?)(m?s)\]")  # Kit's time since its start.


@dataclass(frozen=True)
class Progress:
    """A line in which the learner says how far it is, and the iteration, epoch or step that it gives."""

    text: str
    iteration: int


@dataclass(frozen=True)
class Evidence:
    """A line of the log, with what the log has to date it by."""

    line: int  # From 1.
    text: str  # Without colour codes, and cut to a readable length.
    progress: Progress | None
    time: str | None  # As it was printed.
    clock: float | None  # Seconds from an arbitrary start, by the time of day.
    uptime: float | None  # Seconds from the process's start.

    def seconds_since(self, earlier: Evidence) -> float | None:
        """Returns None unless both lines have a timestamp of the same kind, in order."""
        for now, then in ((self.uptime, earlier.uptime), (self.clock, earlier.clock)):
            if now is not None and then is not None and now >= then:
                return round(now - then, 3)
        return None


def quotable(line: str) -> str:
    """Returns a line's words and figures, without the arguments and settings that it repeats."""
    text: str = shareable(line)
    for pattern, replacement in _REDACTIONS:
        text = re.sub(pattern, replacement, text)
    return text


def dated(number: int, line: bytes, text: str, progress: Progress | None) -> Evidence:
    start = line[:_PREFIX].decode("ascii", errors="replace")
    clock, uptime = _CLOCK.search(start), _UPTIME.search(start)
    time = clock[0] if clock else uptime[0][1:-1] if uptime else None
    since_start = float(uptime[1].replace(",", "")) / (1000 if uptime[2] == "ms" else 1) if uptime else None
    return Evidence(number, text, progress, time, _seconds(*clock.groups()) if clock else None, since_start)


def _seconds(*fields: str | None) -> float | None:
    year, month, day, hour, minute, second = (int(field or 1) for field in fields)
    with contextlib.suppress(ValueError):
        return (datetime(year, month, day, hour, minute, second) - datetime.min).total_seconds()
    return None


def last_progress(data: bytes) -> Progress | None:
    """Returns the last progress line in `data`."""
    lower, at = data.lower(), -1
    for word in _PROGRESS_WORDS:
        end = len(lower)
        for _ in range(_TRIES):
            end = lower.rfind(word, at + 1, end)
            if end < 0 or _PROGRESS.match(lower, end):
                at = max(at, end)
                break
    if at < 0:
        return None
    # A return ends a line here too, since it redraws a progress bar.
    start = max(lower.rfind(b"\n", 0, at), lower.rfind(b"\r", 0, at), at - _LONGEST) + 1
    first = next(_PROGRESS.finditer(lower, start))
    line = re.split(rb"[\r\n]", data[start : at + 10 * _LONGEST], maxsplit=1)[0]
    if first[0].startswith(b"%|"):  # The bar is left out, and so is whatever was printed after it on its line.
        line = re.sub(rb"\|[^|]*\|([^\]]*\]?).*", rb"\1", COLOUR.sub(b"", line), count=1)
    text = " ".join(COLOUR.sub(b"", line).decode("utf-8", errors="replace").split())
    return Progress(quotable(text)[:_LONGEST], int(first[1]))


def duration(seconds: float) -> str:
    """Returns a length of time in round words."""
    if seconds < 120:
        return f"{seconds:.0f} s" if seconds >= 1 else "under 1 s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:.1f} h"
