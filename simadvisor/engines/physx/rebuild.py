"""Gives a running ovphysx scene other capacities. PhysX reads them only once, so the scene is made again.

The host is not told. Each of its bindings gets a new handle and stays the same Python object, so all that the host
keeps for itself stays as it is: sensors' histories, actuators, the curriculum and the random streams. Only what the
engine holds is copied. PhysX's own caches of contacts, friction and sleep start afresh.
"""

from __future__ import annotations

import contextlib
import re
import sys
import warnings
import weakref
from typing import Any, Callable, Iterator, NamedTuple

import numpy as np
from pxr import Usd

from simadvisor.engines.base import Capacities
from simadvisor.engines.physx.buffers import usd_attribute
from simadvisor.errors import AdvisorError
from simadvisor.scene.assets.usd import prims
from simadvisor.support import patching

# What moves by itself, for each kind of object: an attribute by which to list them, and the tensors to copy.
_MOVING = {
    "ARTICULATION": ("rootPosition", ("ROOT_POSE", "DOF_POSITION", "ROOT_VELOCITY", "DOF_VELOCITY")),
    "RIGID_BODY": ("mass", ("POSE", "VELOCITY")),
}
_FORCES = ("RIGID_BODY_FORCE", "RIGID_BODY_WRENCH", "ARTICULATION_LINK_WRENCH")  # Unreadable, and last for one step.
_DISABLED = "RIGID_BODY_DISABLE_SIMULATION"
_TESTED = "0.6."
_NOT_COPIED = re.compile("Deformable|Particle|Vehicle")  # In the name of a prim's type or of one of its schemas.
_BREAKING, _UNBREAKABLE = ("physics:breakForce", "physics:breakTorque"), 1e30
_TOLERANCE = 1e-4  # Of a value that is read back: relative, and absolute for figures of the order of 1.


class _Call(NamedTuple):
    function: Callable[..., Any]
    args: tuple[Any, ...]
    kwargs: dict[str, Any]

    def again(self, owner: Any) -> Any:
        return self.function(owner, *self.args, **self.kwargs)


class _Saved(NamedTuple):
    name: str
    binding: Any
    values: np.ndarray


class Rebuilder:
    """Notes what the host does to its engine, in order to do it again. Make it before the stage is attached."""

    def __init__(self, stage: Any, scene_path: str) -> None:
        """`stage` is the host's `Usd.Stage`."""
        global _current
        self._obstacle = _obstacle_in(stage)
        self._path = scene_path
        self._clones: list[_Call] = []
        self._bindings: weakref.WeakKeyDictionary[Any, _Call] = weakref.WeakKeyDictionary()
        self._written: dict[Any, _Call] = {}  # It holds on to a binding that the host has dropped.
        self._forces: dict[Any, list[_Call]] = {}  # Those for the coming step.
        _current = weakref.ref(self)
        patching.when_imported("ovphysx.api", _patch)

    def obstacle(self) -> str | None:
        """Says why the scene may not be made again, if that is so."""
        version = getattr(sys.modules.get("ovphysx"), "__version__", "")
        return self._obstacle if version.startswith(_TESTED) else f"growth has not been tried with ovphysx {version}"

    def rebuild(self, engine: Any, ordinal: int, dt: float, capacities: Capacities) -> None:
        """Call it between steps. If it raises, the scene is lost or is not as it was.

        Args:
            engine: The `ovphysx.PhysX`.
            ordinal: A number for one more edit of its stage, which the host will not use.
            dt: The length of a step.
            capacities: The new values.
        """
        with _unobserved(), contextlib.ExitStack() as own:
            saved = self._save(engine, own)
            self._make_again(engine, ordinal, capacities)
            # The new scene finds all of its pairs at once. A step that is then taken back shows whether they fit.
            _restore(saved)
            engine.step_sync(dt)
            _restore(saved)
            engine.update_articulations_kinematic()
            _confirm(saved)
            for binding, calls in self._forces.items():
                for call in calls:
                    call.again(binding)

    def _save(self, engine: Any, own: contextlib.ExitStack) -> list[_Saved]:
        """Returns all that the host has written and all that moves, in the order in which it must be put back."""
        types = sys.modules["ovphysx.types"]

        def bound(call: _Call) -> Any:
            binding = own.enter_context(call.again(engine))
            self._bindings[binding] = call
            return binding

        written = [bound(call) if one._destroyed else one for one, call in self._written.items()]
        moving = [
            bound(_Call(type(engine).create_tensor_binding, (None, paths, types.TensorType[f"{kind}_{name}"]), {}))
            for kind, (attribute, names) in _MOVING.items()
            if (paths := _paths(engine, types.SimObjectType[kind], attribute))
            for name in names
        ]
        covered = {_name(one) for one in moving}
        ordered = [*(one for one in written if _name(one) not in covered), *moving]
        ordered.sort(key=lambda one: _order(_name(one), _name(one) in covered))
        return [_Saved(_name(one), one, _read(one)) for one in ordered]

    def _make_again(self, engine: Any, ordinal: int, capacities: Capacities) -> None:
        """The stage keeps the host's later edits, such as those of gravity."""
        stage = engine._attached_ovstage
        live = {binding: call for binding, call in self._bindings.items() if not binding._destroyed}
        for binding in live:
            binding.destroy()
        engine.wait_op(engine.reset_stage())
        with sys.modules["ovstage"].PathDictionary(stage) as paths:
            prims = paths.create_path_list_from_strings([self._path])
            with stage.query_from_path_list(prims) as query:
                for key, value in capacities.items():
                    column = np.array([value], np.uint32)
                    stage.write_attribute(query, usd_attribute(key), ordinal, column, is_array=False).wait()
            paths.destroy_path_list(prims)
        stage.advance_write_floor(ordinal=ordinal).wait()
        engine.attach_ovstage(stage, read_ordinal=ordinal)
        for call in self._clones:
            engine.wait_op(call.again(engine))
        engine.warmup()
        for binding, call in live.items():
            new = call.again(engine)
            binding.__dict__, new.__dict__ = new.__dict__, binding.__dict__


