"""From a failed run's log to its cause."""

from simadvisor.logs.causes import diagnose
from simadvisor.logs.model import Diagnosis, Evidence, Fault

__all__ = ["Diagnosis", "Evidence", "Fault", "diagnose"]
