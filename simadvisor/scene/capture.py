"""A built scene as it is stored: JSON for the bodies, joints and shapes, and two arrays for their meshes.

A record is stored with the fields of its class that differ from their defaults, so a field that is added to a class
with a default leaves older captures readable. Renaming a field, or changing its default or meaning, is a new format.
"""

from __future__ import annotations

import dataclasses
import hashlib
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, Mapping, get_args

import numpy as np

from simadvisor.errors import AdvisorError
from simadvisor.scene import capture_file
from simadvisor.scene.assets import limits, triangles
from simadvisor.scene.assets.draft import Draft
from simadvisor.scene.assets.model import Approximation, Articulation, Asset, Axis, Body, Joint, Mesh, Shape, ShapeKind
from simadvisor.scene.capture_file import FACES, LAYOUT, SCENE, VERTICES
from simadvisor.scene.model import Actor, Scene
from simadvisor.scene.spec import Episodes, Layout
from simadvisor.support.notes import Note, NoteCode
from simadvisor.support.sharing import shareable

MOST_KINDS = 4  # Estimating each one takes a simulated episode.
_SPARE_VERTICES = 1_000_000  # Authored meshes do have some that no face uses.
# Paths on one machine, what only a spawner chooses among or only `fix` needs, and the layout, which is stored apart.
_NOT_STORED = ("files", "material", "layout")

Reader = Callable[[Any], Any]


@dataclass(frozen=True)
class EnvKind:
    """The scene of one kind of env, and the share of all envs that it stands for."""

    share: float
    scene: Scene


