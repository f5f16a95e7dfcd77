"""These names are defined in `terrain`."""

from simadvisor.scene.terrain import rough_ground as terrain

__all__ = ["terrain"]
