"""ManiSkill's capacities. One that the arguments of `gym.make` leave out takes the value that the task sets."""

from __future__ import annotations

import functools
import re
from dataclasses import dataclass, field, replace
from typing import Callable, Mapping

from simadvisor.config.view import ConfigView, Context
from simadvisor.engines import physx
from simadvisor.frameworks.common.capacities import read_settings
from simadvisor.frameworks.common.fields import mapping
from simadvisor.job.settings import Override, Settings
from simadvisor.support.notes import Note
from simadvisor.support.units import KIB, MIB

Samples = Mapping[int, Mapping[str, int]]  # Capacities under ManiSkill's names, by env count.

MEMORY_KEY = "sim_config.gpu_memory_config"
OLDEST = ("SAPIEN", "3.0")  # The oldest release that it runs on.

_SIM_CONFIG = ("spacing", "sim_freq", "control_freq", "gpu_memory_config", "scene_config", "default_materials_config")

# The capacities of this release and of its own tasks, for when a task is not built. A test compares them with it.
_RELEASE = "3.0.1"
_CONTACTS, _PATCHES, _PAIRS = (physx.BUFFERS[name].key for name in ("contacts", "patches", "found_lost_pairs"))
DEFAULTS = {
    _CONTACTS: 512 * KIB,
    _PATCHES: 256 * KIB,
    _PAIRS: 32 * MIB,
    "gpu_found_lost_aggregate_pairs_capacity": KIB,
    "gpu_total_aggregate_pairs_capacity": KIB,
    "gpu_collision_stack_size": 4 * MIB,
    "gpu_heap_capacity": 64 * MIB,
    "gpu_temp_buffer_capacity": 16 * MIB,
}
_NAMES = {key: key[len("gpu_") :] for key in DEFAULTS}
_LARGEST_CONSTANTS = {_CONTACTS: 8 * MIB, _PATCHES: 2 * MIB, _PAIRS: 64 * MIB}

# Patterns for IDs, less their "-v1".
_BY_COUNT = "RotateSingleObjectInHandLevel[0-3]|InsertFlower"
_CONSTANT = {
    r"((ArchitecTHOR|ReplicaCAD)\w*_)?SceneManipulation": {_CONTACTS: 8 * MIB, _PATCHES: 2 * MIB},
    "Unitree(G1PlaceAppleInBowl|G1TransportBox|[GH]1Stand)": {_CONTACTS: 4 * MIB, _PATCHES: 2 * MIB},
    "FMBAssembly1Easy": {_CONTACTS: 2 * MIB, _PATCHES: MIB},
    "OpenCabinet(Drawer|Door)|PickClutterYCB|TwoRobot(Pick|Stack)Cube": {_CONTACTS: 2 * MIB, _PATCHES: 512 * KIB},
    "PickSingleYCB": {_CONTACTS: MIB, _PATCHES: 512 * KIB},
    "AnymalC-(Reach|Spin)|UnitreeGo2-Reach|AssemblingKits": {_CONTACTS: MIB},
    "MS-(Cartpole(Balance|SwingUp)|Hopper(Stand|Hop)|Humanoid(Stand|Walk|Run)|Ant(Walk|Run))": {},
    "(RotateValve|TriFingerRotateCube)Level[0-4]|(Pick|Pull|Push|Poke|Stack|SO100Grasp)Cube": {},
    "PickCube(SO100|WidowXAI)|PullCubeTool|StackPyramid|PlaceSphere|RollBall|PushT|LiftPegUpright": {},
    "PegInsertionSide|PlugCharger|TurnFaucet|TableTopFreeDraw|DrawSVG|DrawTriangle|RoboCasaKitchen|Empty": {},
    "(PutCarrotOnPlate|PutSpoonOnTableCloth|StackGreenCubeOnYellowCubeBakedTex)InScene|PutEggplantInBasketScene": {},
}


