"""These names are defined in `defaults`."""

from simadvisor.scene.assets.defaults import bare_mass as bare_mass
from simadvisor.scene.assets.defaults import with_gains as with_gains
