"""Derives the stock profiles again and writes them into configs/profiles.yaml.

usage: python scripts/remake_profiles.py FOLDER [NAME ...]

FOLDER holds the repositories that profile_sources.yaml names, with any xacro expanded. A profile whose file is not
there keeps its figures. make_profile.py shows the figures of one file that is not listed.
"""

from __future__ import annotations

import argparse
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from make_profile import profile, rates

from simadvisor.engines.physx import MEASURED
from simadvisor.engines.physx.cooking.cook import cook
from simadvisor.engines.physx.demand.estimate import estimate_demand
from simadvisor.scene import profiles
from simadvisor.scene.build import build
from simadvisor.scene.spec import ActorSpec, Importer, Primitive, SceneSpec

HERE = Path(__file__).resolve().parent
HEADER = """\
# Figures that stand in for an asset whose file is out of reach. simadvisor/scene/profiles.py explains the fields.
# Demand is our own estimate for the source file, but for the cabinet's and one SDF figure, which are from GPU runs.
# scripts/remake_profiles.py writes all but the two guesses, from scripts/profile_sources.yaml.
"""


def derive(name: str, recipe: dict[str, Any], folder: Path, repositories: dict[str, str]) -> dict[str, Any] | None:
    """Returns the profile, or None if its file or one of its collision meshes is missing."""
    actor = ActorSpec(
        name,
        position=tuple(recipe["position"]) if "position" in recipe else None,
        joint_positions=tuple(recipe.get("joints", {}).items()),
        motion=recipe.get("motion"),
        self_collision=recipe.get("self_collision"),
        importer=Importer(**recipe.get("importer", {})),
    )
    if "box" in recipe:
        box = Primitive("box", tuple(np.ptp(recipe["box"], axis=0).tolist()))
        figures, source = {**profile(replace(actor, primitive=box), None), "bounds": recipe["box"]}, recipe["note"]
    else:
        top, _, inside = recipe["file"].partition("/")
        path = (folder if top in repositories else HERE) / recipe["file"]
        if not path.is_file():
            return None
        actor = replace(actor, path=str(path.resolve()))
        if build(SceneSpec((actor,))).actors[0].missing_shapes:
            return None
        figures = profile(actor, recipe.get("contact_offset"))
        if "cradles" in recipe:
            held = cradled(actor, recipe["cradles"], recipe.get("contact_offset"))
            figures["on_object"] = {key: max(value, held[key]) for key, value in figures["on_object"].items()}
        source = f"{inside} of {repositories[top]}" if top in repositories else f"scripts/{recipe['file']}"
        source += f" ({recipe['note']})" if "note" in recipe else ""
    figures.update(recipe.get("measured", {}))
    return {"files": recipe["files"], "source": source, "checked": recipe["checked"], **figures}


def cradled(hand: ActorSpec, cube: dict[str, Any], contact_offset: float | None) -> dict[str, float]:
    """Returns what a cube adds when it starts in the hand."""
    hand = replace(hand, orientation=tuple(cube["orientation"]), self_collision=False)
    held = ActorSpec("cube", primitive=Primitive("box", (cube["side"],) * 3), position=tuple(cube["position"]))
    scene = build(SceneSpec((hand, held), contact_offset=contact_offset))
    return rates(estimate_demand(scene, cook(scene.model, MEASURED)).figures.expected.each)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", help="the profiles to derive; default: all")
    args = parser.parse_args()
    sources = yaml.safe_load((HERE / "profile_sources.yaml").read_text(encoding="utf-8"))
    data = yaml.safe_load(profiles.FILE.read_text(encoding="utf-8"))
    for name in args.names or sources["profiles"]:
        entry = derive(name, sources["profiles"][name], args.folder, sources["repositories"])
        print(name, "derived" if entry else "kept: its file is missing", flush=True)
        if entry:
            data["profiles"][name] = entry
    order = (profiles.GUESSED_ROBOT, profiles.GUESSED_OBJECT, *sources["profiles"])
    data["profiles"] = {name: data["profiles"][name] for name in order if name in data["profiles"]}
    yaml.SafeDumper.ignore_aliases = lambda *_: True
    text = yaml.safe_dump(data, sort_keys=False, default_flow_style=None, width=116)
    profiles.FILE.write_text(HEADER + text, encoding="utf-8")


if __name__ == "__main__":
    main()
