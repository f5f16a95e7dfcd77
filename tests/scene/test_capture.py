"""The capture format, and the scenes that go into it."""

import dataclasses
import json
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simadvisor import frameworks
from simadvisor.engines import physx
from simadvisor.errors import AdvisorError
from simadvisor.scene import capture, capture_file, terrain
from simadvisor.scene.assets import poses
from simadvisor.scene.assets.model import Asset, Body, Mesh, Shape
from simadvisor.scene.build import build
from simadvisor.scene.built import Envs, assemble
from simadvisor.scene.capture import EnvKind
from simadvisor.scene.model import Actor
from simadvisor.scene.spec import ActorSpec, Layout, Primitive, SceneSpec, Terrain


def captured(scene):
    return replace(scene, actors=tuple(Actor(one.name, "capture") for one in scene.actors))


@pytest.fixture(scope="module")
def hand():
    return captured(build(frameworks.load("hand").scene))


@pytest.fixture(scope="module")
def members(hand):
    return capture.encode((EnvKind(1.0, hand),))


def stored(path, members):
    path.write_bytes(capture_file.pack(members))
    return capture.read(path, capture_file.read_layout(path))


def assert_same(found, wanted):
    if dataclasses.is_dataclass(wanted):
        for field in dataclasses.fields(wanted):
            if field.name not in ("file", "files"):
                assert_same(getattr(found, field.name), getattr(wanted, field.name))
    elif isinstance(wanted, tuple):
        assert len(found) == len(wanted)
        for one, other in zip(found, wanted):
            assert_same(one, other)
    elif isinstance(wanted, np.ndarray):
        np.testing.assert_allclose(found, wanted, atol=1e-7)
    else:
        assert found == wanted


def test_a_scene_comes_back_whole_and_gives_the_same_bytes(hand, members, tmp_path):
    (kind,) = stored(tmp_path / "a", members)
    assert_same(kind.scene, hand)
    assert capture_file.pack(capture.encode((kind,))) == (tmp_path / "a").read_bytes()


def test_every_field_of_the_model_has_a_reader(monkeypatch):
    missing, real = set(), capture._record

    def record(kind, /, *given, **special):
        read = real(kind, *given, **special)
        for field in dataclasses.fields(kind):
            with pytest.raises(AdvisorError) as refusal:
                read({field.name: None, "unheard_of": None})
            if "unheard_of" not in str(refusal.value) and field.name not in capture._NOT_STORED:
                missing.add(f"{kind.__name__}.{field.name}")
        return read

    monkeypatch.setattr(capture, "_record", record)
    capture._kind_reader([], Layout())
    assert missing == {"Actor.profile"}


def test_a_newer_or_cut_or_swollen_capture_gets_one_message(members, tmp_path, monkeypatch):
    path = tmp_path / "a"
    with monkeypatch.context() as patch:
        patch.setattr(capture_file, "VERSION", 2)
        path.write_bytes(capture_file.pack(members))
    with pytest.raises(AdvisorError, match=r"capture format 2.*Upgrade"):
        frameworks.load(str(path))
    path.write_bytes(capture_file.pack(members)[:500])
    with pytest.raises(AdvisorError, match="the capture is damaged"):
        frameworks.load(str(path))
    with pytest.raises(AdvisorError, match="over the limit"):
        stored(path, {**members, capture_file.LAYOUT: b" " * 2**21 + b"{}"})
    assert path.stat().st_size < 2**16 and zipfile.is_zipfile(path)


def test_it_names_its_files_from_the_working_folder(hand, repo, monkeypatch):
    monkeypatch.chdir(repo / "assets")
    text = capture.encode((EnvKind(1.0, hand),))[capture_file.SCENE].decode()
    assert '"samples/hand/meshes/knuckle.obj"' in text and str(repo) not in text


@pytest.mark.parametrize(
    ("more", "vertices", "message"),
    [
        (None, 10**5, "where its scene calls for"),
        ([10**5, 0], 10**5, "belongs to no shape"),
        (10**7, 0, "far more vertices"),
    ],
)
def test_arrays_that_the_scene_does_not_call_for_are_not_unpacked(
    members, tmp_path, monkeypatch, more, vertices, message
):
    data, opened, real = json.loads(members[capture_file.SCENE]), [], zipfile.ZipFile.open
    if isinstance(more, list):
        data["meshes"].append(more)
    else:
        data["meshes"][-1][0] += more or 0
    swollen = {capture_file.VERTICES: members[capture_file.VERTICES] + bytes(12 * vertices)}
    (tmp_path / "a").write_bytes(
        capture_file.pack({**members, **swollen, capture_file.SCENE: json.dumps(data).encode()})
    )
    monkeypatch.setattr(zipfile.ZipFile, "open", lambda self, name: opened.append(name) or real(self, name))
    with pytest.raises(AdvisorError, match=message):
        capture.read(tmp_path / "a", Layout())
    assert capture_file.SCENE in opened and capture_file.VERTICES not in opened


