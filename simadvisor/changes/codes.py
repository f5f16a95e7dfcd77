"""The codes of the changes."""

SELF_COLLISION_OFF = "self-collision-off"
FILTER_PAIRS = "filter-pairs"
FEWER_HULLS = "fewer-hulls"
PRIMITIVES = "primitives-for-hulls"
SMALLER_OFFSET = "smaller-contact-offset"
ENV_IDS = "env-ids"
WIDER_SPACING = "wider-spacing"
MORE_SPAWN_POINTS = "more-spawn-points"
COARSER_TERRAIN = "coarser-terrain"

ALL = (
    *(FEWER_HULLS, PRIMITIVES, FILTER_PAIRS, SELF_COLLISION_OFF, SMALLER_OFFSET),
    *(ENV_IDS, WIDER_SPACING, MORE_SPAWN_POINTS, COARSER_TERRAIN),
)
OF_SHAPES = (FEWER_HULLS, PRIMITIVES)
# Of each of these groups, one change leaves the others nothing to gain.
_RIVALS = ((SELF_COLLISION_OFF, FILTER_PAIRS), (ENV_IDS, WIDER_SPACING, MORE_SPAWN_POINTS))


def are_rivals(first: str, second: str) -> bool:
    return first != second and any(first in group and second in group for group in _RIVALS)
