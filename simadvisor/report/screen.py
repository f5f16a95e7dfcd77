"""Lines for a terminal of 80 columns. All text is made harmless here, before any colour is added."""

from __future__ import annotations

import re
import textwrap
from typing import Any, Iterable, Mapping, Sequence

from simadvisor.report import phrases
from simadvisor.support import shell
from simadvisor.support.terminal import plain

WIDTH = 80
_STYLES = {"bold": "1", "dim": "2", "error": "1;31", "warning": "33", "good": "32"}
_BEFORE_UNIT, _NO_BREAK = re.compile(r"(?<=\d) (?=[KMG]iB\b|m\b)"), "\xa0"
_CODE = re.compile("`[^`]*`")  # One with a quoted word is kept on one line, or it could not be pasted.
_SAME_CODE = 2  # Findings shown of each code; the rest are counted.


class Screen:
    def __init__(self, colour: bool) -> None:
        self._colour = colour
        self._lines: list[str] = []

    def __str__(self) -> str:
        return "\n".join(self._lines).strip("\n")

    def gap(self) -> None:
        if self._lines and self._lines[-1]:
            self._lines.append("")

    def line(self, text: str, style: str = "") -> None:
        """Adds a line that is never broken, such as one to paste."""
        self._lines.append(self._styled(plain(text), style))

    def command(self, pieces: Iterable[str], indent: int) -> None:
        """Adds words to paste into a shell, on as few lines as will hold them. Only a POSIX shell gets several."""
        lines: list[str] = []
        for piece in pieces:
            if lines and (len(f"{lines[-1]} {piece} \\") <= WIDTH or shell.current() != "posix"):
                lines[-1] += f" {piece}"
            else:
                lines.append(" " * (indent + 2 * bool(lines)) + piece)
        for number, line in enumerate(lines, 1):
            self.line(line + (" \\" if number < len(lines) else ""))

    def say(self, text: str, label: str = "", hang: int = 2, style: str = "", label_style: str = "") -> None:
        """Adds a wrapped paragraph after `label`. Its later lines are indented by `hang`."""
        text = _BEFORE_UNIT.sub(_NO_BREAK, plain(text))
        text = _CODE.sub(lambda code: re.sub(" ", _NO_BREAK, code[0]) if set(code[0]) & set("'\"") else code[0], text)
        lines = textwrap.wrap(text, WIDTH, initial_indent=label, subsequent_indent=" " * hang, break_on_hyphens=False)
        for number, line in enumerate(line.replace(_NO_BREAK, " ") for line in lines):
            lead = "" if number else label
            self._lines.append(self._styled(lead, label_style or style) + self._styled(line[len(lead) :], style))

    def table(self, rows: Sequence[tuple[Sequence[str], str]], align: str) -> None:
        """Adds rows of cells, each with its style. `align` has `<` or `>` for each column."""
        widths = [max(len(cells[column]) for cells, _ in rows) for column in range(len(align))]
        space = "  " if sum(widths) + 2 * (len(widths) - 1) <= WIDTH else " "
        for cells, style in rows:
            padded = (f"{cell:{side}{width}}" for cell, side, width in zip(cells, align, widths))
            self.line(space.join(padded).rstrip(), style)

    def findings(self, found: Iterable[Mapping[str, Any]], every: bool = False) -> None:
        """`every` shows all of each code, with whole paths."""
        by_code: dict[str, list[Mapping[str, Any]]] = {}
        for finding in found:
            by_code.setdefault(finding["code"], []).append(finding)
        for code, same in by_code.items():
            shown = same if every or len(same) <= _SAME_CODE + 1 else same[:_SAME_CODE]
            for finding in shown:
                self.say(finding["message"], f"{finding['level']}[{code}]: ", label_style=finding["level"])
                self.say(phrases.location(finding, short=not every), "  at: ", 6, style="dim")
                self.say(finding["help"], "  help: ", 8)
            if len(shown) < len(same):
                self.line(f"  and {len(same) - len(shown):,} more of this kind; `--format json` lists all", "dim")

    def _styled(self, text: str, style: str) -> str:
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self._colour and style and text else text