def places(node, route=()):
    yield route
    if isinstance(node, (dict, list)):
        for key in list(node) if isinstance(node, dict) else range(min(len(node), 2)):
            yield from places(node[key], (*route, key))


@pytest.mark.slow
@settings(max_examples=60)
@given(st.data(), st.sampled_from([None, -1, 0, 1, 17, 10**9, 0.5, "inf", "nan", "x", True, [], {}, [0], [[0], [99]]]))
def test_whatever_a_value_becomes_it_gives_figures_or_one_error(tmp_path_factory, chain, data, value):
    actors = chain(links=2, position=(0, 0, 0.05)), ActorSpec("ground", primitive=Primitive("plane"), shared=True)
    members = capture.encode((EnvKind(1.0, captured(build(SceneSpec(actors)))),))
    node = root = json.loads(members[capture_file.SCENE])
    *route, last = data.draw(st.sampled_from(list(places(root))[1:]))
    for key in route:
        node = node[key]
    node[last] = value
    path = tmp_path_factory.mktemp("damaged") / "a"
    path.write_bytes(capture_file.pack({**members, capture_file.SCENE: json.dumps(root).encode()}))
    try:
        found = analyse(path)
    except AdvisorError:
        return
    assert all(0 <= figure < np.inf for figure in found.figures.expected.each.values())


def analyse(path):
    with np.errstate(all="ignore"):
        return physx.MEASURED.analyse(capture.read(path, Layout()), {}, lambda _: None)


def test_each_kind_of_env_counts_by_its_share(tmp_path):
    def body(name, z):
        return Body(name, poses.translation((0, 0, z)), actor=name.rpartition("/")[2])

    bodies = Body("/ground", motion="static", actor="ground", shared=True), body("/e0/a", 0.05), body("/e1/a", 0.05)
    shapes = [
        Shape(kind, number, kind, half_extents=(0.05,) * 3) for number, kind in enumerate(("plane", "box", "sphere"))
    ]
    envs = Envs(("/e0", "/e1"), {("/e0/a",): 1.0, ("/e1/a",): 3.0}, Layout())
    kinds = assemble(Asset(bodies, tuple(shapes)), envs, SceneSpec())
    assert [(kind.share, len(kind.scene.model.bodies)) for kind in kinds] == [(0.25, 2), (0.75, 2)]
    (tmp_path / "a").write_bytes(capture_file.pack(capture.encode(kinds)))
    found = analyse(tmp_path / "a")
    assert found.figures.expected.each["contacts"] == pytest.approx(0.25 * 4 + 0.75 * 1)


def test_a_large_terrain_keeps_its_box_and_the_ground_at_each_site():
    x, y = np.meshgrid(np.arange(401) * 0.1, np.arange(401) * 0.1, indexing="ij")
    vertices = np.stack([x, y, 0.05 * np.sin(9 * x) * (x > 20) + 3 * (x == 40) * (y == 0)], axis=-1).reshape(-1, 3)
    faces = terrain.rough_ground("t", Terrain((400, 400), 1), 400).shapes[0].mesh.faces
    whole = Mesh(vertices, faces)
    ground = Body("mesh", motion="static", actor="t", shared=True)
    stage = Asset((ground,), (Shape("mesh", 0, "mesh", mesh=whole, approximation="none"),))
    cropped, sites, left_out = terrain.cropped(stage, [(30.0, 30.0, 0.0), (10.0, 10.0, 0.0)])
    mesh = cropped.shapes[0].mesh
    assert set(sites) == {(30.0, 30.0, 0.0), (10.0, 10.0, 0.0)}
    assert len(mesh.faces) + left_out["t"] == len(whole.faces) > 15 * len(mesh.faces)
    np.testing.assert_allclose(np.ptp(mesh.vertices, axis=0), np.ptp(vertices, axis=0))
    for site in sites:
        near = [(np.abs(one[:, :2] - site[:2]).max(axis=1) < 2.95).sum() for one in (mesh.vertices, vertices)]
        assert near[0] == near[1]
