"""What differs between versions of PhysX."""

from __future__ import annotations

import re
from dataclasses import dataclass

from simadvisor.errors import AdvisorError


@dataclass(frozen=True)
class Version:
    """One version of PhysX. `origin` says how we came by it, such as "Isaac Sim 4.5 is installed"."""

    version: tuple[int, int, int]
    origin: str = ""
    gym_preview: bool = False

    @property
    def name(self) -> str:
        return "Isaac Gym Preview" if self.gym_preview else "PhysX " + ".".join(map(str, self.version))

    @property
    def measured(self) -> bool:
        """Whether the GPU code is public and like that on which the model was measured."""
        return self.version >= (5, 6, 0)

    @property
    def has_env_ids(self) -> bool:
        return self.version >= (5, 5, 0)

    @property
    def has_bounds_bits(self) -> bool:
        return self.version >= (5, 6, 0)

    @property
    def bounds_bits_pair_all(self) -> bool:
        """Whether, with bounds bits, what has no env ID is paired with everything. In runs on 5.11 it was not."""
        return self.has_bounds_bits and self.version < (5, 11, 0)

    @property
    def reads_newton_attributes(self) -> bool:
        """Whether its USD layer falls back on `newton:selfCollisionEnabled`."""
        return self.version >= (5, 9, 0)

    @property
    def has_convex_cores(self) -> bool:
        """Whether cylinders and cones are exact shapes on the GPU."""
        return self.version >= (5, 5, 0)

    @property
    def has_friction_patches(self) -> bool:
        return self.version >= (5, 4, 0)

    @property
    def temp_buffer_grows(self) -> bool:
        return self.version >= (5, 3, 1)

    @property
    def oblong_hulls_on_cpu(self) -> bool:
        return self.version >= (5, 3, 0)

    @property
    def overflow_can_crash(self) -> bool:
        return self.version < (5, 4, 1)


MEASURED = Version((5, 9, 0), "the engine that the model was measured on")
# Its PhysX was never published. It predates 5.1, the first public release.
GYM_PREVIEW = Version((5, 0, 0), gym_preview=True)


def parse_version(text: str) -> Version:
    """Returns the engine for "5.3", "5.6.1" or "preview" (Isaac Gym's)."""
    origin = "set by `physx_version`"
    if text.strip().lower() == "preview":
        return Version(GYM_PREVIEW.version, origin, gym_preview=True)
    match = re.fullmatch(r"v?5\.(\d{1,3})(?:\.(\d{1,3}))?", text.strip())
    if not match:
        raise AdvisorError(f"`physx_version` must be like 5.3 or 5.6.1, or `preview` for Isaac Gym, but is `{text}`.")
    return Version((5, int(match[1]), int(match[2] or 0)), origin)
