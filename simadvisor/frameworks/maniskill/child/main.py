"""Builds the task that the request on stdin names, and writes the answer to the file that the request gives."""

from __future__ import annotations

import importlib
import json
import os
import sys
import traceback
from typing import Any, Iterator

from simadvisor.frameworks.maniskill.child import seclusion
from simadvisor.frameworks.maniskill.child.seclusion import Refusal


def main() -> None:
    request = json.load(sys.stdin)
    sys.path[:0] = request["path"]
    try:
        for answer in _answers(request):
            _write(answer, request["answer"])
    except BaseException as error:  # ManiSkill calls `exit`.
        _write({"error": _reason(error)}, request["answer"])
    sys.stdout.flush()
    os._exit(0)  # Taking half-built envs down can crash.


def _answers(request: dict[str, Any]) -> Iterator[dict[str, Any]]:
    seclusion.refuse_network()
    try:
        importlib.import_module("torch")  # First, since under conda it may need a newer C++ library than SAPIEN finds.
        seclusion.replace_renderer()
        from simadvisor.frameworks.maniskill.child import survey
    except ImportError as error:
        raise Refusal(f"{sys.executable} cannot import ManiSkill: {error}") from error
    # The packages above this one are empty here, and a task's module may import the real ones.
    for name in [name for name in sys.modules if name.partition(".")[0] == "simadvisor"]:
        del sys.modules[name]
    return survey.answers(request)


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


def _write(answer: dict[str, Any], path: str) -> None:
    with open(f"{path}.part", "w", encoding="utf-8") as file:
        file.write(json.dumps(answer))
    os.replace(f"{path}.part", path)
