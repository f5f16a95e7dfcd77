"""Shared mesh ground with cells twice as wide."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from simadvisor.changes import codes
from simadvisor.changes.proposal import Case, Proposal, Variant
from simadvisor.engines.physx.cooking.meshes import areas
from simadvisor.planning.analysis import Change
from simadvisor.report.findings.model import leaf
from simadvisor.scene.assets.model import Mesh

_FINE = 1000  # Triangles. A mesh with fewer is a floor or a prop, not terrain.
_SAMPLE = 4096


def coarser(case: Case) -> Proposal | None:
    scene = case.scene
    meshes = {
        one: one.mesh
        for one in case.colliders
        if one.mesh is not None and one.kind != "sdf" and scene.model.bodies[one.body].shared
    }
    ground = max(meshes, key=lambda one: len(meshes[one].faces), default=None)
    if ground is None or len(meshes[ground].faces) < _FINE or not case.share(lambda one: one.triangles > 0):
        return None
    mesh, body = meshes[ground], scene.model.bodies[ground.body]
    cell = float(np.sqrt(2 * np.median(areas(replace(mesh, faces=mesh.faces[:: len(mesh.faces) // _SAMPLE + 1])))))
    if not cell:
        return None

    def make() -> Variant:
        coarse = _clustered(mesh, cell)
        kept = len(coarse.faces) / len(mesh.faces)
        lighter = replace(ground, mesh=coarse, geometry_bytes=int(kept * ground.geometry_bytes)) if kept else ground
        actors = tuple(
            replace(one, triangles_left_out=int(kept * one.triangles_left_out)) if one.name == body.actor else one
            for one in scene.actors
        )
        return replace(scene, actors=actors), [lighter if one is ground else one for one in case.colliders]

    change = Change(
        codes.COARSER_TERRAIN,
        f"Make the cells of `{body.actor or leaf(body.name)}` twice as wide",
        "small bumps are lost and steps become ramps",
        (body.actor,),
        parameters={"factor": 2},
    )
    return Proposal(change, case.share(lambda one: one.kind == "ground"), make)


def _clustered(mesh: Mesh, cell: float) -> Mesh:
    """Joins the vertices in each square of two cells a side. Heights are averaged, so robots still stand on it."""
    up = int(np.ptp(mesh.vertices, axis=0).argmin())
    flat = np.delete(mesh.vertices, up, axis=1)
    squares = ((flat - flat.min(axis=0) + cell / 2) // (2 * cell)).astype(np.int64)
    _, joined = np.unique(squares[:, 0] * (squares[:, 1].max() + 1) + squares[:, 1], return_inverse=True)
    vertices = np.stack([np.bincount(joined, column) / np.bincount(joined) for column in mesh.vertices.T], axis=1)
    a, b, c = joined[mesh.faces].T
    return Mesh(vertices, np.stack([a, b, c], axis=1)[(a != b) & (b != c) & (a != c)])
