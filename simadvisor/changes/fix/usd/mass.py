"""Authors what PhysX derived from a body's old colliders, by UsdPhysics' rules."""

from __future__ import annotations

import numpy as np
from pxr import Gf, Sdf, Usd

from simadvisor.changes.fix import masses
from simadvisor.changes.fix.masses import Mass
from simadvisor.changes.fix.order import Order, quaternion
from simadvisor.changes.fix.usd.authoring import Author
from simadvisor.scene.assets.defaults import DENSITY
from simadvisor.scene.assets.usd import materials, prims

_MASS = "PhysicsMassAPI"


def derived_mass(author: Author, order: Order, body: int) -> Mass:
    """Returns what the body has now, as far as it does not author it."""
    name, units = order.asset.bodies[body].name, author.units
    prim = author.prim(name)
    parts = [
        _of_collider(author, shape, name, solid, order.stretches[body])
        for shape, solid in order.old_shapes[body].items()
    ]
    whole, mass = masses.total(parts).stretched(order.stretches[body]), _positive(prim, "mass")
    whole = whole.weighing(mass * units.kilograms) if mass else whole
    centre = _centre(prim)
    return whole if centre is None else whole.about((np.linalg.inv(author.into_prim(name)) @ (*centre, 1))[:3])


def pin_mass(author: Author, body: str, derived: Mass) -> bool:
    """Returns whether the body left anything to its colliders."""
    prim, units, kinds = author.prim(body), author.units, Sdf.ValueTypeNames
    moments, axes = derived.principal()
    values = {}
    if not _positive(prim, "mass"):
        values["mass"] = kinds.Float, derived.mass / units.kilograms
    if _centre(prim) is None:
        values["centerOfMass"] = kinds.Point3f, Gf.Vec3f(*(author.into_prim(body) @ (*derived.centre, 1))[:3])
    if not np.any(_authored(prim, "diagonalInertia", 0.0)):
        values["diagonalInertia"] = kinds.Float3, Gf.Vec3f(*moments / (units.kilograms * units.metres**2))
        values["principalAxes"] = kinds.Quatf, Gf.Quatf(*quaternion(axes))
    if values:
        author.open(body).AddAppliedSchema(_MASS)
    for name, (kind, value) in values.items():
        author.set(body, f"physics:{name}", kind, value)
    return bool(values)


def _of_collider(author: Author, shape: str, body: str, solid: Mass, stretch: np.ndarray) -> Mass:
    """A collider's own mass comes first, then its density, its body's, and its material's."""
    units, collider = author.units, author.prim(author.owner(shape))
    mass = _positive(collider, "mass")
    if mass and author.owner(shape) == shape:
        return solid.weighing(mass * units.kilograms / abs(np.linalg.det(stretch)))
    material = materials.bound(author.prim(shape))
    density = _positive(collider, "density") or _positive(author.prim(body), "density")
    if material and "PhysicsMaterialAPI" in prims.schemas(material):
        density = density or prims.positive(material, "physics:density")
    return solid.times(density * units.kilograms / units.metres**3 if density else DENSITY)


def _authored(prim: Usd.Prim, name: str, default: object) -> np.ndarray:
    return np.array(prims.value(prim, f"physics:{name}", default) if _MASS in prims.schemas(prim) else default)


def _positive(prim: Usd.Prim, name: str) -> float | None:
    return prims.positive(prim, f"physics:{name}") if _MASS in prims.schemas(prim) else None


def _centre(prim: Usd.Prim) -> np.ndarray | None:
    centre = _authored(prim, "centerOfMass", np.inf)
    return centre if np.isfinite(centre).all() else None
