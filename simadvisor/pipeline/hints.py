"""Puts an actor's name into a note's help, quoted for the user's shell. A cached note holds only the placeholder."""

from __future__ import annotations

from dataclasses import replace

from simadvisor.support import shell
from simadvisor.support.notes import Note


def for_this_shell(note: Note) -> Note:
    name = note.actor
    if name is None:
        return note
    key = shell.hydra_key(name)
    # `--asset` splits at the first `=`, and a word that starts with a dash is taken for a flag.
    flag = key if "=" in name or "`" in name or name.startswith("-") or not name.isprintable() else name
    text = note.help.replace("+advisor.assets.NAME=PATH", shell.quote(f"+advisor.assets.{key}=PATH"))
    return replace(note, help=text.replace("--asset NAME=PATH", shell.join(["--asset", f"{flag}=PATH"])))
