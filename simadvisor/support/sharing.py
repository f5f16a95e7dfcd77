"""Text that is fit to share: URLs without secrets, and paths that name neither the working folder nor the user."""

from __future__ import annotations

import contextlib
import os
import re
from pathlib import Path
from typing import Any

from simadvisor.support.paths import typed_cwd

HIDDEN = "REDACTED"  # Stands for a value that is left out.
INTERPOLATED: dict[str, str] = {}  # The environment variables that a config has used, with their values.

_SHORTEST_SECRET = 8
# What stands before a URL's host. A path object has made one slash of the two after the scheme.
_USER = re.compile(
    r"(?<=\w\w:/)(/?)(?:"
    r"[^\s/:]*:(?!\d+(?:[/?#\s]|$))\S*@"  # A user and a password, which may hold any character but is not a port.
    r"|(?<=//)[^\s/?#]*@"  # A user or a token alone.
    r")"
)
_URL = re.compile(
    r"(?<![^'\"`])(?<=(['\"`]))[\w+:.-]{2,30}://(?:\\.|[^\\\n])*?(?=\1)"  # Within quotes it may hold anything.
    r"|(?<=\w\w)://?[^\s`]*[^\s`'\".,:)\]}]"  # Else it ends at a blank, without the punctuation before that.
)
_LONE_URL_WITH_BLANK = re.compile(r"\w+://\S*[^\s:.,] [^`]*\?\w+=\S*$")
_QUERY_START = re.compile(r"[?#]|;(?=\w+=)")

_PATH_START = r"(?:(?<![\w.~/\\}-])|(?<=file://))"  # Not within a longer path.
_NEXT_NAME = r"[/\\]+(?=([\w .~-]*))"
_PATH_END = r"(?=[`'\",:;)\]}]|\.?$|\.\s|\s(?!\S*[/\\]))"  # A blank may be within a folder's name.


def shareable(value: Any, here: str = "", home: str = "~") -> Any:
    """Returns text, or a copy of JSON data, with each path from the working folder or else from the home folder.

    Args:
        value: The text or the data.
        here: What to call the working folder. By default a path from it is a plain relative one.
        home: What to call the home folder.
    """
    names = _folder_names(here, home)
    folders = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    path_start = re.compile(rf"{_PATH_START}({folders})(?:{_NEXT_NAME}|{_PATH_END})")

    def visit(node: Any) -> Any:
        if isinstance(node, dict):
            return {key: visit(item) for key, item in node.items()}
        if isinstance(node, (list, tuple)):
            return [visit(item) for item in node]
        if isinstance(node, str):
            return path_start.sub(lambda match: _renamed(match, names), without_credentials(node))
        return node

    return visit(value)


def without_credentials(text: str) -> str:
    """Takes out of each URL its user, password and query, and the value of any environment variable."""
    if _LONE_URL_WITH_BLANK.match(text):
        text = text.partition("?")[0]
    return _URL.sub(lambda match: _bare(match[0]), _USER.sub(r"\1", text))


def _bare(url: str) -> str:
    for name, value in INTERPOLATED.items():
        if len(value) >= _SHORTEST_SECRET and "://" not in value:
            url = url.replace(value, f"${name}")
    return _QUERY_START.split(url)[0]


def _renamed(match: re.Match[str], names: dict[str, str]) -> str:
    """Returns what to write for a folder that starts a path, and for the slash after it if there is one."""
    folder, below = match[1], match[2]
    name = names[folder]
    if _may_be_a_prim(folder, name, below):
        return match[0]
    if below is None:
        return name or "."
    if name:
        return f"{name}/"
    return "" if re.match(r"[\w.]", below) else "./"  # A bare `-a.usd` would be taken for a flag.


def _may_be_a_prim(folder: str, name: str, below: str | None) -> bool:
    """A prim can have the name of a top folder such as `/root`, so there only a path that exists counts."""
    if len(Path(folder).parts) > 2:
        return False
    if below:
        return not os.path.lexists(f"{folder}/{below.rstrip('. ')}")
    return bool(name)


def _folder_names(here: str, home: str) -> dict[str, str]:
    """Returns the name for each spelling of the home folder, the working folder, and its parents that name the user."""
    own = Path(os.path.expanduser("~"))
    real_home = Path(os.path.realpath(own))
    names = {own: home, real_home: home}
    with contextlib.suppress(OSError):  # The working folder may have been deleted.
        working = Path.cwd()
        for steps, folder in enumerate(working.parents, 1):
            names_the_user = own.name in folder.parts or real_home in folder.parents
            if names_the_user and folder not in names:
                way_up = "/".join([".."] * steps)
                names[folder] = f"{here}/{way_up}" if here else way_up
        names[working] = names[typed_cwd()] = here
    known = {folder: name for folder, name in names.items() if folder.is_absolute() and folder.name}
    return {spelt: name for folder, name in known.items() for spelt in (str(folder), folder.as_posix())}
