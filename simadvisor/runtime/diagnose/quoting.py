"""What may be quoted of a log's line: its words and figures, but not the arguments and settings that it repeats."""

from __future__ import annotations

import re

from simadvisor.support.sharing import HIDDEN, shareable

_VALUE = r"""(?:'[^']*'|"[^"]*"|\[[^\]]*\]|\{[^}]*\}|\S+)"""
_FIGURE = r"(?:-?\d{1,7}(?:\.\d+)?(?:e[-+]?\d+)?[a-zA-Z%/]{0,4}|True|False|None|nan|inf)(?![\w-])"
_RULES = (
    # The command of a program that has died, as Python and as a shell repeat it.
    (r"(?<=Command ').*(?=' (?:died|returned|timed) )", "..."),
    (r"((?:\(core dumped\)|\d (?:Killed|Aborted|Segmentation fault)) )(?!\().+", r"\1..."),
    (rf"(?<![^\s'])(--?[A-Za-z][\w.-]*(?:',)? )(?!-){_VALUE}", rf"\1{HIDDEN}"),
    (rf"(?<=\w=)(?!=|{_FIGURE}){_VALUE}", HIDDEN),
    (r"""(['"][\w.-]+['"]: ?)(['"])[^\s'"]+\2|\b(Bearer )\S+""", rf"\1\3{HIDDEN}"),
    (rf"(?i)((?:key|token|secret|password|passwd) ?: ?){_VALUE}", rf"\1{HIDDEN}"),
    (r"(?<![\w.])(?:/home|(?:[A-Z]:)?[/\\]Users)[/\\][^/\\\s]+", "~"),  # The log may be another user's.
)


def quotable(line: str) -> str:
    text: str = shareable(line)
    for pattern, replacement in _RULES:
        text = re.sub(pattern, replacement, text)
    return text
