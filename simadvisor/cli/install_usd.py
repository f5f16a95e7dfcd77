"""`simadvisor install-usd`: a copy of usd-core in the cache, which only our child process puts on its path."""

from __future__ import annotations

import argparse
import contextlib
import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path

from simadvisor.errors import AdvisorError
from simadvisor.scene.assets import process, usd_runtime
from simadvisor.scene.assets.finder import Finder
from simadvisor.support import shell
from simadvisor.support.locks import locked
from simadvisor.support.paths import cache_folder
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
    scratch = folder.with_name(f".{folder.name}")
    try:
        with locked(cache_folder("usd")), contextlib.ExitStack() as stack:
            shutil.rmtree(scratch, ignore_errors=True)  # An install that was killed leaves it.
            scratch.mkdir(0o700)
            stack.callback(shutil.rmtree, scratch, ignore_errors=True)
            # The copy in use is replaced only by one that has been seen to load.
            _install(args.package or "usd-core", scratch / "new")
            if folder.exists():
                folder.rename(scratch / "old")
            (scratch / "new").rename(folder)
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
        loads = process.ask("simadvisor.scene.assets.read:loads_usd_from", folder, Finder(), folder)
    except usd_runtime.UsdUnavailable:
        loads = False
    if not loads:
        raise AdvisorError(f"`{package}` holds no `pxr` that loads in this Python.")
