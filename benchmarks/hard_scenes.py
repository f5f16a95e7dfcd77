"""Scenes that are within the limits but as costly as they can be made, each in another way."""

from __future__ import annotations

import itertools
import math
from pathlib import Path
from typing import Callable, Iterable

import numpy as np
import trimesh

JAW = Path(__file__).resolve().parents[1] / "tests/fixtures/scenes/folding/jaw.obj"
DECOMPOSED = "importer: {approximation: convex_decomposition}"


def scene(folder: Path, *actors: str, layout: str = "{}") -> Path:
    lines = "".join(f"  {actor}\n" for actor in ("ground: {shape: plane}", *actors))
    (folder / "scene.yaml").write_text(f"simadvisor_scene: 1\nnum_envs: 1024\nlayout: {layout}\nactors:\n{lines}")
    return folder / "scene.yaml"


def mjcf(folder: Path, bodies: Iterable[str], meshes: int = 0) -> str:
    """Each mesh is the jaw at a scale of its own, so that it is cooked apart."""
    assets = "".join(f'<mesh name="m{i}" file="{JAW}" scale="1 1 {0.5 + i / meshes / 2}"/>' for i in range(meshes))
    text = f"<mujoco><asset>{assets}</asset><worldbody>{''.join(bodies)}</worldbody></mujoco>"
    (folder / "world.xml").write_text(text)
    return "file: world.xml, position: [0, 0, 0]"


def grid(count: int, pitch: float, layers: int = 1) -> Iterable[tuple[int, str]]:
    side = math.ceil(math.sqrt(count / layers))
    cells = itertools.islice(itertools.product(range(layers), range(side), range(side)), count)
    return enumerate(f"{pitch * x:g} {pitch * y:g} {pitch * (z + 0.5):g}" for z, x, y in cells)


def free(at: str, geom: str) -> str:
    return f'<body pos="{at}"><freejoint/>{geom}</body>'


def limb(links: Iterable[str], at: str, step: float) -> str:
    joint = '<joint axis="1 0 0" range="-80 80"/>'
    inner = [f'<body pos="{at if not index else f"0 0 {step}"}">{joint}{geom}' for index, geom in enumerate(links)]
    return "".join(inner) + "</body>" * len(inner)


def jaw(number: int) -> str:
    return f'<geom type="mesh" mesh="m{number}"/>'


def sdf_parts(folder: Path, count: str) -> Path:
    trimesh.creation.annulus(0.008, 0.014, 0.012, 2500).export(folder / "ring.stl")
    settings = f"importer: {{approximation: sdf}}, position: [0, 0, 0.02], grid: {{count: {count}, pitch: 0.033}}"
    return scene(folder, f"ring: {{file: ring.stl, motion: free, {settings}}}")


def humanoid_with_decomposed_hands(folder: Path, distinct: int) -> Path:
    numbers, rod = itertools.cycle(range(distinct)), '<geom type="capsule" size="0.04" fromto="0 0 0 0 0 0.2"/>'

    def hand() -> str:
        fingers = [limb([jaw(next(numbers)) for _ in range(3)], f"{0.03 * i - 0.06} 0 0.3", 0.05) for i in range(5)]
        return rod + "".join(fingers)

    limbs = [limb([rod, rod, hand()], f"{x} 0 0.2", 0.25) + limb([rod] * 3, f"{x} 0 -0.8", 0.25) for x in (-0.2, 0.2)]
    robot = mjcf(folder, [free("0 0 0", rod + "".join(limbs))], distinct).replace("0]", "1]")
    return scene(folder, f"robot: {{{robot}, self_collision: true, {DECOMPOSED}}}")


def of_bodies(folder: Path, bodies: Iterable[str], meshes: int = 0, settings: str = "", layout: str = "{}") -> Path:
    return scene(folder, f"world: {{{mjcf(folder, bodies, meshes)}, {settings}}}", layout=layout)


def boxes(folder: Path, count: int, layers: int) -> Path:
    geom = '<geom type="box" size="0.025 0.025 0.025"/>'
    return of_bodies(folder, (free(at, geom) for _, at in grid(count, 0.052, layers)))