@dataclass(frozen=True)
class TaskSettings(Settings):
    """A task's own values may follow from the env count."""

    own: Callable[[int], physx.Capacities] | None = None  # If they are known.
    left_to_task: frozenset[str] = frozenset()  # `gpu_*` keys.
    num_envs: int = 1  # The count that `current` is for.
    exact_at: tuple[int, ...] = ()  # The counts at which `own` is more than an interpolation, if not all.
    floors: physx.Capacities = field(default_factory=dict)  # A key that replaces an unknown value is kept generous.

    @property
    def left_out(self) -> frozenset[str]:
        return frozenset(key for key, path in self.keys.items() if path in self.absent)

    def of_task(self, task: str | None, num_envs: int) -> TaskSettings:
        """Adds what a task sets for itself, if it is one of ManiSkill's own."""
        if task and is_stock(task):
            return self._with_own(functools.partial(stock_capacities, task), num_envs)
        floors = {key: size for key, size in _LARGEST_CONSTANTS.items() if key in self.left_out}
        return replace(self, assumed=self.left_out, floors=floors)

    def as_built(self, samples: Samples, num_envs: int) -> TaskSettings:
        built = replace(self, assumed=frozenset(), floors={}, exact_at=tuple(samples))
        return built._with_own(functools.partial(_between, samples), num_envs)

    def _with_own(self, own: Callable[[int], physx.Capacities], num_envs: int) -> TaskSettings:
        current = {**self.current, **{key: own(num_envs)[key] for key in self.left_out}}
        return replace(self, current=current, own=own, left_to_task=self.left_out, num_envs=num_envs)

    def realise(self, wanted: physx.Capacities) -> physx.Capacities:
        """ManiSkill's authors found that most tasks needed far more found/lost pairs than today's scenes explain.

        No run on a GPU has shown that the cause is gone, so their default is never undercut.
        """
        sizes = super().realise({**wanted, _PAIRS: max(wanted[_PAIRS], min(self.current[_PAIRS], DEFAULTS[_PAIRS]))})
        raised = {key: max(sizes[key], floor) for key, floor in self.floors.items() if sizes[key] != self.current[key]}
        return {**sizes, **raised}

    def at(self, num_envs: int) -> Settings:
        if self.own is None or num_envs == self.num_envs:
            return self
        before, after = self.own(self.num_envs), self.own(num_envs)
        # A value that a plan has written is no longer the task's.
        left = frozenset(key for key in self.left_to_task if self.current[key] == before[key])
        current = {**self.current, **{key: after[key] for key in left}}
        return replace(self, current=current, left_to_task=left, num_envs=num_envs)

    def with_values(self, values: Mapping[str, float]) -> Settings:
        return Settings.with_values(replace(self, left_to_task=self.left_to_task.difference(values)), values)

    def changes(self, planned: physx.Capacities) -> tuple[Override, ...]:
        """Also writes what was only interpolated, so that the run has the values that were planned for."""
        unsure: set[str] = set()
        if self.own and self.exact_at and self.num_envs not in self.exact_at:
            few, many = self.own(min(self.exact_at)), self.own(max(self.exact_at))
            unsure = {key for key in self.left_to_task if few[key] != many[key]}
        written = (key for key in self.keys if planned[key] != self.current[key] or key in unsure)
        return tuple(self.change(self.keys[key], self.current[key], planned[key]) for key in written)


def read_memory_config(arguments: ConfigView, context: Context) -> TaskSettings:
    """Returns the capacities under ManiSkill's names, which lack `gpu_`. ManiSkill refuses any other key."""
    mapping(arguments, "sim_config", _SIM_CONFIG)
    mapping(arguments, MEMORY_KEY, _NAMES.values())
    settings = read_settings(arguments, context, MEMORY_KEY, DEFAULTS, "num_envs", _NAMES)
    return TaskSettings(**{**vars(settings), "all_optional": True})


def assumed_notes(settings: TaskSettings, task: str | None) -> tuple[Note, ...]:
    if not settings.left_out:
        return ()
    subject = f"Capacities that `{MEMORY_KEY}` leaves out are taken to be"
    if is_stock(task):
        return (Note("assumed", f"{subject} those that {task} sets in ManiSkill {_RELEASE}."),)
    message = f"{subject} ManiSkill's defaults. The task's `_default_sim_config` may set others, which a plan replaces."
    return (Note("assumed", message, "Copy the task's own values into the arguments."),)


def _between(samples: Samples, num_envs: int) -> physx.Capacities:
    """Interpolates between the two nearest samples. An older ManiSkill lacks some keys."""
    low = max((count for count in samples if count < num_envs), default=min(samples))
    high = min((count for count in samples if count >= num_envs), default=low)
    at_low, at_high = samples[low], samples[high]
    values = dict(DEFAULTS)
    for key, name in _NAMES.items():
        if name in at_high:
            rise = (at_high[name] - at_low[name]) * (min(num_envs, high) - low)
            values[key] = at_low[name] + rise // max(high - low, 1)
    return values


def is_stock(task: str | None) -> bool:
    return any(_matches(pattern, task) for pattern in (_BY_COUNT, *_CONSTANT))


def stock_capacities(task: str, num_envs: int) -> physx.Capacities:
    """Returns what a task for which `is_stock` holds sets for itself."""
    if _matches(_BY_COUNT, task):
        square = num_envs * max(num_envs, KIB)
        return {**DEFAULTS, _CONTACTS: 8 * square, _PATCHES: 2 * square, _PAIRS: 64 * MIB}
    return {**DEFAULTS, **next(values for pattern, values in _CONSTANT.items() if _matches(pattern, task))}


def _matches(pattern: str, task: str | None) -> bool:
    return bool(re.fullmatch(f"(?:{pattern})-v1", task or ""))
