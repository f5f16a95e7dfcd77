import json
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import simadvisor
from simadvisor.errors import AdvisorError
from simadvisor.scene.assets import limits, urls
from simadvisor.scene.assets.finder import Finder
from simadvisor.scene.assets.read import read

URL = "https://assets.invalid/Assets/Isaac/5.1/Isaac/Robots/arm.usd"


def locate(reference, **where):
    return Finder(**where).find(reference)


@pytest.mark.parametrize(
    "reference",
    [
        "Robots/arm.usd",
        ".\\Robots\\arm.usd",
        "~/Robots/arm.usd",
        "/home/someone/assets/Robots/arm.usd",
        "D:\\assets\\Robots\\arm.usd",
        "None/Isaac/Robots/arm.usd",
        "omniverse://nucleus.invalid/NVIDIA/Assets/Isaac/Robots/arm.usd",
        URL,
    ],
)
def test_the_longest_tail_under_the_asset_root_wins(reference, write, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    write("arm.usd", "")
    assert (
        locate(reference, asset_root=tmp_path) != write("Robots/arm.usd", "") == locate(reference, asset_root=tmp_path)
    )


def test_a_relative_path_is_tried_in_the_search_folders_then_the_current_one(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    here, there = write("arm.usd", ""), write("task/arm.usd", "")
    assert (locate("arm.usd", search_dirs=[there.parent]), locate("arm.usd"), locate("leg.usd")) == (there, here, None)


def test_a_url_is_sought_in_the_asset_root_then_isaacs_mirror_then_our_cache(write, tmp_path, monkeypatch):
    monkeypatch.setenv("SIMADVISOR_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("ISAACSIM_ASSET_ROOT", str(tmp_path / "isaac"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temp"))
    mirrored = URL.replace("://", "/")
    for name in (f"cache/downloads/{mirrored}", f"temp/{mirrored}", "isaac/Isaac/Robots/arm.usd"):
        assert write(name, "") == locate(URL)


def test_without_download_the_server_is_never_asked(server, usd):
    usd.file("served/a.usda", usd.link("a"))
    assert locate(f"{server.url}/a.usda") is None
    assert usd.read(usd.prim("", "a", meta=f"references = @{server.url}/a.usda@")).shapes == ()
    assert server.requests == []


@pytest.mark.slow
def test_a_download_follows_layers_once_and_imports_no_usd(server, usd):
    arcs = f"references = [@../parts/my part.usda@, @{server.url}/far.usda@, @./visuals.usd@]"
    usd.file("served/robot/a.usda", usd.prim("", "a", meta=arcs))
    usd.file("served/parts/my part.usda", usd.prim("Xform", "a", "", usd.link("near")))
    usd.file("served/far.usda", usd.prim("Xform", "a", "", usd.link("far")))
    script = """
import sys
from simadvisor.scene.assets.read import Finder, read
finder = Finder(download=True)
print(len(read(finder.find(sys.argv[1]), finder, isolate_usd=True).shapes), "pxr" in sys.modules)
"""
    url = f"{server.url}/robot/a.usda"
    said = subprocess.check_output([sys.executable, "-c", script, url], text=True)
    assert said.strip() == "2 False"
    assert len(read(locate(url)).shapes) == 2
    assert len(server.requests) == 4


def test_a_download_that_broke_off_is_taken_up_again_and_a_whole_one_is_not(server, brick, write):
    write("served/arm/meshes/b.obj", brick["brick.obj"])
    mesh = '<collision><geometry><mesh filename="package://arm/meshes/b.obj"/></geometry></collision>'
    write("served/arm/urdf/a.urdf", f'<robot><link name="a">{mesh}</link></robot>')
    server.routes["/arm/meshes/b.obj"] = lambda handler: handler.send_error(503)
    actors = {"arm": {"file": f"{server.url}/arm/urdf/a.urdf"}, "ground": {"shape": "plane"}}
    scene = write("scene.yaml", json.dumps({"simadvisor_scene": 1, "actors": actors}))

    def hulls():
        return simadvisor.check(scene, download=True, gpu="24GB").to_dict()["assets"][0]["convex_hulls"]

    assert hulls() == 0
    server.routes.clear()
    assert hulls() == 1
    asked = len(server.requests)
    assert (hulls(), len(server.requests)) == (1, asked)


def answer(length, pieces, pause=0.0):
    def route(handler):
        handler.send_response(200)
        if length:
            handler.send_header("Content-Length", length)
        handler.end_headers()
        try:
            for _ in range(pieces):
                handler.wfile.write(bytes(100))
                time.sleep(pause)
        except OSError:
            pass

    return route


@pytest.mark.parametrize(("route", "cause"), [(None, "answered 404"), (answer(500, 1), "closed before the end")])
def test_a_failed_download_is_out_of_reach_with_its_cause_and_no_secret(route, cause, server):
    server.routes.update({"/a.obj?key=secret": route} if route else {})
    finder = Finder(download=True)
    assert finder.find(f"{server.url}/a.obj?key=secret") is None
    (message,) = finder.failures.values()
    assert (cause in message, "secret" in message) == (True, False)
    assert not [path for path in urls.downloads().rglob("*") if path.is_file()]


@pytest.mark.parametrize(
    ("limit", "value", "route"),
    [
        ("DOWNLOAD_BYTES", 1000, answer(10**12, 1)),
        ("DOWNLOAD_BYTES", 1000, answer(None, 100)),
        ("DOWNLOAD_SECONDS", 0.3, answer(None, 1000, pause=0.05)),
        ("DOWNLOAD_FILES", 0, answer(None, 1)),
    ],
)
def test_a_download_stops_at_its_limits(limit, value, route, server, monkeypatch):
    monkeypatch.setattr(limits, limit, value)
    server.routes["/a.obj"] = route
    with pytest.raises(AdvisorError, match=r"a\.obj.*over the limit"):
        locate(f"{server.url}/a.obj", download=True)
    assert not [path for path in urls.downloads().rglob("*") if path.is_file()]


PIECES = st.lists(
    st.sampled_from(["/", "\\", "..", ".", "%2e", "%2F", "%5c", "%00", "\0", ":", "@", "?", "~", "a", "C:", " "])
)


@given(PIECES.map("".join))
def test_no_url_maps_outside_the_cache(rest):
    path = Path("/cache").joinpath(*urls.mirrored(f"http://{rest}"))
    assert path.parts[:3] == ("/", "cache", "http")
    assert not {"..", "."} & set(path.parts) and "\0" not in str(path)


@given(st.sampled_from(["", "file://", "package://", "https://"]), PIECES.map("".join))
def test_an_odd_reference_is_merely_not_found(start, rest):
    assert locate(f"{start}{rest}absent.usd", asset_root="absent") is None


@pytest.mark.slow
def test_a_download_that_is_killed_leaves_nothing_and_a_whole_one_is_private(server):
    started = threading.Event()

    def slowly(handler):
        started.set()
        answer(None, 1000, pause=0.05)(handler)

    server.routes.update({"/a.obj": slowly, "/b.obj": answer(100, 1)})
    with subprocess.Popen(
        [sys.executable, "-m", "simadvisor", "inspect", f"{server.url}/a.obj", "--download"]
    ) as child:
        assert started.wait(120)
        child.kill()
    path = Finder(download=True).find(f"{server.url}/b.obj")
    assert [one for one in urls.downloads().rglob("*") if one.is_file()] == [path]
    assert sys.platform == "win32" or path.stat().st_mode & 0o077 == urls.downloads().stat().st_mode & 0o077 == 0