def meshes(folder: Path, count: int, distinct: int, approximation: str, moving: int) -> Path:
    """The first `moving` are dropped onto the others."""
    bodies = [free(at[: at.rindex(" ")] + " 0.2", jaw(i % distinct)) for i, at in grid(moving, 0.04)]
    bodies += [f'<body pos="{at}">{jaw(i % distinct)}</body>' for i, at in grid(count - moving, 0.04)]
    return of_bodies(folder, bodies, distinct, f"importer: {{approximation: {approximation}}}")


def robots(folder: Path, count: int, links: int, layout: str = "{}") -> Path:
    ball = '<geom size="0.03"/>'
    bodies = (free(at, ball + limb([ball] * (links - i % 3), "0 0 0.05", 0.05)) for i, at in grid(count, 0.3))
    return of_bodies(folder, bodies, settings="self_collision: true", layout=layout)


def fine_terrain(folder: Path, side: int) -> Path:
    x, y = np.meshgrid(*[np.linspace(-5, 5, side + 1)] * 2, indexing="ij")
    low = (np.arange(side)[:, None] * (side + 1) + np.arange(side)).ravel()
    faces = np.concatenate([low[:, None] + (0, side + 1, side + 2), low[:, None] + (0, side + 2, 1)])
    vertices = np.stack([x, y, 0.3 + 0.01 * np.sin(40 * x) * np.sin(40 * y)], axis=-1).reshape(-1, 3)
    trimesh.Trimesh(vertices, faces, process=False).export(folder / "hills.ply")
    hills = "hills: {file: hills.ply, motion: static, position: [0, 0, 0], importer: {approximation: none}}"
    return scene(
        folder, hills, "box: {shape: box, size: 0.2, position: [0, 0, 0.5], grid: {count: [8, 8], pitch: 0.3}}"
    )


def most_hulls(folder: Path) -> Path:
    settings = "motion: free, position: [0, 0, 0], importer: {approximation: convex_decomposition, max_hulls: 2048}"
    trimesh.util.concatenate(
        [trimesh.creation.box(bounds=(low, low + 0.01)) for low in np.random.default_rng(0).random((3000, 3)) / 2]
    ).export(folder / "cloud.stl")
    return scene(folder, f"cloud: {{file: cloud.stl, {settings}, grid: {{count: [2, 1], pitch: 0.2}}}}")


def replicas(folder: Path) -> Path:
    nested = '<replicate count="1000"><replicate count="1000"><geom size="1"/></replicate></replicate>'
    return of_bodies(folder, [nested])


SCENES: dict[str, Callable[[Path], Path]] = {
    "48 SDF parts": lambda folder: sdf_parts(folder, "[4, 4, 3]"),
    "1,000 SDF parts": lambda folder: sdf_parts(folder, "[10, 10, 10]"),
    "humanoid, 30 decomposed links": lambda folder: humanoid_with_decomposed_hands(folder, 30),
    "1,000 boxes in a block": lambda folder: boxes(folder, 1000, 10),
    "40,000 boxes": lambda folder: boxes(folder, 40_000, 2),
    "500 distinct decompositions": lambda folder: meshes(folder, 500, 500, "convex_decomposition", 100),
    "5,000 copies of a decomposition": lambda folder: meshes(folder, 5000, 1, "convex_decomposition", 10),
    "10,000 distinct hulls": lambda folder: meshes(folder, 10_000, 10_000, "convex_hull", 5000),
    "2,000 distinct SDF meshes": lambda folder: meshes(folder, 2000, 2000, "sdf", 1000),
    "5,000 distinct triangle meshes": lambda folder: meshes(folder, 5000, 5000, "none", 400),
    "two bodies of 2,048 hulls": most_hulls,
    "2,000 small robots": lambda folder: robots(folder, 2000, 6),
    "20 robots of 200 links": lambda folder: robots(folder, 20, 200),
    "100 robots, envs not kept apart": lambda folder: robots(folder, 100, 8, "{isolation: none, spacing: 0.01}"),
    "2,000,000 triangles under 64 boxes": lambda folder: fine_terrain(folder, 1000),
    "refused: 1,000,000 replicas": replicas,
    "refused: 3,000 boxes in one spot": lambda folder: of_bodies(folder, [free("0 0 1", '<geom size="1"/>')] * 3000),
}
