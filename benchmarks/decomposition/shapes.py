"""Meshes of our own that cover the ways in which a shape can be concave."""

import numpy as np
import trimesh
from trimesh.creation import annulus, box, capsule, cone, cylinder, icosphere, revolve, torus


def _boxes(*bounds):
    return trimesh.util.concatenate([box(bounds=np.reshape(corners, (2, 3))) for corners in bounds])


def _tilted(mesh):
    return mesh.copy().apply_transform(trimesh.transformations.euler_matrix(0.5, 0.3, 0.8))


def _opened(mesh, height):
    return trimesh.Trimesh(mesh.vertices, mesh.faces[mesh.triangles_center[:, 2] < height])


def own_shapes():
    """Returns meshes by name, each some decimetres across."""
    ell = _boxes((0, 0, 0, 3, 1, 1), (0, 0, 0, 1, 2.5, 1))
    legs = [(x, y, 0, x + 0.2, y + 0.2, 2) for x in (0.1, 3.7) for y in (0.1, 2.2)]
    walls = [
        (0, 0, 0, 3, 2, 0.1),
        (0, 0, 0, 0.1, 2, 1),
        (2.9, 0, 0, 3, 2, 1),
        (0, 0, 0, 3, 0.1, 1),
        (0, 1.9, 0, 3, 2, 1),
    ]
    ball = icosphere(3)
    shapes = {
        "box": box((1, 2, 3)),
        "tilted_box": _tilted(box((1, 2, 3))),
        "ball": ball,
        "cone": cone(1, 2),
        "capsule": capsule(2, 0.4),
        "tilted_rod": _tilted(cylinder(0.1, 3)),
        "tilted_plate": _tilted(box((2, 3, 0.05))),
        "ell": ell,
        "tilted_ell": _tilted(ell),
        "tee": _boxes((0, 0, 2, 3, 0.6, 2.6), (1.2, 0, 0, 1.8, 0.6, 2.2)),
        "channel": _boxes((0, 0, 0, 4, 2, 0.3), (0, 0, 0, 4, 0.3, 1.5), (0, 1.7, 0, 4, 2, 1.5)),
        "stairs": _boxes(*[(i, 0, 0, 4, 2, 0.6 * (i + 1)) for i in range(4)]),
        "table": _boxes((0, 0, 2, 4, 2.5, 2.15), *legs),
        "bin": _boxes(*walls),
        "ring": torus(1, 0.25),
        "thin_ring": torus(1, 0.06),
        "tube": annulus(0.4, 0.5, 2.5),
        "washer": annulus(0.4, 1, 0.2),
        "bored_block": annulus(0.2, 1, 1.5),
        "cup": revolve([[0, 0], [0.8, 0], [1, 2], [0.9, 2], [0.72, 0.1], [0, 0.1]]),
        "bottle": revolve([[0, 0], [0.6, 0], [0.6, 1.8], [0.2, 2.3], [0.2, 3], [0, 3]]),
        "dumbbell": revolve([[0, 0], [0.6, 0], [0.6, 0.5], [0.15, 0.5], [0.15, 2], [0.6, 2], [0.6, 2.5], [0, 2.5]]),
        "three_balls": trimesh.util.concatenate([ball.copy().apply_translation([3 * i, i * i, 0]) for i in range(3)]),
        "five_blocks": _boxes(*[(2 * i, i % 2, 0, 2 * i + 1, i % 2 + 1, 1 + i / 3) for i in range(5)]),
        "open_bowl": _opened(ball, 0.0),
        "open_box": _opened(box((1, 2, 1.5)), 0.7),
        "holed_ball": _opened(ball, 0.97),
        "sheet": _opened(box((1, 2, 1)), -0.4),
    }
    return {name: mesh.copy().apply_scale(0.1) for name, mesh in shapes.items()}
