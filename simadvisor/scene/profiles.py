"""Stock profiles: coarse models that stand in for an asset whose file is out of reach."""

from __future__ import annotations

import functools
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Mapping

import numpy as np
import yaml

from simadvisor.config.yaml_file import LOADER
from simadvisor.errors import AdvisorError, did_you_mean
from simadvisor.scene.assets import poses, triangles
from simadvisor.scene.assets.model import Articulation, Asset, Axis, Body, Joint, Mesh, Shape
from simadvisor.scene.spec import ActorSpec
from simadvisor.support.paths import CONFIGS

FILE, MODELS = CONFIGS / "profiles.yaml", CONFIGS / "profiles"
GUESSED_ROBOT = "unknown_robot"
GUESSED_ARM = "unknown_arm"
GUESSED_OBJECT = "unknown_object"
HULL_CELLS = 3  # It gives a hull 56 corners, and each side a flat middle.

# Where the stock tasks keep their files. A file of a stock name anywhere else may be another design.
_GYM_FOLDERS = (
    "mjcf",
    "mjcf/open_ai_assets/hand",
    "(factory|industreal)/urdf",
    "trifinger/robot_properties_fingers/urdf(/pro)?",
    "urdf/(anymal_c/urdf|franka_description/robots|kuka_allegro_description|objects|sektion_cabinet_model/urdf)",
)
_GYM_ASSETS = r"((\.\.?/)*(assets/)?|(.*/)?(?i:isaacgymenvs)[^/]*/assets/)"
_STOCK_PLACES = (
    r"(.*/)?Isaac/(IsaacLab/)?(Robots|Props|Environments|Samples|Factory|AutoMate|Mimic)/.+",  # Isaac Sim's library,
    r"(IsaacLab/)?((Robots|Props)/[^/]+|Factory)/.+",  # and the same from its own root.
    rf"{_GYM_ASSETS}(({'|'.join(_GYM_FOLDERS)})/[^/]+\.(urdf|xml)|urdf/cartpole\.urdf)",
    r"(balance_bot|ingenuity|quadcopter)\.xml",  # IsaacGymEnvs' tasks write these for themselves.
)


@dataclass(frozen=True)
class Profile:
    """What stands in for one asset."""

    name: str
    source: str
    checked: bool  # Whether it was measured from this very asset, or from the same robot's collision model.
    model: str  # Its file in `MODELS`.
    files: tuple[str, ...] = ()  # The ends of the paths that it stands in for.
    same_names: bool = True  # Whether its joints and links are named as a task's config names them.

    @property
    def asset(self) -> Asset:
        return _asset(self.model)


def profile_for(actor: ActorSpec) -> Profile | None:
    """Returns the profile that the actor names, else that of the stock asset at its path, else None."""
    profiles = all_profiles()
    if actor.profile is not None:
        if actor.profile not in profiles:
            hint = did_you_mean(actor.profile, profiles)
            raise AdvisorError(f"Actor `{actor.name}`: there is no stock profile `{actor.profile}`.{hint}")
        return profiles[actor.profile]
    return namesake(actor) if any(re.fullmatch(place, _path(actor)) for place in _STOCK_PLACES) else None


def namesake(actor: ActorSpec) -> Profile | None:
    """Returns the profile that matches the most of the end of the actor's path, wherever that path starts."""
    path, profiles = "/" + _path(actor).lower(), all_profiles()
    matches = [
        (len(end), name) for name, one in profiles.items() for end in one.files if path.endswith("/" + end.lower())
    ]
    return profiles[max(matches)[1]] if matches else None


def guess_for(actor: ActorSpec) -> Profile:
    """Returns the stand-in for an unknown file. A stock name tells its design, but an arm may carry any tool."""
    like, robot = namesake(actor), all_profiles()[GUESSED_ROBOT]
    if like is None:
        return robot if actor.articulated else all_profiles()[GUESSED_OBJECT]
    if any(tree.fixed for tree in like.asset.articulations) and len(like.asset.shapes) < len(robot.asset.shapes) / 2:
        return all_profiles()[GUESSED_ARM]
    return replace(like, checked=False)


def _path(actor: ActorSpec) -> str:
    return (actor.path or "").replace("\\", "/")


@functools.lru_cache(maxsize=None)
def all_profiles() -> Mapping[str, Profile]:
    entries = _read(FILE)["profiles"].items()
    return {name: Profile(name, **{**entry, "files": tuple(entry.get("files", ()))}) for name, entry in entries}


def _read(path: Path) -> Any:
    return yaml.load(path.read_bytes(), Loader=LOADER)


@functools.lru_cache(maxsize=None)
def _asset(model: str) -> Asset:
    """Each link comes after its parent. With all joints at 0, its frame is the asset's, moved to `at`."""
    data = _read(MODELS / f"{model}.yaml")
    bodies: list[Body] = []
    shapes, joints = [], []
    for index, link in enumerate(data["links"]):
        pose, motion = poses.translation(link.get("at", (0, 0, 0))), link.get("motion", "dynamic")
        bodies.append(Body(link["name"], pose, motion, link.get("mass"), link.get("gravity", True)))
        shapes += [_shape(link["name"], index, **one) for one in link.get("shapes", ())]
        if "parent" in link:
            axes = tuple(Axis(**axis) for axis in link.get("axes", ()))
            frame = poses.inverse(bodies[link["parent"]].pose) @ pose
            joints.append(Joint(link["joint"], link["parent"], index, frame, axes=axes))
    trees = (Articulation(0, tuple(range(len(joints))), data["fixed"], data["self_collision"]),) if joints else ()
    filters = tuple((frozenset(first), frozenset(second)) for first, second in data.get("filters", ()))
    return Asset(tuple(bodies), tuple(shapes), tuple(joints), trees, filters)


def _shape(name: str, body: int, kind: Any, half: Any, at: Any, turn: Any = (1, 0, 0, 0), **rest: Any) -> Shape:
    pose = poses.translation(at) @ poses.from_quaternion(turn)
    if kind != "mesh":
        return Shape(name, body, kind, pose, poses.triple(half), **rest)
    mesh = rounded_box(half, rest.pop("roundness"), rest.pop("cells", HULL_CELLS))
    return Shape(name, body, kind, pose, mesh=mesh, **rest)


def rounded_box(half: Any, roundness: float, cells: int) -> Mesh:
    """Returns a box of `cells` squares a side, whose corners are drawn in: to an ellipsoid at a `roundness` of 1."""
    x, y = np.meshgrid(*[np.linspace(-1, 1, cells + 1)] * 2, indexing="ij")
    top = np.stack([x, y, np.ones_like(x)], axis=-1).reshape(-1, 3)
    radius = np.sqrt((top * top).sum(axis=1, keepdims=True))
    top /= 1 + roundness * (radius / radius.min() - 1)
    sides = [np.roll(top * [side, 1, side], turn, axis=1) for side in (1, -1) for turn in range(3)]
    return triangles.joined([triangles.grid(*(side * half).T.reshape(3, *x.shape)) for side in sides], "box")
