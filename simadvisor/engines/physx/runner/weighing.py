"""These names are defined in `mass_properties`."""

from simadvisor.engines.physx.runner.mass_properties import MassProperties as Weight
from simadvisor.engines.physx.runner.mass_properties import read_mass_properties as read_weights
from simadvisor.engines.physx.runner.mass_properties import stage_of as stage_of

__all__ = ["Weight", "read_weights", "stage_of"]
