"""PhysX without Kit. ovphysx has no call for its statistics, so they are read from the engine's own memory."""

from __future__ import annotations

import contextlib
import logging
import sys
import weakref
from typing import Any, Callable, Mapping

from simadvisor.engines import physx
from simadvisor.engines.gauge import Gauge, NoStatistics
from simadvisor.engines.physx import statistics
from simadvisor.errors import AdvisorError
from simadvisor.support import patching

_OWN_LOGGER = "simadvisor.engine"
_MOST_AN_ENV = 4096  # Articulations. A count beyond this can only be a misreading.


class OvphysxGauge(Gauge):
    """It asks for the engine and its scene at each reading, so it never holds one that was released."""

    def __init__(self, engine: Callable[[], Any], scene_path: str, num_envs: int, articulations: int) -> None:
        """`engine` gives the `ovphysx.PhysX` or None. `articulations` is how many the framework knows that it made."""
        super().__init__()
        self._engine, self._path = engine, scene_path
        self._plausible = range(articulations, max(articulations, _MOST_AN_ENV * num_envs) + 1)
        self._handler = _Handler(self.hear)
        self._logger: logging.Logger | None = None
        _waiting.add(self)
        patching.when_imported("ovphysx.api", _listen_from_the_start)

    def listen(self) -> None:
        """Hears the engine's errors, which it goes on printing. Call it once the engine exists.

        ovphysx has one slot for a listener. If the job has filled it, its logger is shared.
        """
        api = sys.modules.get("ovphysx.api")
        if self.listening or api is None:
            return
        with contextlib.suppress(AttributeError, TypeError, RuntimeError):
            name = api._python_log_logger_name if api._python_log_callback else _OWN_LOGGER
            self._logger = logging.getLogger(name)
            if name == _OWN_LOGGER:
                self._logger.propagate = False
                api.enable_python_logging(name, min_severity=api.LogLevel.ERROR)
            self._logger.addHandler(self._handler)
            self.listening = True

    def statistics(self) -> Mapping[str, int] | None:
        self.listen()
        engine = self._engine()
        if engine is None:
            return None
        try:
            found = statistics.read_statistics(statistics.scene_address(engine, self._path))
        except AdvisorError as error:
            raise NoStatistics("this build of ovphysx could not be verified") from error
        if found.articulations not in self._plausible or not found.articulations + found.dynamic + found.kinematic:
            raise NoStatistics("the bodies that it reports are not those of this scene")
        return {name: getattr(found, name) for name in physx.BUFFERS}

    def close(self) -> None:
        _waiting.discard(self)
        if self._logger is None:
            return
        self._logger.removeHandler(self._handler)
        api = sys.modules["ovphysx.api"]
        if api._python_log_callback and api._python_log_logger_name == _OWN_LOGGER:
            api.disable_python_logging()
        self._logger = None


_waiting: weakref.WeakSet[OvphysxGauge] = weakref.WeakSet()


def _listen_from_the_start(api: Any) -> None:
    """The engine takes its first step, which may overflow, before its host hands back control."""

    def attach(original: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        while _waiting:
            _waiting.pop().listen()
        return original(*args, **kwargs)

    with contextlib.suppress(AttributeError):
        patching.wrap(api.PhysX, "attach_ovstage", attach)


class _Handler(logging.Handler):
    def __init__(self, hear: Callable[[str], None]) -> None:
        super().__init__(logging.ERROR)
        self._hear = hear

    def emit(self, record: logging.LogRecord) -> None:
        self._hear(record.getMessage())
