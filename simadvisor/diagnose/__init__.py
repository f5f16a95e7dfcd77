"""From a failed run's log to its cause."""

from simadvisor.diagnose.causes import diagnose
from simadvisor.diagnose.model import Diagnosis, Evidence, Fault

__all__ = ["Diagnosis", "Evidence", "Fault", "diagnose"]
