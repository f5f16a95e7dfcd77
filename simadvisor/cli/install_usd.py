"""`simadvisor install-usd`: a copy of usd-core in the cache, which only our child process puts on its path."""

from __future__ import annotations

import argparse
import importlib.util
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from simadvisor.assets import process, usd_runtime
from simadvisor.assets.finder import Finder
from simadvisor.errors import AdvisorError
from simadvisor.support import shell
from simadvisor.support.terminal import plain


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "package",
        nargs="?",
        metavar="PACKAGE",
        help="a wheel file, or a requirement such as usd-core==24.11 (default: the newest usd-core)",
    )


def run(args: argparse.Namespace) -> int:
    folder = usd_runtime.private_folder()
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        # The copy in use is replaced only by one that has been seen to load.
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            fresh = Path(scratch) / "new"
            _install(args.package or "usd-core", fresh)
            if folder.exists():
                folder.rename(Path(scratch) / "old")
            fresh.rename(folder)
    except OSError as error:
        raise AdvisorError(f"{folder}: cannot be written: {error.strerror}. Set SIMADVISOR_CACHE.") from error
    print(plain(f"USD: {usd_runtime.describe()}"))
    return 0


def _install(package: str, folder: Path) -> None:
    uv = shutil.which("uv")
    if importlib.util.find_spec("pip"):
        installer = [sys.executable, "-m", "pip", "install", "--disable-pip-version-check", "--no-user"]
    elif uv:
        installer = [uv, "pip", "install", "--python", sys.executable]
    else:
        raise AdvisorError(f"Installing needs pip or uv. Run `{shell.quote(sys.executable)} -m ensurepip` first.")
    status = subprocess.call(
        [*installer, "--no-deps", "--only-binary", ":all:", "--target", str(folder), "--", package]
    )
    if status:
        raise AdvisorError(f"`{package}` could not be installed: the installer, above, ended with status {status}.")
    try:
        loads = process.ask("check", folder, Finder(), folder)
    except usd_runtime.UsdUnavailable as error:
        raise AdvisorError(f"`{package}` holds no `pxr` that loads in this Python.") from error
    if not loads:
        raise AdvisorError(f"`{package}` holds no `pxr` that loads in this Python.")
