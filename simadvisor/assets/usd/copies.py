"""Opens one layer as an anonymous copy, so that a stage which the host application has open is never touched."""

from __future__ import annotations

import re
import zipfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
from pxr import Sdf, Tf

from simadvisor.assets import limits
from simadvisor.assets.formats import first_bytes
from simadvisor.errors import AdvisorError
from simadvisor.support.files import read_text

_BINARY = b"PXR-USDC"
# Strings, asset paths and comments: the brackets in them open nothing.
_QUOTED = re.compile(
    rb'''""".*?(?:"""|\Z)|\'\'\'.*?(?:\'\'\'|\Z)|"(?:[^"\\\n]+|\\.)*"?|'(?:[^'\\\n]+|\\.)*'?|@[^@\n]*@?|#[^\n]*''',
    re.DOTALL,
)
_NOT_BRACKETS = bytes(set(range(256)) - set(b"{[()]}"))
_STEPS = bytes.maketrans(b"{[()]}", b"\x01\x01\x01\xff\xff\xff")


class LayerFile(NamedTuple):
    file: Path
    member: str = ""  # The layer's name inside a .usdz file.


def members(file: Path) -> list[str]:
    """Returns the names in a .usdz file, the root layer first; for any other file, none."""
    if file.suffix.lower() != ".usdz":
        return []
    first_bytes(file)
    try:
        with zipfile.ZipFile(file) as package:
            return package.namelist()
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise AdvisorError(f"{file}: not a readable .usdz package: {error}.") from error


def open_copy(source: LayerFile) -> Sdf.Layer:
    file, layer = source.file, None
    if file.stat().st_size > limits.USD_BYTES:
        raise AdvisorError(f"{file}: over the limit of {limits.USD_BYTES:,} bytes for a USD layer.")
    try:
        text = _member_text(source) if source.member else None
        if not source.member and not first_bytes(file).startswith(_BINARY):
            text = read_text(file, limits.USD_TEXT_BYTES)
        if text is None:
            layer = Sdf.Layer.OpenAsAnonymous(f"{file}[{source.member}]" if source.member else str(file))
        else:
            layer = _parsed(text.lstrip(), file)
    except Tf.ErrorException as error:
        raise AdvisorError(f"{file}: not a readable USD file: {cause_of(error)}") from error
    except (TypeError, ValueError) as error:  # A name that is not Unicode cannot be passed to USD.
        raise AdvisorError(f"{file}: USD cannot open a file of this name.") from error
    if not layer:
        raise AdvisorError(f"{file}: not a readable USD file.")
    return layer


def cause_of(error: Exception) -> str:
    """Returns what USD said, without the place in its own source or the name of our copy."""
    try:
        said = error.args[0].commentary
    except (IndexError, AttributeError, UnicodeError):
        return "it is damaged."
    said = re.sub(r"parse error matching .*?(?= at )", "parse error", " ".join(said.split()))
    return re.sub(r"anon:\w+:\S*?\.usd[ac]?", "the layer", said).strip(" .")[:300] + "."


def _member_text(source: LayerFile) -> str | None:
    """Returns None for a binary layer."""
    try:
        with zipfile.ZipFile(source.file) as package, package.open(source.member) as member:
            if member.peek(len(_BINARY)).startswith(_BINARY):  # type: ignore[attr-defined]
                return None
            if package.getinfo(source.member).file_size > limits.USD_TEXT_BYTES:
                raise AdvisorError(f"{source.file}: `{source.member}` is over the limit for a text layer's size.")
            return member.read().decode("utf-8-sig", errors="replace")
    except AdvisorError:
        raise
    except Exception as error:  # Each method of compression has errors of its own.
        raise AdvisorError(f"{source.file}: `{source.member}` cannot be unpacked: {error}.") from error


def _parsed(text: str, file: Path) -> Sdf.Layer | None:
    if not text.startswith("#usda"):
        raise AdvisorError(f"{file}: not a readable USD file: it starts with neither `#usda` nor `PXR-USDC`.")
    # USD's parser recurses, and deep nesting ends the process.
    steps = np.frombuffer(_QUOTED.sub(b"", text.encode()).translate(_STEPS, _NOT_BRACKETS), np.int8)
    if steps.cumsum(dtype=np.int32).max(initial=0) > limits.NESTING:
        raise AdvisorError(f"{file}: brackets are nested over the limit of {limits.NESTING} deep.")
    layer = Sdf.Layer.CreateAnonymous(".usda")
    return layer if layer.ImportFromString(text) else None
