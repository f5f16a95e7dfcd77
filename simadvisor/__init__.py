"""Sizes the GPU buffers of PhysX and MuJoCo Warp, and guards them during a run."""

from simadvisor._version import __version__

__all__ = ["AdvisorError", "Report", "__version__", "check"]

TYPE_CHECKING = False  # Importing `typing` for this would cost more than all else here.
if TYPE_CHECKING:
    from simadvisor.api import Report, check
    from simadvisor.errors import AdvisorError


def __getattr__(name: str) -> object:
    """Imports the API on first use, so that a Hydra app that does not ask for advice pays nothing."""
    if name == "AdvisorError":
        from simadvisor.errors import AdvisorError

        return AdvisorError
    if name in __all__:
        from simadvisor import api

        return getattr(api, name)
    raise AttributeError(f"module 'simadvisor' has no attribute '{name}'")


def __dir__() -> "list[str]":
    return sorted({*globals(), *__all__})
