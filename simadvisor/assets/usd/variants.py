"""Selects variants as a framework does, on the prim that it refers to."""

from __future__ import annotations

from typing import Mapping

from pxr import Sdf, Usd

from simadvisor.assets.draft import Draft


def select_variants(root: Sdf.Layer, variants: Mapping[str, str], draft: Draft) -> None:
    """Writes the choices into `root`, which is a private copy. They are made in turn, as one may bring in another."""
    if not variants:
        return
    path = Sdf.Path("/" + root.defaultPrim.lstrip("/"))
    stage = Usd.Stage.OpenMasked(root, Usd.StagePopulationMask([path]))
    for name, choice in variants.items():
        sets = stage.GetPrimAtPath(path).GetVariantSets() if root.defaultPrim and stage.GetPrimAtPath(path) else None
        if sets is None or name not in sets.GetNames():
            draft.note("assumed", f"{draft.path.name} has no variant set `{name}`, so that choice changes nothing.")
            continue
        offered = sets.GetVariantSet(name).GetVariantNames()
        if choice not in offered:
            message = f"The variant set `{name}` of {draft.path.name} has no `{choice}`, so its default is read."
            draft.note("missing-collider", message, f"Choose one of: {', '.join(offered)}.")
            continue
        sets.SetSelection(name, choice)
