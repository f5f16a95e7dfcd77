"""These names are defined in `prims`."""

from simadvisor.scene.assets.usd.prims import ENVS as ENVS
from simadvisor.scene.assets.usd.prims import OTHER_ENV as OTHER_ENV
from simadvisor.scene.assets.usd.prims import Scope as Scope
from simadvisor.scene.assets.usd.prims import Visit as Visit
from simadvisor.scene.assets.usd.prims import walk as walk
