"""These names are defined in `usd`."""

from simadvisor.scene.assets.usd import open_first_env as open_first_env
from simadvisor.scene.assets.usd import read_open_stage as read_open_stage
