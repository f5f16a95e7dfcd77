"""Builds the task that a request names, or says why it cannot."""

from __future__ import annotations

import importlib
import os
import sys
import traceback
from typing import Any, Iterator

from simadvisor.frameworks.maniskill.child import sandbox
from simadvisor.frameworks.maniskill.child.sandbox import Refusal


def build(request: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Yields better and better answers, or one that holds only an `error`."""
    try:
        yield from _answers(request)
    except (Exception, Refusal, SystemExit) as error:  # ManiSkill calls `exit`.
        yield {"error": _reason(error)}


def _answers(request: dict[str, Any]) -> Iterator[dict[str, Any]]:
    sandbox.refuse_network()
    try:
        importlib.import_module("torch")  # First, since under conda it may need a newer C++ library than SAPIEN finds.
        sandbox.replace_renderer()
        from simadvisor.frameworks.maniskill.child import task
    except ImportError as error:
        raise Refusal(f"{sys.executable} cannot import ManiSkill: {error}") from error
    # The packages above this one are empty here, and a task's module may import the real ones.
    for name in [name for name in sys.modules if name.partition(".")[0] == "simadvisor"]:
        del sys.modules[name]
    return task.answers(request)


def _reason(error: BaseException) -> str:
    if isinstance(error, Refusal):
        return str(error)
    own = os.path.dirname(os.path.abspath(__file__))
    frames = [one for one in traceback.extract_tb(error.__traceback__) if not one.filename.startswith((own, "<"))]
    where = f" ({frames[-1].filename}, line {frames[-1].lineno})" if frames else ""
    said = str(error).partition(" was raised from the environment creator")[0]
    reason = f"{type(error).__name__}: {said[:400]}{where}"
    data = getattr(sys.modules.get("mani_skill"), "ASSET_DIR", None)
    if data and str(data) in said:
        reason += ". simadvisor never downloads assets; `python -m mani_skill.utils.download_asset` does"
    return reason
