"""Writes the cases that `engine_hulls.py` cooks and `score.py` scores.

usage: cases.py FOLDER [MESH_OR_STAGE ...]

Each of our own shapes, each mesh file and each decomposed mesh of a USD stage gets the engine's bare settings, and
one of several other sets.
"""

import hashlib
import json
import sys
from pathlib import Path

import numpy as np
import trimesh
from shapes import own_shapes

BARE = ("convexDecomposition", 16, 100_000, 10)  # What a mesh gets when no decomposition schema is applied.
OTHERS = (
    ("convexDecomposition", 32, 500_000, 10),
    ("convexDecomposition", 64, 100_000, 10),
    ("convexDecomposition", 4, 50_000, 10),
    ("convexDecomposition", 32, 50_000, 2),
    ("convexDecomposition", 128, 200_000, 20),
    ("sphereFill", 128, 50_000, 10),
)


def meshes_of(path):
    if not path.suffix.startswith(".usd"):
        mesh = trimesh.load(path, force="mesh", skip_materials=True)
        return {f"{path.parent.name}_{path.stem}": mesh}
    from pxr import Usd, UsdGeom

    stage, meshes = Usd.Stage.Open(str(path)), {}
    for prim in stage.Traverse(Usd.TraverseInstanceProxies()):
        if prim.IsA(UsdGeom.Mesh) and prim.GetAttribute("physics:approximation").Get() == "convexDecomposition":
            mesh = UsdGeom.Mesh(prim)
            counts, corners = np.array(mesh.GetFaceVertexCountsAttr().Get()), mesh.GetFaceVertexIndicesAttr().Get()
            faces = trimesh.geometry.triangulate_quads(np.split(np.array(corners), np.cumsum(counts)[:-1]))
            name = f"{path.stem}_{prim.GetParent().GetName()}_{prim.GetName()}"
            meshes[name] = trimesh.Trimesh(np.array(mesh.GetPointsAttr().Get()), faces, process=False)
    return meshes


def main():
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    meshes = own_shapes()
    for name in sys.argv[2:]:
        meshes.update(meshes_of(Path(name)))
    for name, mesh in meshes.items():
        digest = hashlib.sha256(name.encode()).digest()
        for settings in (BARE, OTHERS[digest[0] % len(OTHERS)]):
            case = dict(zip(("approximation", "max_pieces", "voxel_resolution", "error_percentage"), settings))
            case.update(held_out=digest[1] % 2 == 1, vertices=mesh.vertices.tolist(), faces=mesh.faces.tolist())
            (folder / f"{name}-{'-'.join(map(str, settings[1:]))}.json").write_text(json.dumps(case))


if __name__ == "__main__":
    main()
