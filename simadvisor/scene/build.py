"""Reads the files that a scene names, and stands a profile in for each that is out of reach."""

from __future__ import annotations

import math
from dataclasses import replace
from pathlib import Path
from typing import Callable, Mapping

from simadvisor.errors import AdvisorError
from simadvisor.scene import capture, parts, placing, profiles, terrain
from simadvisor.scene.assets import importer, urls
from simadvisor.scene.assets.finder import Finder, locate_files
from simadvisor.scene.assets.model import Asset, Body, Shape
from simadvisor.scene.assets.read import read
from simadvisor.scene.assets.usd_runtime import UsdUnavailable
from simadvisor.scene.capture import EnvKind
from simadvisor.scene.model import Actor, Scene
from simadvisor.scene.spec import AS_AUTHORED, ActorSpec, Control, Loading, Primitive, SceneSpec, Terrain
from simadvisor.support.notes import Note

MakeTerrain = Callable[[str, Terrain], Asset]

DEFAULT_DT = 1 / 60

_GROUND = ActorSpec("ground", primitive=Primitive("plane"), shared=True)


class Files:
    """Reads each file once, however many actors use it and however often the scene is built."""

    def __init__(
        self,
        spec: SceneSpec,
        located: Mapping[str, Path | None] | None = None,
        isolate_usd: bool = False,
        assets: dict[tuple[Path, Loading], Asset] | None = None,
    ):
        """`located` is from `locate_files(spec)`. With `isolate_usd`, `pxr` is never imported into this process.

        `assets` keeps what is read, for other scenes of the same task.
        """
        self.located = locate_files(spec)[0] if located is None else located
        self._spec, self._isolate_usd = spec, isolate_usd
        self._assets = {} if assets is None else assets

    def read(self, path: Path, loading: Loading) -> Asset:
        chosen, spec = Loading(loading.variants, loading.visuals, groups=loading.groups), self._spec
        if (path, chosen) not in self._assets:
            finder = Finder(spec.search_dirs, spec.asset_root, spec.download)
            self._assets[path, chosen] = read(path, finder, chosen, self._isolate_usd)
        return self._assets[path, chosen]


def build_kinds(spec: SceneSpec, files: Files) -> tuple[EnvKind, ...]:
    """Returns the scene of each kind of env, the most intricate first. Only a capture has more than one."""
    if spec.capture:
        return capture.read(Path(spec.capture), spec.layout)
    return (EnvKind(1.0, build(spec, files)),)


def build(spec: SceneSpec, files: Files | None = None, make_terrain: MakeTerrain = terrain.sample) -> Scene:
    """Returns the scene that `spec` describes. `files` are its own, if the caller has them."""
    if spec.capture:
        return capture.read(Path(spec.capture), spec.layout)[0].scene
    loader = _Loader(spec, files or Files(spec), make_terrain)
    placed = loader.whole_file(Path(spec.file)) if spec.file else []
    placed += [loader.actor(actor) for actor in spec.actors]
    model = parts.join([asset for asset, _ in placed])
    if spec.contact_offset is not None:
        shapes = (
            replace(one, contact_offset=spec.contact_offset) if one.contact_offset is None else one
            for one in model.shapes
        )
        model = replace(model, shapes=tuple(shapes))
    actors = tuple(actor for _, found in placed for actor in found)
    ground = next((actor.terrain for actor in spec.actors if actor.terrain), None)
    return Scene(
        model,
        actors,
        spec.layout,
        dt=spec.dt or model.dt or DEFAULT_DT,
        complete=loader.complete,
        one_aggregate=spec.one_aggregate,
        sites=terrain.sample_sites(ground) if ground and make_terrain is terrain.sample else (),
        episodes=spec.episodes,
        aggregates=spec.aggregates,
    )


