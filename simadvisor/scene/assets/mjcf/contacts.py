"""These names are defined in `geoms`."""

from simadvisor.scene.assets.mjcf.geoms import contact_settings as contact_settings
from simadvisor.scene.assets.mjcf.geoms import pairs_by_geom as pairs_by_geom
