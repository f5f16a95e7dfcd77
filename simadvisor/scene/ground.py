"""Cuts a large shared terrain down to the ground around a sample of its spawn points."""

from __future__ import annotations

from dataclasses import replace
from typing import Sequence

import numpy as np

from simadvisor.scene.assets.model import Asset, Mesh, Shape
from simadvisor.scene.model import Point

MOST_SITES = 24
_MOST_JUDGED = 256
_UNDERFOOT = 0.95  # Metres from a site, within which the ground says how hard it is.
_REACH = 3.0  # Metres from a site, beyond the env's own things. A posed episode travels less than this.
_SMALL = 50_000  # Triangles. A mesh with fewer is kept whole.


def cropped(stage: Asset, sites: Sequence[Point]) -> tuple[Asset, tuple[Point, ...], dict[str, int]]:
    """Returns the stage, the sites that it still has ground for, and the triangles left out, by their body's name."""
    chosen = _sample(stage, sites)
    own = [np.abs(body.pose[:2, 3]).max() for body in stage.bodies if not body.shared and body.motion == "dynamic"]
    left_out: dict[str, int] = {}

    def crop(shape: Shape) -> Shape:
        body = stage.bodies[shape.body]
        if not (chosen and body.shared and shape.mesh and len(shape.mesh.faces) > _SMALL and _is_triangles(shape)):
            return shape
        mesh = _near(shape.mesh, body.pose @ shape.pose, np.array(chosen), _REACH + max(own, default=0.0))
        left_out[body.name] = left_out.get(body.name, 0) + len(shape.mesh.faces) - len(mesh.faces)
        return replace(shape, mesh=mesh)

    return replace(stage, shapes=tuple(map(crop, stage.shapes))), chosen, left_out


def _sample(stage: Asset, sites: Sequence[Point]) -> tuple[Point, ...]:
    """Returns sites that are spread evenly from the smoothest ground to the finest and roughest."""
    shapes = [one for one in stage.shapes if stage.bodies[one.body].shared]
    meshes = [(one.mesh, stage.bodies[one.body].pose @ one.pose) for one in shapes if one.mesh]
    if not (sites and meshes):
        return ()
    mesh, pose = max(meshes, key=lambda entry: len(entry[0].faces))
    x, y, z = pose[:3, :3] @ mesh.vertices.T + pose[:3, 3:]
    sites = [sites[index] for index in np.random.default_rng(0).permutation(len(sites))[:_MOST_JUDGED]]
    strips = {at: np.flatnonzero(np.abs(x - at) < _UNDERFOOT) for at in {site[0] for site in sites}}

    def difficulty(site: Point) -> tuple[int, float]:
        strip = strips[site[0]]
        heights = z[strip[np.abs(y[strip] - site[1]) < _UNDERFOOT]]
        return len(heights).bit_length() // 2, float(heights.std()) if len(heights) else 0.0

    ordered = sorted(sites, key=difficulty)
    count = min(len(ordered), MOST_SITES)
    return tuple(ordered[(2 * number + 1) * len(ordered) // (2 * count)] for number in range(count))


def _is_triangles(shape: Shape) -> bool:
    return shape.approximation in ("none", "simplified")


def _near(mesh: Mesh, pose: np.ndarray, sites: np.ndarray, reach: float) -> Mesh:
    """Keeps the triangles that come within `reach` of a site from above, and enough others to keep the mesh's box."""
    world = (pose[:3, :3] @ mesh.vertices.T + pose[:3, 3:]).astype(np.float32)
    corners = np.ascontiguousarray(mesh.faces.T)
    (west, east), (south, north) = (
        (along.min(axis=0), along.max(axis=0)) for along in (row[corners] for row in world[:2])
    )
    keep = np.zeros(len(mesh.faces), dtype=bool)
    for x in np.unique(sites[:, 0]):
        strip = np.flatnonzero((west <= x + reach) & (east >= x - reach))
        for y in sites[sites[:, 0] == x, 1]:
            keep[strip[(south[strip] <= y + reach) & (north[strip] >= y - reach)]] = True
    outermost = np.zeros(len(mesh.vertices), dtype=bool)
    outermost[[*world.argmin(axis=1), *world.argmax(axis=1)]] = True
    keep |= outermost[corners].any(axis=0)
    used, faces = np.unique(mesh.faces[keep], return_inverse=True)
    return Mesh(mesh.vertices[used], faces.reshape(-1, 3))
