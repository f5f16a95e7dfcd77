"""Holds the statistics that simadvisor reads from ovphysx 0.6 or 0.7 against a scene whose needs are known.

    python benchmarks/ovphysx_statistics.py [--device cpu|gpu]

Boxes and chains of boxes rest on a plane, and balls on a mesh of one triangle. No two figures are alike, so one that
is read from the wrong place shows. It exits with 1 if any is off. On the CPU, PhysX has no buffers, and all need 0.
ovphysx 0.7 also needs the package `physx-usd-schemas`.
"""

from __future__ import annotations

import argparse
import ctypes
import sys
import tempfile
import warnings
from importlib import metadata
from pathlib import Path
from typing import Any

import numpy as np

from simadvisor.engines.physx import costs, statistics
from simadvisor.engines.physx.runner.usda import Prim, layer

BOXES, CHAINS, LINKS, BALLS = 101, 13, 3, 200
SCENE = "/World/physicsScene"
STEPS = 10
WORDS = 96  # Of the struct, which reach past the last field that is read.


def needs() -> dict[str, tuple[int, int]]:
    """Returns the least and the most that each buffer may need on a GPU."""
    resting, pairs = BOXES + CHAINS * LINKS, BOXES + CHAINS + BALLS
    stack = BALLS * (costs.STACK_PER_TRIANGLE + costs.STACK_PER_PAIR)
    return {
        "contacts": (4 * resting + BALLS,) * 2,
        "patches": (resting + BALLS,) * 2,
        "found_lost_pairs": (pairs,) * 2,
        "found_lost_aggregate_pairs": (CHAINS * LINKS,) * 2,
        "total_aggregate_pairs": (CHAINS,) * 2,
        "collision_stack": (stack // 2, stack * 2),  # Its parts are padded.
    }


def add_body(parent: Prim, name: str, kind: str, place: tuple[float, float, float]) -> Prim:
    """Adds a box or a ball that is 0.2 m across."""
    body = parent.add(name, kind)
    body.apply("PhysicsRigidBodyAPI", f"double3 xformOp:translate = {place}")
    body.apply("PhysicsCollisionAPI", 'uniform token[] xformOpOrder = ["xformOp:translate"]')
    body.lines.append("double size = 0.2" if kind == "Cube" else "double radius = 0.1")
    return body


def stage_text(gpu: bool) -> str:
    world = Prim("/World")
    world.add("physicsScene", "PhysicsScene").apply(
        "PhysxSceneAPI",
        f"bool physxScene:enableGPUDynamics = {int(gpu)}",
        f'uniform token physxScene:broadphaseType = "{"GPU" if gpu else "MBP"}"',
    )
    world.add("ground", "Plane").apply("PhysicsCollisionAPI", 'uniform token axis = "Z"')
    world.add("shelf", "Mesh").apply(
        "PhysicsCollisionAPI",
        "point3f[] points = [(-5, -5, 5), (60, -5, 5), (-5, 60, 5)]",
        "int[] faceVertexCounts = [3]",
        "int[] faceVertexIndices = [0, 1, 2]",
    )
    for number in range(BOXES):
        add_body(world, f"box{number}", "Cube", (*divmod(number, 10), 0.1))
    for number in range(BALLS):
        add_body(world, f"ball{number}", "Sphere", (*divmod(number, 15), 5.1))
    for number in range(CHAINS):
        chain = world.add(f"chain{number}")
        chain.apply("PhysicsArticulationRootAPI")
        chain.apply("PhysxArticulationAPI", "bool physxArticulation:enabledSelfCollisions = 0")
        links = [add_body(chain, f"link{link}", "Cube", (number, 20 + link, 0.1)) for link in range(LINKS)]
        for parent, child in zip(links, links[1:]):
            chain.add("joint", "PhysicsRevoluteJoint").lines += [
                f"rel physics:body0 = <{parent.path}>",
                f"rel physics:body1 = <{child.path}>",
                "point3f physics:localPos0 = (0, 1, 0)",
            ]
    return layer(world)


def start(file: Path, gpu: bool) -> tuple[Any, Any]:
    """Returns the engine, and the stage that it has loaded."""
    import ovphysx
    import ovstage

    if hasattr(ovphysx, "codeless_schema_root"):
        schemas = [ovphysx.codeless_schema_root()]
    else:  # Importing the package would load another USD.
        package = metadata.distribution("physx-usd-schemas")
        schemas = sorted(Path(package.locate_file("physx_usd_schemas")).glob("*/resources"))
    ovstage.population.register_usd_schemas(list(map(str, schemas)))
    warnings.filterwarnings("ignore", ".*the Newton USD schema")  # The stage uses none.
    ovphysx.PhysX.set_cpu_mode(not gpu)
    engine, stage = ovphysx.PhysX(), ovstage.Stage("statistics")
    ovstage.population.open_usd(stage, str(file), ordinal=1, domains=ovstage.PopulationDomain.ALL)
    stage.advance_write_floor(ordinal=1).wait()
    engine.attach_ovstage(stage, read_ordinal=1)
    engine.wait_all()
    return engine, stage


def compare(found: statistics.Statistics, gpu: bool) -> bool:
    """Prints each figure, and returns whether all are right."""
    counts = {"static": 2, "dynamic": BOXES + BALLS + CHAINS * LINKS, "kinematic": 0, "articulations": CHAINS}
    shapes = {"sphere": BALLS, "plane": 1, "box": BOXES + CHAINS * LINKS, "triangle_mesh": 1}
    wanted = {name: (count, count) for name, count in counts.items()}
    wanted.update({name: span if gpu else (0, 0) for name, span in needs().items()})
    right = found.shapes() == shapes
    print(f"shapes: {found.shapes()}{'' if right else f' OFF, expected {shapes}'}")
    print(f"{'figure':28}{'offset':>7}{'read':>10}  expected")
    for name, (least, most) in wanted.items():
        value, offset = getattr(found, name), getattr(type(found), name).offset
        fits, span = least <= value <= most, f"{least}" if least == most else f"{least} to {most}"
        print(f"{name:28}{offset:7}{value:10}  {span}{'' if fits else '  OFF'}")
        right &= fits
    words = np.frombuffer(ctypes.string_at(ctypes.addressof(found), 4 * WORDS), np.uint32)
    print("words that are not 0, by offset:", {4 * place: int(word) for place, word in enumerate(words) if word})
    return right


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--device", choices=("cpu", "gpu"), default="gpu")
    gpu = parser.parse_args().device == "gpu"
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "stage.usda")
        file.write_text(stage_text(gpu))
        engine, stage = start(file, gpu)
        for _ in range(STEPS):
            engine.step_sync(1 / 120)
        print(f"ovphysx {sys.modules['ovphysx'].__version__} on the {'GPU' if gpu else 'CPU'}")
        right = compare(statistics.read_statistics(statistics.scene_address(engine, SCENE)), gpu)
        print("All are right." if right else "Some are OFF.", flush=True)
        engine.destroy()
        stage.destroy()
    return 0 if right else 1


if __name__ == "__main__":
    sys.exit(main())
