"""GPUs by size, or by a loosely spelt name."""

from __future__ import annotations

import functools
import re
from typing import Mapping

import yaml

from simadvisor.errors import AdvisorError, did_you_mean
from simadvisor.support.gpus.driver import Gpu
from simadvisor.support.paths import CONFIGS
from simadvisor.support.units import GIB, MIB, format_size, parse_size

_SIZE = re.compile(r"(?<![a-z\d.])(\d+(?:\.\d+)?)\s*(?:gib|gb|g)\b")
_FILLER = re.compile(
    r"nvidia|geforce|tesla|quadro|\bgpu\b|generation|edition|workstation|server|max[- ]?q|founders|pcie|sxm\d?|hbm\d?e?"
)


def lookup(text: str) -> Gpu:
    """Returns the GPU for "24GiB", "RTX A5000", "a5000" or a name as `nvidia-smi` prints it."""
    if is_size(text):
        size = parse_size(text, "`gpu`")
        if size < MIB:
            raise AdvisorError(f"`gpu` must be a card's name or its memory, such as 24GiB, but is `{text}`.")
        return Gpu(format_size(size), size)
    stated = _SIZE.search(text.lower())
    name = _listed(text)
    if name is None:
        by_key = {_key(name): name for name in table()}
        hint = did_you_mean(text, table()) or did_you_mean(_key(text), by_key)
        raise AdvisorError(f"There is no GPU `{text}` in the table.{hint} Or give its memory, such as 24GiB.")
    if stated is None:
        return Gpu(name, table()[name][0] * MIB)
    # Makers round up: a 48 GB card has 45 GiB with error correction on.
    wanted = float(stated[1]) * GIB
    near = [size for size in sizes(name) if abs(size / max(wanted, 1) - 1) < 0.08]
    return Gpu(f"{name} {stated[1]}GB", near[0] if near else int(wanted))


def is_size(text: str) -> bool:
    """Whether `text` is an amount of memory, and not a card's name."""
    return bool(re.fullmatch(r"[-\d._e]+\s*([kmgt]i?b?|b)|\d{7,}", text.strip(), re.IGNORECASE))


def sizes(text: str) -> list[int]:
    """Returns the bytes with which a card of this name is sold, or none if it is not in the table."""
    return [size * MIB for size in table().get(_listed(text) or "", ())]


@functools.lru_cache(maxsize=None)
def table() -> Mapping[str, list[int]]:
    """Returns each card's sizes in MiB, the usual one first."""
    return dict(yaml.safe_load((CONFIGS / "gpus.yaml").read_bytes()))


def _listed(text: str) -> str | None:
    key = _key(_SIZE.sub(" ", text.lower()))
    return next((name for name in table() if _key(name) == key), None)


def _key(name: str) -> str:
    name = _FILLER.sub("", name.lower().replace("mobile", "laptop").replace("_", " "))
    return re.sub(r"[^a-z0-9]|rtx|gtx|blackwell", "", name)
