"""Writes a copy of an MJCF model, with its includes inlined, and with new colliders or contact exclusions."""

from __future__ import annotations

import posixpath
from pathlib import Path
from xml.etree.ElementTree import Element

from simadvisor.changes.fix import masses
from simadvisor.changes.fix.solids import Solid
from simadvisor.changes.fix.writer import WriterInput, WriterOutput, XmlCopy, append, section, words
from simadvisor.scene.assets import xml
from simadvisor.scene.assets.defaults import DENSITY
from simadvisor.scene.assets.draft import Draft
from simadvisor.scene.assets.finder import Finder
from simadvisor.scene.assets.mjcf import Geom, Walk
from simadvisor.scene.assets.mjcf.document import FOLDERS, Document
from simadvisor.scene.assets.mjcf.geoms import contact_settings
from simadvisor.scene.assets.model import Shape
from simadvisor.scene.assets.poses import to_quaternion

_HIDDEN = "3"  # The first group that MuJoCo's viewer does not show.


def write(path: Path, finder: Finder, given: WriterInput, root: Element) -> WriterOutput:
    model = _Model(path, finder, given, root)
    for body, shapes in given.edit.shapes.items():
        model.replace_shapes(body, shapes)
    for first, second in given.edit.apart:
        model.exclude(first, second)
    return model.finish()


