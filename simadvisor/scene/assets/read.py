"""Reads any asset file into the one model."""

from __future__ import annotations

import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import Callable

import numpy as np

from simadvisor.errors import AdvisorError
from simadvisor.scene.assets import process, usd_runtime, xml
from simadvisor.scene.assets.finder import Finder
from simadvisor.scene.assets.formats import MESH_SUFFIXES, USD_SUFFIXES, XML_SUFFIXES
from simadvisor.scene.assets.meshes import read_lone_mesh
from simadvisor.scene.assets.mjcf import read_mjcf
from simadvisor.scene.assets.model import Asset
from simadvisor.scene.assets.urdf import read_urdf
from simadvisor.scene.spec import AS_AUTHORED, Loading
from simadvisor.support.notes import Note


def read(path: Path, finder: Finder | None = None, loading: Loading = AS_AUTHORED, isolate_usd: bool = False) -> Asset:
    """Returns a USD, URDF, MJCF or mesh file as authored, in metres, Z up. `finder` finds the files that it names.

    With `isolate_usd`, `pxr` is never imported into this process. One that is loaded already is still used.
    """
    path, finder = Path(path), finder or Finder()
    if not os.path.isfile(path):
        raise AdvisorError(f"{path}: {'not a regular file' if os.path.exists(path) else 'no such file'}.")
    if path.suffix.lower() in USD_SUFFIXES and not usd_runtime.is_loaded():
        may_import = usd_runtime.ambient_copy() and not (isolate_usd or usd_runtime.kit_may_start())
        if usd_runtime.private_copy() or not may_import:
            return process.read_apart(path, finder, loading)
    return read_here(path, finder, loading)


def read_here(path: Path, finder: Finder, loading: Loading = AS_AUTHORED) -> Asset:
    """Reads in this process, whatever that imports."""
    finder.note(path)
    with np.errstate(all="ignore"):  # The checks on the results refuse NaN and overflow by name.
        asset = _by_format(path, finder, loading)
    notes = asset.notes
    if any(note.code == "missing-collider" for note in notes):
        notes += tuple(Note("assumed", cause, file=str(path)) for cause in list(finder.failures.values())[:1])
    return replace(asset, files=dict(finder.tried), notes=notes)


def usd_reader(path: Path) -> Callable[[Path, Finder, Loading], Asset]:
    """Imports `pxr`, to read `path`."""
    try:
        from simadvisor.scene.assets.usd import read_usd
    except ImportError as error:
        raise usd_runtime.unavailable(path, f"it does not load ({error})") from error
    return read_usd


def _by_format(path: Path, finder: Finder, loading: Loading) -> Asset:
    suffix = path.suffix.lower()
    if suffix in USD_SUFFIXES:
        return usd_reader(path)(path, finder, loading)
    if suffix in MESH_SUFFIXES:
        return read_lone_mesh(path)
    if suffix not in XML_SUFFIXES:
        known = " ".join((*USD_SUFFIXES, *XML_SUFFIXES, *MESH_SUFFIXES))
        raise AdvisorError(f"{path}: not a kind of asset that is read. The name must end in one of: {known}")
    root = xml.parse(path)
    if root.tag not in ("robot", "mujoco"):
        raise AdvisorError(f"{path}: neither URDF nor MJCF: its root element is <{root.tag}>, not <robot> or <mujoco>.")
    return (read_urdf if root.tag == "robot" else read_mjcf)(path, root, finder, loading)


def loads_usd_from(folder: Path, _: Finder) -> bool:
    """Returns whether the USD in `folder` is the one that loads."""
    usd_reader(folder)
    return folder in Path(sys.modules["pxr"].__path__[0]).parents
