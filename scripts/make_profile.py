"""Prints a stock profile, for configs/profiles.yaml, from the figures of a real asset.

usage: python scripts/make_profile.py NAME FILE --source TEXT [--motion free|fixed|static] [...]
"""

from __future__ import annotations

import argparse
from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np
import yaml

from simadvisor.engines import physx
from simadvisor.engines.physx.cooking.cook import cook
from simadvisor.engines.physx.demand.collision.broadphase import overlaps
from simadvisor.engines.physx.demand.collision.shapes import Posed, Shapes
from simadvisor.engines.physx.demand.estimate import estimate_demand
from simadvisor.engines.physx.demand.figures import Figures, Load
from simadvisor.engines.physx.demand.motion.dynamics import Dynamics
from simadvisor.engines.physx.demand.motion.multibody import MultibodySystem
from simadvisor.scene.build import build
from simadvisor.scene.spec import ActorSpec, Importer, Primitive, SceneSpec

GROUND = ActorSpec("ground", primitive=Primitive("plane"), shared=True)
CUBE = ActorSpec("cube", primitive=Primitive("box", (0.05, 0.05, 0.05)), position=(5.0, 5.0, 0.025))
ALOFT = (0.0, 0.0, 3.0)
HOLDING_SHARE = 0.5  # Of envs that are expected to hold their object at one time.
SDF_MATING = {"contacts": 110.0, "patches": 28.0, "pairs": 2.0}  # Half of what a nut on a bolt was measured to need.
MEASURES = {"contacts": "contacts", "patches": "patches", "pairs": "pairs", "shape_pairs": "found_lost_aggregate_pairs"}


def profile(actor: ActorSpec, contact_offset: float | None) -> dict[str, Any]:
    """Returns a profile's figures: `actor` is posed alone, with self-collision, and with an object."""

    def figures(*actors: ActorSpec) -> Figures:
        scene = build(SceneSpec((*actors, GROUND), contact_offset=contact_offset))
        return estimate_demand(scene, cook(scene.model, physx.MEASURED)).figures

    scene = build(SceneSpec((replace(actor, position=(0.0, 0.0, 0.0)),)))
    model, colliders = scene.model, cook(scene.model, physx.MEASURED)
    shapes = Shapes(scene, colliders)
    posed = Posed(shapes, Dynamics(MultibodySystem(model, shapes), 1).bodies)
    low, high = posed.low + posed.offset[:, None], posed.high - posed.offset[:, None]
    anchored = all(body.motion != "dynamic" for body in model.bodies)
    fixed = bool(model.articulations) and all(tree.fixed for tree in model.articulations)
    entry = {
        "articulated": bool(model.articulations),
        "motion": "static" if anchored else "fixed" if fixed else "free",
        "self_collision": any(tree.self_collision for tree in model.articulations),
        "bodies": sum(body.motion != "static" for body in model.bodies),
        "dofs": sum(len(joint.axes) for joint in model.joints),
        "shapes": dict(Counter(collider.kind for collider in colliders)),
        "collision_shapes": len(model.shapes),
        "collision_triangles": sum(len(shape.mesh.faces) for shape in model.shapes if shape.mesh),
        "geometry_bytes": sum({collider.geometry: collider.geometry_bytes for collider in colliders}.values()),
        "bounds": np.round([low.min(axis=0), high.max(axis=0)], 3).tolist(),
        "shape_size": round(float((high - low).mean()), 3),
        "twin_pairs": shapes.count + 2 * len(overlaps(posed.low, posed.high, np.arange(shapes.count))[0]),
    }
    if model.articulations:
        alone, itself = (figures(replace(actor, self_collision=on)) for on in (False, True))
        # A fixed robot is lifted clear of the ground, or its chance blows there would drown what the cube adds.
        holder = replace(actor, self_collision=False, position=ALOFT if fixed else actor.position)
        holding, empty = figures(holder, CUBE), figures(holder) if fixed else alone
        entry["on_ground"] = rates(alone.expected.each)
        entry["on_self"] = rates(itself.expected.each, alone.expected.each)
        entry["on_object"] = rates(holding.busy.each, empty.busy.each, HOLDING_SHARE)
    elif "sdf" in entry["shapes"]:
        entry["on_object"] = SDF_MATING
    elif not anchored:
        box = replace(actor, path=None, primitive=Primitive("box", tuple(high.max(axis=0) - low.min(axis=0))))
        entry["on_object"] = rates(figures(actor).expected.each, figures(box).expected.each)
    return entry


def rates(load: Load, less: Load | None = None, share: float = 1.0) -> dict[str, float]:
    return {
        name: round(share * max(load[key] - (less[key] if less else 0.0), 0.0), 1) for name, key in MEASURES.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name")
    parser.add_argument("file")
    parser.add_argument("--source", required=True, help="where the file came from")
    parser.add_argument("--files", nargs="*", default=[], help="the ends of the paths that the profile stands in for")
    parser.add_argument("--checked", action="store_true", help="the file is that asset, or has its collision model")
    parser.add_argument("--motion", choices=("free", "fixed", "static"))
    parser.add_argument("--scale", type=float, default=1.0)
    parser.add_argument("--contact-offset", type=float, help="in metres, for shapes that set none")
    parser.add_argument("--merge-fixed-joints", action="store_true")
    parser.add_argument("--capsules", action="store_true", help="turn cylinders into capsules")
    parser.add_argument("--approximation", choices=("convex_hull", "convex_decomposition", "sdf"))
    args = parser.parse_args()
    importer = Importer(args.merge_fixed_joints, args.capsules, args.approximation)
    actor = ActorSpec(args.name, args.file, motion=args.motion, scale=(args.scale,) * 3, importer=importer)
    entry = {"files": args.files, "source": args.source, "checked": args.checked, **profile(actor, args.contact_offset)}
    print(yaml.safe_dump({args.name: entry}, sort_keys=False, default_flow_style=None, width=116), end="")


if __name__ == "__main__":
    main()
