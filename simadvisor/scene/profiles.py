"""Stock profiles: figures that stand in for an asset whose file is out of reach."""

from __future__ import annotations

import functools
import re
from dataclasses import astuple, dataclass, replace
from typing import Any, Literal, Mapping

import yaml

from simadvisor.errors import AdvisorError, did_you_mean
from simadvisor.scene.spec import ActorSpec
from simadvisor.support.paths import CONFIGS

FILE = CONFIGS / "profiles.yaml"
GUESSED_ROBOT = "unknown_robot"
GUESSED_OBJECT = "unknown_object"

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
class Rates:
    """Demand in one env."""

    contacts: float = 0.0
    patches: float = 0.0
    pairs: float = 0.0  # Shape pairs that reach the narrowphase, touching or not.
    shape_pairs: float = 0.0  # Shape pairs with an aggregate that are found or lost in one step.


@dataclass(frozen=True)
class Profile:
    """The counts, sizes and demand of one asset. It holds no geometry. Lengths are in metres."""

    name: str
    source: str
    checked: bool  # Whether the figures come from this very asset, or from the same robot's collision model.
    motion: Literal["free", "fixed", "static"]
    bodies: int
    shapes: Mapping[str, int]  # As cooked, by the collider's kind.
    bounds: tuple[tuple[float, float, float], tuple[float, float, float]]  # At spawn, in the asset's frame.
    files: tuple[str, ...] = ()  # The ends of the paths that it stands in for.
    dofs: int = 0
    articulated: bool = False
    self_collision: bool = False  # This and `motion` hold unless the config says otherwise.
    collision_shapes: int = 0  # This and the triangles are as the source file has them.
    collision_triangles: int = 0
    geometry_bytes: int = 0  # The VRAM of its cooked meshes.
    shape_size: float = 0.1  # The mean side of a shape's box.
    twin_pairs: float = 1.0  # Overlapping shape pairs of two copies in one place.
    on_ground: Rates = Rates()  # Alone on a plane, self-collision off.
    on_self: Rates = Rates()  # What self-collision adds.
    on_object: Rates = Rates()  # What each loose object that it touches adds. For a lone body: its excess over a box.
    holds: int = 1  # The most loose objects that it touches at once.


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
    """Returns the figures for an unknown file. One with a stock name may be that design with more on it."""
    like = namesake(actor)
    generic = all_profiles()[GUESSED_ROBOT if (like or actor).articulated else GUESSED_OBJECT]
    if like is None:
        return generic
    if like.motion == "static":
        return replace(like, checked=False)
    return replace(
        like,
        checked=False,
        twin_pairs=max(like.twin_pairs, generic.twin_pairs),
        on_ground=_larger(like.on_ground, generic.on_ground),
        on_self=_larger(like.on_self, generic.on_self),
        on_object=_larger(like.on_object, generic.on_object),
    )


def _larger(first: Rates, second: Rates) -> Rates:
    return Rates(*map(max, astuple(first), astuple(second)))


def _path(actor: ActorSpec) -> str:
    return (actor.path or "").replace("\\", "/")


@functools.lru_cache(maxsize=None)
def all_profiles() -> Mapping[str, Profile]:
    data = yaml.load(FILE.read_text(encoding="utf-8"), Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return {name: _profile(name, entry) for name, entry in data["profiles"].items()}


def _profile(name: str, entry: dict[str, Any]) -> Profile:
    values = dict(entry, **{key: Rates(**value) for key, value in entry.items() if key.startswith("on_")})
    values["files"] = tuple(entry.get("files", ()))
    values["bounds"] = tuple(map(tuple, entry["bounds"]))
    return Profile(name=name, **values)
