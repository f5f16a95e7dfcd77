"""How many rays an Isaac Lab task casts in each env, for height scans, lidars and depth images."""

from __future__ import annotations

import math

from simadvisor.config.view import ConfigView
from simadvisor.errors import AdvisorError

_MOST = 2**24  # Per sensor.


def count_rays(env: ConfigView) -> int:
    """A pattern that cannot be read counts as one ray, since the sensor still copies the terrain."""
    total = 0
    for key, value in env.walk():
        if isinstance(value, dict) and "mesh_prim_paths" in value and "pattern_cfg" in value:
            try:
                total += min(max(_rays_of(env.sub(key).sub("pattern_cfg")), 1), _MOST)
            except (AdvisorError, ArithmeticError, ValueError):
                total += 1
    return total


def _rays_of(pattern: ConfigView) -> int:
    if pattern.has("resolution"):
        sides = pattern.reals("size", 2, (0, 0))
        return math.prod(round(side / pattern.real("resolution", 1)) + 1 for side in sides)
    if pattern.has("width"):
        return pattern.count("width", 1) * pattern.count("height", 1)
    step = pattern.real("horizontal_res", 1)
    if pattern.has("channels"):
        left, right = pattern.reals("horizontal_fov_range", 2, (0, 0))
        return pattern.count("channels", 1) * (math.ceil((right - left) / step) + 1)
    return len(pattern.reals("vertical_ray_angles", default=())) * math.ceil(pattern.real("horizontal_fov", 0) / step)
