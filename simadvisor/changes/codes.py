"""The codes of the changes, as `fix --change` takes them and reports show them."""

SELF_COLLISION_OFF = "self-collision-off"
FILTER_PAIRS = "filter-pairs"
FEWER_HULLS = "fewer-hulls"
PRIMITIVES = "primitives-for-hulls"
SMALLER_OFFSET = "smaller-contact-offset"
ENV_IDS = "env-ids"
WIDER_SPACING = "wider-spacing"
MORE_SPAWN_POINTS = "more-spawn-points"
COARSER_TERRAIN = "coarser-terrain"

OF_SHAPES = (FEWER_HULLS, PRIMITIVES)
# They are made in this sequence, since the shapes decide which pairs of links touch.
OF_ASSETS = (*OF_SHAPES, FILTER_PAIRS, SELF_COLLISION_OFF, SMALLER_OFFSET)
OF_LAYOUT = (ENV_IDS, WIDER_SPACING, MORE_SPAWN_POINTS)
ALL = (*OF_ASSETS, *OF_LAYOUT, COARSER_TERRAIN)
# Of each of these groups, one change leaves the others nothing to gain.
ALTERNATIVES = {code: group for group in ((SELF_COLLISION_OFF, FILTER_PAIRS), OF_LAYOUT) for code in group}