class _Loader:
    """Turns actors into placed assets."""

    def __init__(self, spec: SceneSpec, files: Files, make_terrain: MakeTerrain) -> None:
        self.complete = spec.complete  # Turns False if an actor's stand-in cannot show what its config asks for.
        self._spec, self._files, self._make_terrain = spec, files, make_terrain

    def whole_file(self, path: Path) -> list[tuple[Asset, list[Actor]]]:
        """Returns a stage as it is, or a lone robot on a ground plane."""
        asset = self._files.read(path, AS_AUTHORED)
        if not asset.shapes and not asset.deformables:
            reason = " ".join(note.message for note in asset.notes[:1])
            raise AdvisorError(f"{path}: holds no collision shapes, so there is nothing to estimate. {reason}".strip())
        names = list(dict.fromkeys(body.actor for body in asset.bodies))
        if any(names):
            return [(asset, [Actor(name, "file", str(path)) for name in names])]
        name = "robot" if asset.articulations else "object"
        floating = any(not tree.fixed for tree in asset.articulations)
        how = "free to move and fall" if floating else "as the file has it"
        note = Note("assumed", f"Each env holds only {path.name}, {how}, on a shared ground plane.")
        actor = ActorSpec(name, self_collision=self._spec.self_collision)
        asset = placing.place(replace(_without_planes(asset), notes=(*asset.notes, note)), actor)
        return [(asset, [Actor(name, "file", str(path), missing_shapes=asset.missing_shapes)]), self.actor(_GROUND)]

    def actor(self, spec: ActorSpec) -> tuple[Asset, list[Actor]]:
        if spec.deformable:
            return Asset((), (), deformables=(spec.deformable,)), []
        if spec.self_collision is None:
            spec = replace(spec, self_collision=self._spec.self_collision)
        asset, actor = self._unplaced(spec)
        if actor.profile and not actor.profile.same_names:
            spec = replace(spec, control=Control())
        return placing.place(replace(asset, dt=None), spec), [actor]

    def _unplaced(self, spec: ActorSpec) -> tuple[Asset, Actor]:
        if spec.choices:
            options = [self._unplaced(replace(choice, name=spec.name)) for choice in spec.choices]
            # Every env is taken to hold the most intricate one.
            asset, actor = max(options, key=lambda option: parts.intricacy(option[0]))
            return replace(asset, files=parts.files_of([other for other, _ in options])), actor
        if spec.primitive:
            return _primitive(spec.name, spec.primitive), Actor(spec.name, "config")
        if spec.terrain:
            asset = self._make_terrain(spec.name, spec.terrain)
            columns, rows = terrain.terrain_cells(spec.name, spec.terrain)
            kept = sum(len(shape.mesh.faces) for shape in asset.shapes if shape.mesh)
            return asset, Actor(spec.name, "config", triangles_left_out=max(2 * columns * rows - kept, 0))
        path = self._files.located.get(spec.path) if spec.path else None
        if path is None:
            return self._stand_in(spec, [])
        try:
            asset = importer.apply(importer.loaded(self._files.read(path, spec.loading), spec), spec.importer)
        except UsdUnavailable as error:
            return self._stand_in(spec, [Note("unread-asset", str(error), file=str(path))])
        # A floor in a robot's own file, as MJCF has, is not imported with the robot.
        asset = _without_planes(asset) if asset.articulations else asset
        return asset, Actor(spec.name, "file", str(path), missing_shapes=asset.missing_shapes)

    def _stand_in(self, spec: ActorSpec, notes: list[Note]) -> tuple[Asset, Actor]:
        """Returns the model of the actor's profile, or of a guessed one. `notes` say why its file was not read."""
        known = profiles.profile_for(spec)
        profile = known or profiles.guess_for(spec)
        asset = profile.asset
        if not known:
            what = f"`{urls.redacted(spec.path)}` is out of reach" if spec.path else "The config names no file"
            advice = "Pass `--asset NAME=PATH`, or `+advisor.assets.NAME=PATH` to the training command."
            guess = f"a robot of {len(asset.bodies)} links" if asset.articulations else "a small object"
            if like := profiles.namesake(spec):
                guess = f"like the stock `{like.name}`, with which it shares only its name"
            message = f"{what}, so `{spec.name}` is guessed to be {guess}."
            notes.append(Note("guessed-scene", message, advice, where=spec.name, actor=spec.name))
        if spec.loading.variants or spec.loading.visuals:
            self.complete = False
            what = "selects USD variants" if spec.loading.variants else "makes colliders of its visuals"
            notes.append(Note("assumed", f"`{spec.name}` {what}, which its stand-in does not show.", where=spec.name))
        by_default = any(tree.self_collision for tree in asset.articulations)
        self_collision = by_default if spec.self_collision is None else spec.self_collision
        actor = Actor(spec.name, "profile" if known else "guess", spec.path, profile, self_collision)
        return replace(asset, notes=tuple(notes)), actor


def _without_planes(asset: Asset) -> Asset:
    return parts.with_shapes(asset, [[] if one.kind == "plane" else [one] for one in asset.shapes])


def _primitive(name: str, spec: Primitive) -> Asset:
    """Returns one body with one shape: static for a plane, else free."""
    if spec.kind != "plane" and not all(0 < side < math.inf for side in spec.size):
        raise AdvisorError(f"Actor `{name}`: each side of a {spec.kind} must be over 0, but its size is {spec.size}.")
    x, y, z = (side / 2 for side in spec.size)
    half_extents = (x, y, max(z - x, 0.0)) if spec.kind == "capsule" else (x, y, z)
    body = Body(name, motion="static" if spec.kind == "plane" else "dynamic")
    return Asset((body,), (Shape(name, 0, spec.kind, half_extents=half_extents),))
