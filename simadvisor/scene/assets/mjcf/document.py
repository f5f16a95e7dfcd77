"""An MJCF model as one tree, with its includes, compiler settings, default classes and replicas resolved."""

from __future__ import annotations

import copy
import math
import posixpath
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np

from simadvisor.scene.assets import limits, poses, xml
from simadvisor.scene.assets.draft import Draft
from simadvisor.scene.assets.finder import Finder

# The compiler's setting that gives the folder of each kind of asset.
FOLDERS = {"mesh": "meshdir", "hfield": "meshdir", "skin": "meshdir", "texture": "texturedir"}

_ACTUATORS = ("general", "motor", "position", "velocity", "intvelocity", "damper", "cylinder", "muscle", "adhesion")
_ORIENTATIONS = ("quat", "axisangle", "euler", "xyaxes", "zaxis")
_AXES = {"x": poses.X, "y": poses.Y, "z": poses.Z}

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


class Document:
    """Inlines the includes of `root`, and reads its compiler settings and default classes."""

    def __init__(self, root: Element, finder: Finder, draft: Draft) -> None:
        self.root, self.finder, self.draft = root, finder, draft
        self.includes: list[Path] = []
        self._elements = self._bytes = 0
        self._homes: dict[Element, Path] = {}  # The included file that each mesh came from.
        self._inline(root, (draft.path.resolve(),), draft.path, 0)
        self.compiler = {key: value for element in root.findall("compiler") for key, value in element.items()}
        if self.compiler.get("coordinate") == "global":
            raise draft.error('uses `coordinate="global"`, which MuJoCo has dropped. Save it again with MuJoCo 2.3.3.')
        self.angle = 1.0 if self.compiler.get("angle") == "radian" else math.radians(1)  # Radians in one unit.
        self._classes: dict[str, dict[str, dict[str, str]]] = {"main": {}}
        for default in root.findall("default"):
            self._read_class(default, "main", default.get("class", "main"))

    def with_defaults(self, element: Element, inherited: str = "main") -> Element:
        """Returns a childless copy of `element` with its class's attributes filled in."""
        name = element.get("class", inherited)
        if name not in self._classes:
            raise self.draft.error(f"a <{element.tag}> uses the default class `{name}`, which is not defined.")
        return Element(element.tag, _overlaid(self._classes[name].get(_family(element.tag), {}), element))

    def file_of(self, asset: Element, key: str = "file") -> tuple[str, Path]:
        """Returns the path that an asset names, and for a <mesh> the XML file that it stands in."""
        name = asset.get(key, "").replace("\\", "/")
        name = posixpath.basename(name) if self.compiler.get("strippath") == "true" else name
        setting = FOLDERS.get(asset.tag)
        folder = self.compiler.get(setting, self.compiler.get("assetdir", "")).replace("\\", "/") if setting else ""
        return name if ":" in name else posixpath.join(folder, name), self._homes.get(asset, self.draft.path)

    def pose(self, element: Element, what: str) -> np.ndarray:
        return poses.translation(xml.numbers(element, "pos", (0, 0, 0), what)) @ self._turn(element, what)

    def _turn(self, element: Element, what: str) -> np.ndarray:
        turn = np.eye(4)
        if element.get("euler"):
            sequence = self.compiler.get("eulerseq", "xyz")
            if len(sequence) != 3 or set(sequence.lower()) - set(_AXES):
                raise self.draft.error(f"`eulerseq` must be three of x, y and z, but is `{sequence}`.")
            for letter, angle in zip(sequence, xml.numbers(element, "euler", (0, 0, 0), what)):
                step = poses.about(_AXES[letter.lower()], angle * self.angle)
                turn = turn @ step if letter.islower() else step @ turn  # Upper-case axes stay fixed.
            return turn
        if element.get("axisangle"):
            *axis, angle = xml.numbers(element, "axisangle", (0, 0, 1, 0), what)
            return poses.about(axis, angle * self.angle)
        if element.get("xyaxes"):
            given = xml.numbers(element, "xyaxes", (1, 0, 0, 0, 1, 0), what)
            turn[:3, :3] = np.column_stack([given[:3], given[3:], np.cross(given[:3], given[3:])])
            self.draft.check_numbers("xyaxes", turn)
            return poses.split(turn)[0]
        if element.get("zaxis"):
            return poses.z_onto(xml.numbers(element, "zaxis", poses.Z, what))
        return poses.from_quaternion(xml.numbers(element, "quat", (1, 0, 0, 0), what))

    def _inline(self, parent: Element, chain: tuple[Path, ...], file: Path, depth: int) -> None:
        """Replaces each <include> below `parent`. `chain` holds the files that are being included."""
        self._elements += len(parent)
        limits.check(depth, limits.NESTING, "levels of elements and includes", self.draft.path)
        limits.check(self._elements, limits.XML_ELEMENTS, "XML elements, with its includes", self.draft.path)
        children: list[Element] = []
        for child in parent:
            if child.tag != "include":
                if child.tag == "mesh":
                    self._homes[child] = file
                self._inline(child, chain, file, depth + 1)
                children.append(child)
                continue
            path = self._included(child.get("file", ""), chain, file)
            included = xml.parse(path)
            self.includes.append(path)
            self._inline(included, (*chain, path.resolve()), path, depth + 1)
            children += included
        parent[:] = children

    def _included(self, name: str, chain: tuple[Path, ...], file: Path) -> Path:
        path = self.finder.find(name, self.draft.path) or self.finder.find(name, file)
        if path is None:
            raise self.draft.error(f"the included file `{name}` was not found.")
        if path.resolve() in chain:
            raise self.draft.error(f"its includes form a loop, through `{name}`.")
        self._bytes += max(path.stat().st_size, limits.XML_BYTES // limits.INCLUDES)
        if self._bytes > limits.XML_BYTES:
            raise self.draft.error(f"its includes are over the limit of {limits.INCLUDES:,} files or of their size.")
        return path

    def _read_class(self, default: Element, parent: str, name: str) -> None:
        settings = dict(self._classes[parent])
        for child in default:
            if child.tag != "default":
                settings[_family(child.tag)] = _overlaid(settings.get(_family(child.tag), {}), child)
        self._classes[name] = settings
        if parent == "main" and default in self.root:  # The top class is the main one, whatever its name.
            self._classes["main"] = settings
        for child in default.findall("default"):
            self._read_class(child, name, child.get("class", name))


def _family(tag: str) -> str:
    """All kinds of actuator share one set of defaults."""
    return "general" if tag in _ACTUATORS else tag


def _overlaid(defaults: dict[str, str], element: Element) -> dict[str, str]:
    turned = any(key in element.attrib for key in _ORIENTATIONS)
    merged = {key: value for key, value in defaults.items() if not (turned and key in _ORIENTATIONS)}
    merged.update(element.attrib)
    for key in defaults.keys() & {"size", "friction", "solref", "solimp"}:
        merged[key] = padded(merged[key], defaults[key])
    return merged


def padded(numbers: str, default: str) -> str:
    """A short list replaces only the first of its default's numbers."""
    given = numbers.split()
    return " ".join(given + default.split()[len(given) :])


class Replicas:
    """Turns each <replicate> into frames. A contact rule or an actuator that names a copied element is copied too."""

    def __init__(self, document: Document) -> None:
        self._document, self._draft = document, document.draft
        self._sections = [section for path in _RULE_SECTIONS for section in document.root.findall(path)]
        self._made = self._compared = 0

    def write_out(self, parent: Element) -> None:
        """Inner replicas come first, so their numbers stand first in a name."""
        children: list[Element] = []
        for child in parent:
            self.write_out(child)
            children += self._copies(child) if child.tag == "replicate" else [child]
        parent[:] = children

    def _copies(self, replicate: Element) -> list[Element]:
        what = str(self._draft.path)
        given = xml.number(replicate, "count", math.nan, what)
        if not 0 <= given <= limits.BODIES:
            raise self._draft.error(f"the count of a <replicate> is negative or over the limit of {limits.BODIES:,}.")
        count, elements = int(given), list(replicate.iter())
        self._spend(max(count, 1) * len(elements))
        separator = replicate.get("sep", "")
        limits.check(len(separator), _LONGEST_SEPARATOR, "characters in the `sep` of a <replicate>", what)
        suffixes = [f"{separator}{number:0{len(str(count))}}" for number in range(count)]
        inside = {(one.tag, one.get("name", "")) for one in elements}
        for section in self._sections:
            self._copy_rules(section, inside, suffixes)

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

    def _copy_rules(self, section: Element, inside: set[tuple[str, str]], suffixes: list[str]) -> None:
        """The copies go last, one replica after another. That is MuJoCo's order, in which actuators take controls."""
        self._compared += 1 + len(section)
        limits.check(self._compared, limits.XML_ELEMENTS, "XML elements, with its replicas", self._draft.path)
        keys = {rule: [key for key, name in rule.items() if (_REFERENCES.get(key), name) in inside] for rule in section}
        kept, copied = [rule for rule in section if not keys[rule]], [rule for rule in section if keys[rule]]
        self._spend(len(copied) * len(suffixes))
        section[:] = kept + [_renamed(rule, suffix, *keys[rule]) for suffix in suffixes for rule in copied]

    def _spend(self, elements: int) -> None:
        self._made += elements
        limits.check(self._made, limits.MJCF_ELEMENTS, "elements in its replicas", self._draft.path)


def _renamed(element: Element, suffix: str, *references: str) -> Element:
    twin = copy.deepcopy(element)
    for one in twin.iter():
        one.attrib.update({key: one.attrib[key] + suffix for key in ("name", *references) if one.get(key)})
    return twin


def _words(values: np.ndarray) -> str:
    return " ".join(map(str, values.tolist()))
