"""MuJoCo's rules for which geoms may touch, as filters."""

from __future__ import annotations

from itertools import combinations_with_replacement
from xml.etree.ElementTree import Element

from simadvisor.assets import limits
from simadvisor.assets.draft import Draft
from simadvisor.support.records import Record


class GeomMasks(Record):
    """What the rules know of one shape."""

    geom: str
    body: str
    contype: int
    conaffinity: int


def add_filters(root: Element, colliders: list[GeomMasks], draft: Draft) -> None:
    """`colliders` has one entry for each shape. A <pair> touches whatever the bit masks and <exclude>s say."""
    by_geom = {collider.geom: shape for shape, collider in enumerate(colliders) if collider.geom}
    partners: dict[int, set[int]] = {}
    for pair in root.findall("contact/pair"):
        first, second = (by_geom.get(pair.get(end, "")) for end in ("geom1", "geom2"))
        if first is not None and second is not None:
            partners.setdefault(first, set()).add(second)
            partners.setdefault(second, set()).add(first)

    def apart(these: set[int], those: set[int]) -> list[tuple[set[int], set[int]]]:
        paired = {shape for shape in these & partners.keys() if partners[shape] & those}
        return [(these - paired, those), *(({shape}, those - partners[shape]) for shape in sorted(paired))]

    by_masks: dict[tuple[int, int], set[int]] = {}
    by_body: dict[str, set[int]] = {}
    for shape, collider in enumerate(colliders):
        by_masks.setdefault((collider.contype, collider.conaffinity), set()).add(shape)
        by_body.setdefault(collider.body, set()).add(shape)
    if len(by_masks) > limits.COLLISION_GROUPS:
        raise draft.error(f"over the limit of {limits.COLLISION_GROUPS:,} combinations of `contype` and `conaffinity`.")
    draft.add_groups(
        sides
        for one, other in combinations_with_replacement(by_masks, 2)
        if not (one[0] & other[1] or other[0] & one[1])
        for sides in apart(by_masks[one], by_masks[other])
    )
    for exclude in root.findall("contact/exclude"):
        for sides in apart(*(by_body.get(exclude.get(end, ""), set()) for end in ("body1", "body2"))):
            draft.add_filter(*sides)
