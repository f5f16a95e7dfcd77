"""What a task's env class adds to its config: further actors, importer options of its own, and how it resets."""

from __future__ import annotations

import ast
import contextlib
from typing import Any

from simadvisor.config.python import Call, RaisedError, SourceReader, TooLongError, Unknown
from simadvisor.frameworks.common.gym_source import trace
from simadvisor.frameworks.legged_gym.task import EnvCode

_RESET = "_reset_root_states"


def follow(code: EnvCode, data: dict[str, Any]) -> trace.Trace:
    config = _copied(data)
    config["env"]["num_envs"] = Unknown("the env count")
    return trace.follow(code.reader, lambda: code.reader.call(code.kind, (), {**code.kwargs, "cfg": config}))


def reset_jitter(reader: SourceReader, made: trace.Trace) -> float | None:
    """Returns how far a reset moves a robot from its spawn point, or None if the code does not show."""
    if made.task is None or not made.task.owner(_RESET):
        return None
    spans: list[Any] = []

    def see(call: Call) -> Any:
        statement = reader.at and reader.at[1]
        if isinstance(statement, ast.AugAssign) and "root_state" in ast.dump(statement.target) and "rand" in call.name:
            spans.append(reader.compute(lambda low, high: abs(high - low) / 2, call.arg(0), call.arg(1)))
        return NotImplemented

    reader.watch = see
    with contextlib.suppress(RaisedError, TooLongError), reader.within_limits():
        reader.call(reader.attribute(made.task, _RESET))
        return 0.0 if not spans else min(spans[0], 1e3) if isinstance(spans[0], float) else None
    return None


def _copied(data: Any) -> Any:
    """The code changes its config as it goes. An `Unknown` is kept as it is."""
    if isinstance(data, dict):
        return {key: _copied(value) for key, value in data.items()}
    return list(map(_copied, data)) if isinstance(data, list) else data
