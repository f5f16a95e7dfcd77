"""Cooks meshes on real PhysX (ovphysx 0.4.13, on the CPU) and saves the hulls and spheres that it makes.

usage: engine_hulls.py CASE.json ...

A case has `vertices`, `faces`, `approximation`, `max_pieces`, `voxel_resolution` and `error_percentage`. It is written
back with `hulls` (lists of points) and `spheres` (x, y, z, radius). This runs in a process of its own because the
engine brings its own USD.
"""

import ctypes
import json
import os
import struct
import sys
import tempfile
from pathlib import Path

from ovphysx import PhysX

# Python has no call for an actor's shapes, so they are reached through virtual tables, laid out as in this version.
ACTOR_SHAPES, SHAPE_GEOMETRY, SHAPE_POSE, HULL_VERTEX_COUNT, HULL_VERTICES = 27, 10, 13, 9, 10
ACTOR_POINTER, SPHERE, MAX_SHAPES = 5, 0, 4096

STAGE = """#usda 1.0
(
    metersPerUnit = 1
    upAxis = "Z"
)
def PhysicsScene "scene" (prepend apiSchemas = ["PhysxSceneAPI"]) {{
    bool physxScene:enableGPUDynamics = false
    uniform token physxScene:broadphaseType = "MBP"
}}
{bodies}
"""
BODY = """def Mesh "body_{index}" (prepend apiSchemas = ["PhysicsRigidBodyAPI", "PhysicsCollisionAPI",
        "PhysicsMeshCollisionAPI", "PhysxConvexDecompositionCollisionAPI", "PhysxSphereFillCollisionAPI"]) {{
    point3f[] points = {points}
    int[] faceVertexCounts = {counts}
    int[] faceVertexIndices = {indices}
    uniform token physics:approximation = "{approximation}"
    int physxConvexDecompositionCollision:maxConvexHulls = {max_pieces}
    int physxConvexDecompositionCollision:voxelResolution = {voxel_resolution}
    float physxConvexDecompositionCollision:errorPercentage = {error_percentage}
    int physxSphereFillCollision:maxSpheres = {max_pieces}
    int physxSphereFillCollision:voxelResolution = {voxel_resolution}
    double3 xformOp:translate = ({index}00, 0, 0)
    uniform token[] xformOpOrder = ["xformOp:translate"]
}}
"""


class Transform(ctypes.Structure):
    _fields_ = (("rotation", ctypes.c_float * 4), ("position", ctypes.c_float * 3))


def call(pointer, slot, result, *arguments):
    table = ctypes.cast(pointer, ctypes.POINTER(ctypes.POINTER(ctypes.c_void_p)))[0]
    return ctypes.CFUNCTYPE(result, *[ctypes.c_void_p] * (1 + len(arguments)))(table[slot])(pointer, *arguments)


def read_shapes(engine, path):
    actor, shapes = ctypes.c_void_p(), (ctypes.c_void_p * MAX_SHAPES)()
    engine._lib.ovphysx_get_physx_ptr(engine.handle, path.encode(), ACTOR_POINTER, ctypes.byref(actor))
    hulls, spheres = [], []
    for shape in shapes[: call(actor, ACTOR_SHAPES, ctypes.c_uint32, shapes, MAX_SHAPES, 0)]:
        geometry = ctypes.string_at(call(shape, SHAPE_GEOMETRY, ctypes.c_void_p), 48)
        kind, _, *size = struct.unpack_from("if3f", geometry)
        at = list(call(shape, SHAPE_POSE, Transform).position)
        if kind == SPHERE:
            spheres.append([*at, size[0]])
            continue
        (hull,) = struct.unpack_from("P", geometry, 40)
        count = call(hull, HULL_VERTEX_COUNT, ctypes.c_uint32)
        data = ctypes.string_at(call(hull, HULL_VERTICES, ctypes.c_void_p), 12 * count)
        hulls.append([[x * s + a for x, s, a in zip(point, size, at)] for point in struct.iter_unpack("3f", data)])
    return {"hulls": hulls, "spheres": spheres}


def main():
    paths = [Path(name) for name in sys.argv[1:]]
    cases = [json.loads(path.read_text()) for path in paths]
    bodies = [
        BODY.format(
            index=index + 1,
            points=[tuple(vertex) for vertex in case["vertices"]],
            counts=[3] * len(case["faces"]),
            indices=[corner for face in case["faces"] for corner in face],
            **case,
        )
        for index, case in enumerate(cases)
    ]
    with tempfile.TemporaryDirectory() as folder:
        stage = Path(folder, "stage.usda")
        stage.write_text(STAGE.format(bodies="".join(bodies)))
        engine = PhysX(device="cpu")
        engine.add_usd(str(stage))
        engine.wait_all()
        engine.step_sync(1 / 60, 0.0)
    for index, (path, case) in enumerate(zip(paths, cases)):
        path.write_text(json.dumps({**case, **read_shapes(engine, f"/body_{index + 1}")}))
    os._exit(0)  # The engine is slow to shut down.


if __name__ == "__main__":
    main()
