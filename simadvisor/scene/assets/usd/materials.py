"""These names are defined in `prims`."""

from simadvisor.scene.assets.usd.prims import OF_CONTACT as OF_CONTACT
from simadvisor.scene.assets.usd.prims import bound_material as bound

__all__ = ["OF_CONTACT", "bound"]
