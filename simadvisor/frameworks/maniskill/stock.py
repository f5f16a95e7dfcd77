"""The capacities of ManiSkill 3.0.1 and of its own tasks, for when a task is not built. A test holds them to it."""

from __future__ import annotations

import re

from simadvisor.engines import physx
from simadvisor.support.units import KIB, MIB

RELEASE = "3.0.1"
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
LARGEST_CONSTANTS = {_CONTACTS: 8 * MIB, _PATCHES: 2 * MIB, _PAIRS: 64 * MIB}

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


def has(task: str | None) -> bool:
    return any(_matches(pattern, task) for pattern in (_BY_COUNT, *_CONSTANT))


def capacities(task: str, num_envs: int) -> physx.Capacities:
    """Returns what a task for which `has` holds sets for itself."""
    if _matches(_BY_COUNT, task):
        square = num_envs * max(num_envs, KIB)
        return {**DEFAULTS, _CONTACTS: 8 * square, _PATCHES: 2 * square, _PAIRS: 64 * MIB}
    return {**DEFAULTS, **next(values for pattern, values in _CONSTANT.items() if _matches(pattern, task))}


def _matches(pattern: str, task: str | None) -> bool:
    return bool(re.fullmatch(f"(?:{pattern})-v1", task or ""))