def _obstacle_in(stage: Any) -> str | None:
    for prim in stage.Traverse(Usd.TraverseInstanceProxies()):
        kinds = " ".join((prim.GetTypeName(), *prims.schemas(prim)))
        if found := _NOT_COPIED.search(kinds):
            return f"the state of a {found[0].lower()} cannot be carried over"
        if "Joint" in kinds and min(prims.value(prim, name, _UNBREAKABLE) for name in _BREAKING) < _UNBREAKABLE:
            return "a joint that has broken would be whole again"
    return None


def _order(name: str, moves: bool) -> tuple[bool, ...]:
    """An inertia and a velocity are about the centre of mass, so they follow it. A disabled body takes no pose."""
    return name == _DISABLED, moves, "INERTIA" in name


def _paths(engine: Any, kind: Any, attribute: str) -> list[str]:
    with sys.modules["ovstage"].PathDictionary() as names, engine.read(kind, [attribute]) as found:
        return [path for group in found.groups for path in names.get_path_strings(group.prim_list)]


def _name(binding: Any) -> str:
    return str(sys.modules["ovphysx.types"].TensorType(binding.tensor_type).name)


def _read(binding: Any) -> np.ndarray:
    values = np.zeros(binding.shape, binding.dtype_name)
    binding.read(values)
    return values


def _restore(saved: list[_Saved]) -> None:
    """Writes only the rows that differ. PhysX refuses some writes, such as a velocity for a kinematic body."""
    for _, binding, values in saved:
        differs = (_read(binding) != values).reshape(len(values), -1).any(axis=1)
        if differs.any():
            binding.write(values, indices=np.flatnonzero(differs).astype(np.int32))


def _confirm(saved: list[_Saved]) -> None:
    for name, binding, values in saved:
        found = _read(binding)
        if name.endswith("POSE"):  # A quaternion and its negative are one rotation.
            found[..., 3:] *= np.copysign(1, (found[..., 3:] * values[..., 3:]).sum(axis=-1, keepdims=True))
        scale = min(float(np.abs(values).max(initial=0)), 1) if "INERTIA" in name else 1
        if not np.allclose(found, values, rtol=_TOLERANCE, atol=_TOLERANCE * scale):
            raise AdvisorError(f"the new scene's {name.lower().replace('_', ' ')} is not as it was")


_current: Callable[[], Rebuilder | None] = lambda: None  # noqa: E731


@contextlib.contextmanager
def _unobserved() -> Iterator[None]:
    global _current
    observer, _current = _current, lambda: None
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)  # Of bindings, which the host has chosen to use.
            yield
    finally:
        _current = observer


def _patch(api: Any) -> None:
    def observe(owner: Any, name: str, note: Callable[[Rebuilder, Any, _Call, Any], None]) -> None:
        def observed(original: Callable[..., Any], target: Any, /, *args: Any, **kwargs: Any) -> Any:
            answer, rebuilder = original(target, *args, **kwargs), _current()
            if rebuilder is not None:
                note(rebuilder, target, _Call(original, args, kwargs), answer)
            return answer

        patching.wrap(owner, name, observed)

    def stage_reset(self: Rebuilder, *_: Any) -> None:
        for notes in (self._clones, self._bindings, self._written, self._forces):
            notes.clear()

    def cloned(self: Rebuilder, _: Any, call: _Call, answer: Any) -> None:
        self._clones.append(call)

    def bound(self: Rebuilder, _: Any, call: _Call, binding: Any) -> None:
        self._bindings[binding] = call

    def written(self: Rebuilder, binding: Any, call: _Call, _: Any) -> None:
        if binding in self._written:
            return
        if _name(binding) in _FORCES:
            self._forces.setdefault(binding, []).append(call)
        elif binding in self._bindings:
            self._written[binding] = self._bindings[binding]

    def stepped(self: Rebuilder, *_: Any) -> None:
        self._forces.clear()

    def unrepeatable(self: Rebuilder, _: Any, call: _Call, answer: Any) -> None:
        self._obstacle = f"the task calls ovphysx's `{call.function.__name__}`"

    notes = {
        stage_reset: ("reset_stage", "detach_ovstage"),
        cloned: ("clone",),
        bound: ("create_tensor_binding", "create_contact_binding"),
        stepped: ("step", "step_sync", "step_n_sync"),
        unrepeatable: ("write", "create_sdf_view", "start_recording"),
    }
    with contextlib.suppress(AttributeError):  # Another version, in which no scene is rebuilt.
        observe(api.TensorBinding, "write", written)
        for note, names in notes.items():
            for name in names:
                observe(api.PhysX, name, note)
