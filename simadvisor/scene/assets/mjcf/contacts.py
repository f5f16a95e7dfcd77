"""MuJoCo's rules for which geoms may touch, as filters, and the settings of their contacts."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import combinations_with_replacement
from xml.etree.ElementTree import Element

from simadvisor.scene.assets import limits
from simadvisor.scene.assets.draft import Draft
from simadvisor.scene.assets.mjcf.document import padded

# Any other attribute of a geom is taken to be of its contacts, since MuJoCo keeps adding those.
_NOT_OF_CONTACT = (
    *("name", "class", "type", "size", "mesh", "hfield", "fitscale", "fromto", "pos", "quat", "axisangle", "euler"),
    *("xyaxes", "zaxis", "mass", "density", "shellinertia", "fluidshape", "fluidcoef", "group", "rgba", "material"),
)
_DEFAULTS = {
    **dict.fromkeys(("contype", "conaffinity", "solmix"), "1"),
    **dict.fromkeys(("priority", "margin", "gap"), "0"),
    **{"condim": "3", "friction": "1 0.005 0.0001", "solref": "0.02 1", "solimp": "0.9 0.95 0.001 0.5 2"},
}
_NUMBER = re.compile(r"(?<!\S)[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?(?!\S)")


@dataclass(frozen=True)
class GeomMasks:
    """What the rules know of one shape."""

    geom: str
    body: str
    contype: int
    conaffinity: int


def contact_settings(geom: Element) -> dict[str, str]:
    """Returns those of a geom that has its class's attributes filled in. Each has all of its numbers."""
    return {key: padded(value, _DEFAULTS.get(key, "")) for key, value in geom.items() if key not in _NOT_OF_CONTACT}


def pairs_by_geom(root: Element) -> dict[str, list[str]]:
    """Returns the partner and the settings of each <pair> that names a geom."""
    found: dict[str, list[str]] = {}
    for pair in root.findall("contact/pair"):
        settings = sorted(item for item in pair.items() if item[0] not in ("name", "geom1", "geom2"))
        for end, other in (("geom1", "geom2"), ("geom2", "geom1")):
            if pair.get(end):
                found.setdefault(pair.attrib[end], []).append(f"{pair.get(other)} {settings}")
    return found


def material(geom: Element, pairs: list[str]) -> str:
    """Returns `Shape.material`, which is the same however the numbers are spelled or inherited."""

    def spelled(value: str) -> str:
        return _NUMBER.sub(lambda number: str(float(number[0])), value)

    settings = {key: spelled(value) for key, value in contact_settings(geom).items()}
    unusual = [f"{key}={value}" for key, value in settings.items() if value != spelled(_DEFAULTS.get(key, ""))]
    return ", ".join(sorted(unusual + pairs))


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
