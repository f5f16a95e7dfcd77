"""What a file says of each collider's contacts: its physics material and its own settings."""

from __future__ import annotations

import re

from pxr import Usd, UsdShade

from simadvisor.scene.assets.usd import prims

# The schemas and properties of a collider that are of its contacts, and not of its form.
OF_CONTACT = re.compile(r"(Physx|Newton|Mjc)CollisionAPI|(physxCollision|newton|mjc):")
_OF_A_MATERIAL = re.compile(r"(?!physics:density)(physics|physx|newton|mjc)", re.IGNORECASE)


def bound(prim: Usd.Prim) -> Usd.Prim | None:
    """Returns the material that PhysX looks at for a prim, which may be inherited, and may hold no physics."""
    found = UsdShade.MaterialBindingAPI(prim).ComputeBoundMaterial("physics")[0]
    return found.GetPrim() if found else None


def material(prim: Usd.Prim, owner: Usd.Prim) -> str:
    """Returns `Shape.material`. It goes by values, since importers often give each collider a material of its own."""
    found = bound(prim)
    return ", ".join(_settings(owner, OF_CONTACT) + (_settings(found, _OF_A_MATERIAL) if found else []))


def _settings(prim: Usd.Prim, pattern: re.Pattern[str]) -> list[str]:
    values = (f"{name}={prims.value(prim, name)}" for name in prim.GetAuthoredPropertyNames() if pattern.match(name))
    return sorted([*filter(pattern.match, prims.schemas(prim)), *values])
