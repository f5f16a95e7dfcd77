"""Text that is fit to share: URLs without secrets, and paths that name neither the working folder nor the user."""

from __future__ import annotations

import contextlib
import os
import re
from pathlib import Path
from typing import Any, Callable

HIDDEN = "REDACTED"  # Stands for a value that is left out.
INTERPOLATED: dict[str, str] = {}  # The environment variables that a config has used, with their values.

_SHORTEST_SECRET = 8
# A password may hold any character. A path object has made one slash of the two.
_USER = re.compile(r"(?<=\w\w:/)(/?)(?:[^\s/:]*:(?!\d+(?:[/?#\s]|$))\S*@|(?<=//)[^\s/?#]*@)")
_URL = re.compile(
    r"(?<![^'\"`])(?<=(['\"`]))[\w+:.-]{2,30}://(?:\\.|[^\\\n])*?(?=\1)"  # Within quotes it may hold anything.
    r"|(?<=\w\w)://?[^\s`]*[^\s`'\".,:)\]}]"
)
_START, _END = r"(?:(?<![\w.~/\\}-])|(?<=file://))", r"(?=[`'\",:;)\]}]|\.?$|\.\s|\s(?!\S*[/\\]))"


def shareable(value: Any, here: str = "", home: str = "~") -> Any:
    """Returns text, or a copy of JSON data, with each path from the working folder or else from the home folder.

    Args:
        value: The text or the data.
        here: What to call the working folder. By default a path from it is a plain relative one.
        home: What to call the home folder.
    """
    shortened = _shortener(here, home)

    def visit(node: Any) -> Any:
        if isinstance(node, dict):
            return {key: visit(item) for key, item in node.items()}
        if isinstance(node, (list, tuple)):
            return [visit(item) for item in node]
        return shortened(without_credentials(node)) if isinstance(node, str) else node

    return visit(value)


def without_credentials(text: str) -> str:
    """Takes out of each URL its user, password and query, and the value of any environment variable."""
    if ":/" not in text:
        return text
    if re.match(r"\w+://\S*[^\s:.,] [^`]*\?\w+=\S*$", text):  # A lone URL with a blank in its path.
        text = text.partition("?")[0]
    return _URL.sub(lambda match: _bare(match[0]), _USER.sub(r"\1", text))


def _bare(url: str) -> str:
    for name, value in INTERPOLATED.items():
        if len(value) >= _SHORTEST_SECRET and "://" not in value:
            url = url.replace(value, f"${name}")
    return re.split(r"[?#]|;(?=\w+=)", url, maxsplit=1)[0]


def _shortener(here: str, home: str) -> Callable[[str], str]:
    names = _folder_names(here, home)
    folders = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    pattern = re.compile(rf"{_START}({folders})(?:[/\\]+(?=([\w .~-]*))|{_END})")

    def shorten(match: re.Match[str]) -> str:
        folder, name, below = match[1], names[match[1]], match[2]
        # A prim can have the name of a folder such as `/root`.
        if len(Path(folder).parts) < 3 and not (
            os.path.lexists(f"{folder}/{below.rstrip('. ')}") if below else not name
        ):
            return match[0]
        if below is None:
            return name or "."
        return f"{name or '.'}/" if name or not re.match(r"[\w.]", below) else ""

    return lambda text: pattern.sub(shorten, text) if "/" in text or "\\" in text else text


def _folder_names(here: str, home: str) -> dict[str, str]:
    """Returns the name for each spelling of the home folder, the working folder, and its parents that name the user."""
    own = Path(os.path.expanduser("~"))
    names = dict.fromkeys((own, Path(os.path.realpath(own))), home)
    with contextlib.suppress(OSError):  # The working folder may have been deleted.
        working = Path.cwd()
        for steps, folder in enumerate(working.parents, 1):
            if folder not in names and (own.name in folder.parts or Path(os.path.realpath(own)) in folder.parents):
                names[folder] = "/".join(filter(None, [here, *[".."] * steps]))
        names[working] = here
        if os.path.samefile(typed := os.environ.get("PWD", ""), working):
            names[Path(typed)] = here
    known = {folder: name for folder, name in names.items() if folder.is_absolute() and folder.name}
    return {spelt: name for folder, name in known.items() for spelt in (str(folder), folder.as_posix())}
