"""PhysX inside Isaac Sim's Kit: capacities are attributes of the scene's prim, and statistics have an interface."""

from __future__ import annotations

import contextlib
import re
import sys
from typing import Any, Mapping

from simadvisor.engines import physx
from simadvisor.engines.gauge import Gauge, NoStatistics
from simadvisor.engines.physx.buffers import usd_attribute
from simadvisor.errors import Unrecognised

_SIZED = (*physx.BUFFERS.values(), physx.TEMP_BUFFER)
FIELDS = {
    "contacts": "gpu_mem_rigid_contact_count",
    "patches": "gpu_mem_rigid_patch_count",
    "found_lost_pairs": "gpu_mem_found_lost_pairs",
    "found_lost_aggregate_pairs": "gpu_mem_found_lost_aggregate_pairs",
    "total_aggregate_pairs": "gpu_mem_total_aggregate_pairs",
    "collision_stack": "gpu_mem_collision_stack_size",
}
# Kit sends this once it has passed on that many errors, and at any time in place of a message with which PhysX aborts.
_TOO_MANY = re.compile(r"Exceeding maximum number of PhysX errors \((\d+)")
_ABORTED = "PhysX error: Scene state is corrupted. Simulation cannot continue!"


def has_read_capacities() -> bool:
    """Whether a script has attached its stage by hand, which makes the scene. Starting the timeline does not count."""
    try:
        return bool(sys.modules["omni.physx"].get_physx_simulation_interface().get_attached_stage())
    except (KeyError, AttributeError):
        return False


def scene_prim(stage: Any, path: str) -> Any:
    prim = stage.GetPrimAtPath(path)
    if not prim or prim.GetTypeName() != "PhysicsScene":
        raise Unrecognised(f"there is no physics scene at {path}")
    return prim


def capacities(prim: Any) -> dict[str, int]:
    values = {one.key: prim.GetAttribute(usd_attribute(one.key)).Get() for one in _SIZED}
    return {key: physx.DEFAULTS[key] if value is None else int(value) for key, value in values.items()}


def env_id_bits(prim: Any) -> int:
    return max(prim.GetAttribute("physxScene:envIdInBoundsBitCount").Get() or 0, 0)


def write(prim: Any, values: physx.Capacities) -> None:
    from pxr import Sdf

    for buffer in (one for one in _SIZED if one.key in values):
        name = usd_attribute(buffer.key)
        kind = Sdf.ValueTypeNames.UInt64 if buffer is physx.TEMP_BUFFER else Sdf.ValueTypeNames.UInt
        (prim.GetAttribute(name) or prim.CreateAttribute(name, kind, custom=False)).Set(values[buffer.key])


class KitGauge(Gauge):
    """It keeps the stage's number and the prim's path, and neither of the two."""

    def __init__(self, prim: Any) -> None:
        from pxr import UsdUtils

        super().__init__()
        self._stage_id = UsdUtils.StageCache.Get().GetId(prim.GetStage()).ToLongInt()
        self._path = str(prim.GetPath())
        self._subscription = None
        self._errors = 0  # Since Kit last reached its limit.
        with contextlib.suppress(KeyError, AttributeError):
            stream = sys.modules["omni.physx"].get_physx_interface().get_error_event_stream()
            self._subscription = stream.create_subscription_to_pop(self._on_error)
            self.listening = True

    def statistics(self) -> Mapping[str, int] | None:
        try:
            from pxr import PhysicsSchemaTools

            engine, found = sys.modules["omni.physx"], sys.modules["omni.physx.bindings._physx"].PhysicsSceneStats()
            read = engine.get_physx_statistics_interface().get_physx_scene_statistics
            if not read(self._stage_id, PhysicsSchemaTools.sdfPathToInt(self._path), found):
                return None
            return {name: int(getattr(found, field)) for name, field in FIELDS.items()}
        except (ImportError, KeyError, AttributeError, TypeError) as error:
            raise NoStatistics("this Isaac Sim has no interface to them") from error

    def close(self) -> None:
        self._subscription = None

    def _on_error(self, event: Any) -> None:
        with contextlib.suppress(KeyError, TypeError):  # Only some kinds of event have a text.
            text = str(event.payload["errorString"])
            limit = _TOO_MANY.search(text)
            if limit and self._errors >= int(limit[1]):
                self._errors, self.listening = 0, False  # Kit passes on no overflow after that.
            else:
                self._errors += 1
                self.hear(_ABORTED if limit else text)
