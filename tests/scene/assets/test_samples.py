"""The bundled robots are what the script makes, and are sound."""

import subprocess
import sys

import trimesh

from simadvisor.support.paths import SAMPLES


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_text() for path in files}


def test_the_script_reproduces_the_committed_files(repo, tmp_path):
    subprocess.run([sys.executable, repo / "scripts/make_samples.py", tmp_path], check=True)
    assert contents(tmp_path) == contents(SAMPLES) != {}


def test_every_mesh_is_a_closed_convex_solid():
    meshes = {path: trimesh.load_mesh(path) for path in SAMPLES.rglob("*.obj")}
    assert len(meshes) > 10
    for path, mesh in meshes.items():
        assert mesh.is_volume, path
        heights = mesh.vertices @ mesh.face_normals.T - (mesh.triangles[:, 0] * mesh.face_normals).sum(axis=1)
        assert heights.max() < 1e-4, path