def encode(kinds: tuple[EnvKind, ...]) -> dict[str, bytes]:
    """Returns the members of the archive that hold the scene."""
    meshes: dict[bytes, tuple[int, bytes, bytes]] = {}  # By content, so that each is stored once.

    def plain(value: Any) -> Any:
        if isinstance(value, Mesh):
            arrays = value.vertices.astype("<f4").tobytes(), value.faces.astype("<i4").tobytes()
            return meshes.setdefault(hashlib.sha1(b"".join(arrays)).digest(), (len(meshes), *arrays))[0]
        if isinstance(value, np.ndarray):
            return (value[:3].round(9) + 0.0).ravel().tolist()
        if dataclasses.is_dataclass(value):
            return {name: plain(item) for name, item in _changed_fields(value).items()}
        if isinstance(value, (tuple, frozenset)):
            return [plain(item) for item in (sorted(value) if isinstance(value, frozenset) else value)]
        value = value.item() if isinstance(value, np.generic) else value
        return str(value) if isinstance(value, float) and math.isinf(value) else value

    stored = shareable(plain(kinds))
    sizes = [[len(vertices) // 12, len(faces) // 12] for _, vertices, faces in meshes.values()]
    return {
        LAYOUT: capture_file.to_bytes(vars(kinds[0].scene.layout)),
        SCENE: capture_file.to_bytes({"meshes": sizes, "kinds": stored}),
        VERTICES: b"".join(vertices for _, vertices, _ in meshes.values()),
        FACES: b"".join(faces for _, _, faces in meshes.values()),
    }


def read(path: Path, layout: Layout) -> tuple[EnvKind, ...]:
    """Returns the kinds of env in a capture, held to the same limits and checks as any asset."""
    data = capture_file.parse(capture_file.unpack(path, SCENE)[SCENE], path)
    try:
        meshes = _meshes(data, path)
        kinds: tuple[EnvKind, ...] = _list(_kind_reader(meshes, layout), MOST_KINDS)(data["kinds"])
        _require(len(kinds) > 0, "it holds no env")
        for kind in kinds:
            _check(kind.scene.model, path)
    except (ValueError, TypeError, LookupError, OverflowError, AttributeError) as error:
        raise capture_file.damaged(path, str(error)) from error
    return kinds


def _changed_fields(record: Any) -> dict[str, Any]:
    values = {one.name: (getattr(record, one.name), one.default) for one in dataclasses.fields(record)}
    return {
        name: value
        for name, (value, default) in values.items()
        if name not in _NOT_STORED and (isinstance(value, np.ndarray) or value != default)
    }


def _meshes(data: Mapping[str, Any], path: Path) -> list[Mesh]:
    """The arrays are unpacked only if they are the size that the scene's shapes call for."""
    sizes = _list(_list(_whole, 2, exactly=True), limits.SHAPES)(data["meshes"])
    used = {shape.get("mesh") for kind in data["kinds"] for shape in kind["scene"]["model"].get("shapes", ())}
    _require(used.issuperset(range(len(sizes))), "a mesh belongs to no shape")
    triangles.check_count(sum(faces for _, faces in sizes), str(path))
    spare = sum(max(vertices - 3 * faces, 0) for vertices, faces in sizes)
    _require(spare <= _SPARE_VERTICES, "its meshes have far more vertices than their faces can use")
    expected = {name: 12 * sum(size[column] for size in sizes) for column, name in enumerate((VERTICES, FACES))}
    members, meshes = capture_file.unpack(path, VERTICES, FACES, sizes=expected), []
    vertices = np.frombuffer(members[VERTICES], "<f4").reshape(-1, 3)
    faces = np.frombuffer(members[FACES], "<i4").reshape(-1, 3)
    for vertex_count, face_count in sizes:
        meshes.append(triangles.checked(vertices[:vertex_count], faces[:face_count], str(path)))
        vertices, faces = vertices[vertex_count:], faces[face_count:]
    return meshes


def _kind_reader(meshes: list[Mesh], layout: Layout) -> Reader:
    """Returns what turns the JSON of one kind of env into its record, and checks each field's type and range."""
    limit, indices = _real(-math.inf, math.inf), _list(_whole, limits.SHAPES)
    axis = _record(
        Axis,
        kind=_one_of("angular", "linear"),
        **dict.fromkeys(("lower", "upper", "stiffness", "damping", "max_force", "max_speed"), limit),
        **dict.fromkeys(("armature", "swing", "effort", "scatter"), _real(0, 1e12)),
    )
    shape = _record(
        Shape,
        kind=_one_of(*get_args(ShapeKind)),
        approximation=_one_of(*get_args(Approximation)),
        mesh=lambda number: meshes[_whole(number)],
    )
    amount = _real(0, 1e30)
    body = _record(Body, motion=_one_of("dynamic", "kinematic", "static"), mass=amount, density=amount)
    joint = _record(Joint, parent=lambda parent: None if parent is None else _whole(parent), axes=_list(axis, 6))
    model = _record(
        Asset,
        bodies=_list(body, limits.BODIES),
        shapes=_list(shape, limits.SHAPES),
        joints=_list(joint, limits.BODIES),
        articulations=_list(_record(Articulation, joints=indices), limits.BODIES),
        filters=_list(_list(lambda side: frozenset(indices(side)), 2, exactly=True), limits.COLLISION_GROUPS**2),
        deformables=_list(_one_of("volume", "surface", "particles"), limits.BODIES),
        notes=_list(_record(Note, code=_one_of(*get_args(NoteCode))), limits.SHAPES),
        dt=_real(0, math.inf),
    )
    scene = _record(
        Scene,
        {"layout": layout},
        model=model,
        actors=_list(_record(Actor, source=_one_of("capture")), limits.BODIES),
        dt=_real(1e-6, 1),
        episodes=_record(Episodes, action_dt=_real(1e-6, 1e3)),
        sites=_list(_vector, limits.BODIES),
        first_step=_list(_whole, 2, exactly=True),
    )
    return _record(EnvKind, share=_real(1e-9, 1), scene=scene)


def _check(model: Asset, path: Path) -> None:
    """Checks what the readers of other formats make true by construction."""
    draft, bodies = Draft(path), len(model.bodies)
    for shape in model.shapes:
        _require(shape.body < bodies, f"`{shape.name}` is on no body")
        _require((shape.mesh is not None) == (shape.kind in ("mesh", "height_field")), f"`{shape.name}` has no mesh")
        draft.add_shape(shape)
    for joint in model.joints:
        _require(max(joint.parent or 0, joint.child) < bodies and joint.parent != joint.child, "a joint has no body")
        draft.add_joint(joint)
    linked: set[int] = set()
    for tree in model.articulations:
        links = {tree.root}
        for joint in (model.joints[index] for index in tree.joints):
            _require(joint.parent in links and joint.child not in links, "an articulation is not a tree")
            links.add(joint.child)
        _require(tree.root < bodies and linked.isdisjoint(links), "an articulation has a link that is not its own")
        linked |= links
    filtered = (index for sides in model.filters for side in sides for index in side)
    _require(max(filtered, default=-1) < len(model.shapes), "a filter names no shape")


def _require(holds: bool, complaint: str) -> None:
    if not holds:
        raise ValueError(complaint)


def _record(kind: Any, given: Mapping[str, Any] | None = None, /, **special: Reader) -> Reader:
    """A field with no `special` reader is read by its annotation. `given` has the fields that are stored apart."""
    types = {one.name: str(one.type).replace(" | None", "") for one in dataclasses.fields(kind)}
    readers = {name: _BY_TYPE[text] for name, text in types.items() if text in _BY_TYPE and name not in _NOT_STORED}
    readers.update(special)

    def read_record(data: Any) -> Any:
        _require(isinstance(data, dict), "a record is not a JSON object")
        for name in data:
            if name not in readers:
                raise AdvisorError(f"The capture has `{name[:80]}`, which this simadvisor does not know. Upgrade it.")
        return kind(**(given or {}), **{name: readers[name](value) for name, value in data.items()})

    return read_record


def _list(read_item: Reader, most: int, exactly: bool = False) -> Reader:
    def read_list(data: Any) -> tuple[Any, ...]:
        _require(isinstance(data, list) and len(data) <= most, f"a list is missing, or over its limit of {most:,}")
        _require(len(data) == most or not exactly, "a list is too short")
        return tuple(map(read_item, data))

    return read_list


def _checked(holds: Callable[[Any], bool], what: str) -> Reader:
    def read_value(value: Any) -> Any:
        _require(holds(value), f"`{str(value)[:40]}` is not {what}")
        return value

    return read_value


def _real(low: float, high: float) -> Reader:
    in_range = _checked(lambda value: low <= value <= high, "a number in its range")
    return lambda value: in_range(float(value))  # Infinities are stored as text, which JSON allows.


def _one_of(*choices: str) -> Reader:
    return _checked(lambda value: value in choices, f"one of {', '.join(choices)}")


_whole = _checked(lambda value: type(value) is int and 0 <= value <= 2**31, "a whole number in its range")
_length = _real(-limits.METRES, limits.METRES)
_vector = _list(_length, 3, exactly=True)


def _pose(data: Any) -> np.ndarray:
    pose = np.eye(4)
    pose[:3] = np.reshape(_list(_length, 12, exactly=True)(data), (3, 4))
    _require(np.abs(pose[:3, :3] @ pose[:3, :3].T - np.eye(3)).max() < 1e-3, "a pose is not rigid")
    return pose


_BY_TYPE: dict[str, Reader] = {
    "bool": _checked(lambda value: isinstance(value, bool), "true or false"),
    "str": _checked(lambda value: isinstance(value, str), "text"),
    "int": _whole,
    "float": _length,
    "tuple[float, float, float]": _vector,
    "np.ndarray": _pose,
}
