"""From a failed run's log to its cause."""

from simadvisor.runtime.diagnose.causes import diagnose
from simadvisor.runtime.diagnose.model import Diagnosis, Evidence, Fault

__all__ = ["Diagnosis", "Evidence", "Fault", "diagnose"]