class _Model(XmlCopy):
    def __init__(self, path: Path, finder: Finder, given: WriterInput, root: Element) -> None:
        super().__init__(path, finder, given)
        self._root, self._document = root, Document(root, finder, Draft(path))
        as_written = {element: list(element) for element in root.iter()}
        self._walk = walk = Walk(self._document)
        changed = [walk.bodies[body][0] for bodies in (given.edit.shapes, *given.edit.apart) for body in bodies]
        changed += [geom.element for body in given.edit.shapes for geom in walk.geoms[body]]
        if all(element in as_written for element in changed):  # None is a replica, so those stay as they were.
            for element, children in as_written.items():
                element[:] = children
        else:
            self.written.notes.append("Each <replicate> is written out. Sensors of the copies must be added again.")
        self.written.own_masses = True
        self._new_meshes: list[Element] = []

    def replace_shapes(self, body: int, shapes: tuple[Shape, ...]) -> None:
        """An old geom stays, though it touches nothing, if it is drawn or named or the body's mass comes from it."""
        (element, defaults), geoms = self._walk.bodies[body], self._walk.geoms[body]
        replaced = [(one, one.shape) for one in geoms if one.shape and self.given.edit.replaces(one.shape)]
        needed = not self._pin_mass(body, element, geoms)
        for one, _ in replaced:
            one.element.attrib.update(contype="0", conaffinity="0")
            if not (needed or one.element.get("name") or one.settings.get("group", "0") < _HIDDEN):
                one.parent.remove(one.element)
        for material in dict.fromkeys(shape.material for shape in shapes):
            old = [one.settings for one, shape in replaced if shape.material == material]
            new = [append(element, self._geom(one, old[0], defaults)) for one in shapes if one.material == material]
            self._redirect_pairs({one.get("name", "") for one in old} - {""}, [one.attrib["name"] for one in new])

    def exclude(self, *bodies: int) -> None:
        first, second = (self.given.asset.bodies[body].name for body in bodies)
        for body, name in zip(bodies, (first, second)):
            self._walk.bodies[body][0].set("name", name)
        append(section(self._root, "contact"), Element("exclude", body1=first, body2=second))

    def finish(self) -> WriterOutput:  # type: ignore[override]
        for asset in self._root.findall("asset/*") + self._root.findall("deformable/skin"):
            for key in [key for key, value in asset.items() if key.startswith("file") and value]:
                self._resolve(asset, key)
        for compiler in self._root.findall("compiler"):
            compiler.attrib = {key: value for key, value in compiler.items() if not key.endswith(("dir", "strippath"))}
        for mesh in self._new_meshes:
            append(section(self._root, "asset"), mesh)
        return super().finish(self._root)

    def _resolve(self, asset: Element, key: str) -> None:
        reference, home = self._document.file_of(asset, key)
        if key == "file" and asset.tag in FOLDERS and asset.get("type") != "skybox":
            asset.attrib.setdefault("name", posixpath.splitext(posixpath.basename(reference))[0])
        homes = [self.path, home, *self._document.includes]
        self.point(asset, key, reference, (self.finder.find(reference, one) for one in homes))

    def _geom(self, shape: Shape, old: Element, defaults: str) -> Element:
        """It has the old geom's contact settings, and sets all else that its body's class might."""
        name = shape.name.replace("/", "_")
        geom = Element("geom", name=name, type=shape.kind, pos=words(shape.pose[:3, 3]))
        geom.attrib.update(quat=words(to_quaternion(shape.pose)), mass="0", group=_HIDDEN, contype="1", conaffinity="1")
        geom.attrib.update(contact_settings(old))
        inherited = self._document.with_defaults(Element("geom"), defaults)
        unwanted = {"mesh", "fromto", *contact_settings(inherited)}.difference(geom.attrib)
        if unwanted.intersection(inherited.attrib) and defaults != "main":
            geom.set("class", "main")
        if shape.kind == "mesh":
            file = self.add_mesh(shape)
            self._new_meshes.append(Element("mesh", name=file.stem, file=self.given.relative(file), scale="1 1 1"))
            geom.set("mesh", file.stem)
        else:
            x, y, z = shape.half_extents
            geom.set("size", words({"box": (x, y, z), "capsule": (x, z), "sphere": (x,)}[shape.kind]))
        return geom

    def _redirect_pairs(self, old: set[str], new: list[str]) -> None:
        """A <pair> makes its geoms touch whatever their bit masks say."""
        for contact in self._root.findall("contact"):
            seen = set()
            for pair in contact.findall("pair"):
                for end, other in (("geom1", "geom2"), ("geom2", "geom1")):
                    if pair.get(end) in old and pair in contact:
                        contact.remove(pair)
                        settings = {key: value for key, value in pair.items() if key != "name"}
                        for name in new if pair.get(other) not in seen else ():
                            append(contact, Element("pair", {**settings, end: name}))
                        seen.add(pair.get(other))

    def _pin_mass(self, body: int, element: Element, geoms: list[Geom]) -> bool:
        """Authors what MuJoCo derives, since PhysX's importers go by colliders. Returns whether mass needs no geom."""
        from_geoms = self._document.compiler.get("inertiafromgeom", "auto")
        inertials = [*element.findall("inertial"), *element.findall("frame/inertial")]
        if inertials or from_geoms == "false":
            return from_geoms != "true"
        low, high = map(float, self._document.compiler.get("inertiagrouprange", "0 5").split())
        counted = [one for one in geoms if low <= xml.number(one.settings, "group", 0, str(self.path)) <= high]
        parts = [self._mass_of(one) for one in counted]
        solid = [one for one in parts if one and one.mass > 0]
        if None in parts or not solid:
            return False
        mass = masses.total(solid).stretched(self.given.stretches[body])
        moments, axes = mass.principal()
        place = {"pos": words(mass.centre), "quat": words(to_quaternion(axes))}
        append(element, Element("inertial", place, mass=words([mass.mass]), diaginertia=words(moments)))
        self.written.pinned.append(body)
        return from_geoms != "true"

    def _mass_of(self, geom: Geom) -> masses.Mass | None:
        """Returns None where MuJoCo's rule is not followed here: for shells, and primitives fitted to a mesh."""
        settings, what = geom.settings, str(self.path)
        mass, density = xml.number(settings, "mass", -1, what), xml.number(settings, "density", DENSITY, what)
        if mass == 0 or (mass < 0 and density == 0) or settings.get("type") in ("plane", "hfield"):
            return masses.of_primitive("box", (0, 0, 0))
        shape = self._walk.shapes.read(settings, "", 0, geom.frame)
        is_fitted = settings.get("mesh") and settings.get("type") != "mesh"
        if shape is None or is_fitted or settings.get("shellinertia") == "true":
            return None
        if settings.get("type") == "ellipsoid":
            solid = masses.of_primitive("ellipsoid", xml.numbers(settings, "size", (0, 0, 0), what))
        elif shape.mesh is None:
            solid = masses.of_primitive(shape.kind, shape.half_extents)
        else:
            rule = "convex" if shape.generated else self._inertia_rule(settings.get("mesh", ""))
            if rule == "shell":
                return None
            mesh = Solid(shape.mesh.vertices) if rule == "convex" else shape.mesh
            solid = masses.of_triangles(mesh.vertices[mesh.faces], unsigned=rule == "legacy")
        return (solid.with_mass(mass) if mass > 0 else solid.times(density)).moved(shape.pose)

    def _inertia_rule(self, mesh: str) -> str:
        usual = "exact" if self._document.compiler.get("exactmeshinertia") == "true" else "legacy"
        return self._document.with_defaults(self._walk.shapes.assets["mesh", mesh]).get("inertia", usual)
