"""Writes each <replicate> out as numbered copies in <frame>s, as MuJoCo does when it loads a model."""

from __future__ import annotations

import copy
import math
from xml.etree.ElementTree import Element

import numpy as np

from simadvisor.assets import limits, xml
from simadvisor.assets.draft import Draft
from simadvisor.assets.mjcf.document import Document

_LONGEST_SEPARATOR = 16  # It is added to every name in every copy.
_RULE_SECTIONS = ("contact", "actuator", "equality", "tendon/fixed")
# The attributes by which a rule names an element, and that element's tag.
_REFERENCES = {
    "body1": "body",
    "body2": "body",
    "geom1": "geom",
    "geom2": "geom",
    "joint": "joint",
    "joint1": "joint",
    "joint2": "joint",
    "jointinparent": "joint",
}


def write_out_replicas(document: Document, draft: Draft) -> None:
    """Changes the document's tree. A contact rule or an actuator that names a copied element is copied with it."""
    if document.root.find("worldbody//replicate") is None:
        return
    replicas = _Replicas(document, draft)
    for world in document.root.findall("worldbody"):
        replicas.write_out(world)
    replicas.put_rules_back()


class _Replicas:
    def __init__(self, document: Document, draft: Draft) -> None:
        self._document, self._draft = document, draft
        self._made = 0
        self._sections = [section for path in _RULE_SECTIONS for section in document.root.findall(path)]
        self._section_of: dict[Element, Element] = {}  # For each rule that is in force.
        self._rules_naming: dict[tuple[str, str], list[Element]] = {}
        for section in self._sections:
            for rule in section:
                self._add_rule(rule, section)

    def write_out(self, parent: Element) -> None:
        """Inner replicas come first, so their numbers stand first in a name."""
        children: list[Element] = []
        for child in parent:
            self.write_out(child)
            children += self._copies(child) if child.tag == "replicate" else [child]
        parent[:] = children

    def put_rules_back(self) -> None:
        for section in self._sections:
            del section[:]
        for rule, section in self._section_of.items():
            section.append(rule)

    def _copies(self, replicate: Element) -> list[Element]:
        what = str(self._draft.path)
        given = xml.number(replicate, "count", math.nan, what)
        if not 0 <= given <= limits.BODIES:
            raise self._draft.error(f"the count of a <replicate> is negative or over the limit of {limits.BODIES:,}.")
        count, elements = int(given), list(replicate.iter())
        self._spend(max(count, 1) * len(elements))
        separator = replicate.get("sep", "")
        if len(separator) > _LONGEST_SEPARATOR:
            raise self._draft.error(f"the `sep` of a <replicate> is over the limit of {_LONGEST_SEPARATOR} characters.")
        suffixes = [f"{separator}{number:0{len(str(count))}}" for number in range(count)]
        self._copy_rules([(one.tag, one.get("name", "")) for one in elements if one.get("name")], suffixes)

        offset, euler = (np.array(xml.numbers(replicate, key, (0, 0, 0), what)) for key in ("offset", "euler"))
        self._draft.check_numbers("replicate", offset, euler)
        frames, position = [], np.zeros(3)
        for number, suffix in enumerate(suffixes):
            frame = _renamed(replicate, suffix)
            frame.tag = "frame"
            # The angles are multiplied, which about several axes differs from turning again and again.
            frame.attrib.update(pos=_words(position), euler=_words(number * euler))
            position = (self._document.pose(frame, what) @ (*offset, 1))[:3]
            frames.append(frame)
        return frames

    def _copy_rules(self, names: list[tuple[str, str]], suffixes: list[str]) -> None:
        inside = set(names)
        rules = dict.fromkeys(rule for name in names for rule in self._rules_naming.pop(name, ()))
        for rule in rules:
            section = self._section_of.pop(rule, None)
            if section is None:  # An earlier replica has put copies in its place.
                continue
            self._spend(len(suffixes))
            keys = [key for key, tag in _REFERENCES.items() if (tag, rule.get(key)) in inside]
            for suffix in suffixes:
                renamed = {key: rule.attrib[key] + suffix for key in keys}
                self._add_rule(Element(rule.tag, {**rule.attrib, **renamed}), section)

    def _add_rule(self, rule: Element, section: Element) -> None:
        self._section_of[rule] = section
        for key in _REFERENCES.keys() & rule.attrib.keys():
            self._rules_naming.setdefault((_REFERENCES[key], rule.attrib[key]), []).append(rule)

    def _spend(self, elements: int) -> None:
        self._made += elements
        if self._made > limits.MJCF_ELEMENTS:
            raise self._draft.error(f"its replicas are over the limit of {limits.MJCF_ELEMENTS:,} elements.")


def _renamed(element: Element, suffix: str) -> Element:
    twin = copy.deepcopy(element)
    for one in twin.iter():
        if one.get("name"):
            one.attrib["name"] += suffix
    return twin


def _words(values: np.ndarray) -> str:
    return " ".join(map(str, values.tolist()))
