"""A capture's container, as it arrives after git, an archiver or a broken download."""

import io
import struct
import tracemalloc
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simadvisor import frameworks
from simadvisor.errors import AdvisorError
from simadvisor.scene import capture_file
from simadvisor.scene.capture_file import FACES, LAYOUT, SCENE, TASK, VERTICES
from simadvisor.scene.spec import LAYOUT_PARSERS, Layout

CONFIG = {"simadvisor_scene": 1, "num_envs": 77, "actors": {"box": {"shape": "box", "size": 0.1}}}
MEMBERS = {TASK: capture_file.to_bytes({"physx": "5.6.1", "config": CONFIG}), SCENE: b'{"kinds": []}'}
WHOLE = capture_file.pack(MEMBERS)


def packed_again(method):
    archive = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(WHOLE)) as old, zipfile.ZipFile(archive, "w", method) as new:
        for name in reversed(old.namelist()):
            new.writestr(name, old.read(name))
    return archive.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [("a b.CAPTURE", WHOLE), ("a.zip", WHOLE), ("a.capture", packed_again(zipfile.ZIP_STORED))],
    ids=["capitals", "zip", "packed again"],  # An archive holds the time, and all workers must get the same names.
)
def test_it_may_be_renamed_or_packed_again(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert frameworks.load(str(tmp_path / name)).num_envs == 77


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "the capture is damaged"),
        (WHOLE[:20], "the capture is damaged"),
        (b"<!DOCTYPE html>", "the capture is damaged"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Run `git lfs pull`"),
        (packed_again(zipfile.ZIP_BZIP2), "packed again"),
        (capture_file.pack({TASK: b'{"config": [' + b"[]," * 300_000 + b"[]]}"}), "limit of 500,000 values"),
        (capture_file.pack({TASK: b"[" * 100_000}), "is not JSON"),
        (
            capture_file.pack({TASK: capture_file.to_bytes({"physx": "five", "config": CONFIG})}),
            "no known version of PhysX",
        ),
    ],
    ids=["empty", "cut", "web page", "pointer", "bzip2", "wide", "deep", "engine"],
)
def test_what_is_wrong_with_it_is_said(tmp_path, content, message):
    (tmp_path / "a.capture").write_bytes(content)
    with pytest.raises(AdvisorError, match=message):
        frameworks.load(str(tmp_path / "a.capture"))


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        ({"spacing": -1}, "`spacing` must be from 0"),
        ({"wander": "far"}, "`wander` must be a number"),
        ({"spawn_points": 0}, "`spawn_points` must be from 1"),
        ({"isolation": ["groups"]}, "`isolation` must be one of"),
        ({"env_id_bits": 17}, "`env_id_bits` must be from 0 to 16"),
        ({"gpu": "8GiB"}, "a layout has no `gpu`"),
    ],
)
def test_its_layout_is_held_to_the_ranges_of_the_options(tmp_path, layout, message):
    (tmp_path / "a.capture").write_bytes(capture_file.pack({LAYOUT: capture_file.to_bytes(layout)}))
    with pytest.raises(AdvisorError, match=f"damaged: {message}"):
        capture_file.read_layout(tmp_path / "a.capture")


def test_every_field_of_a_layout_has_a_parser():
    assert LAYOUT_PARSERS.keys() == vars(Layout()).keys()


def swollen(name, claimed=None, others=0):
    """Returns a capture with a member of 24 MiB of zeros, whose header may claim another size."""
    archive = io.BytesIO(capture_file.pack({key: value for key, value in MEMBERS.items() if key != name}))
    with zipfile.ZipFile(archive, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        for number in range(others):
            packed.writestr(str(number), b"", zipfile.ZIP_STORED)
        packed.writestr(name, bytes(0 if others else 24 * 2**20))
    content = bytearray(archive.getvalue())
    for at, value in (claimed or {}).items():
        struct.pack_into("<I", content, content.rindex(name.encode()) - 46 + at, value)
    return content


PACKED_SIZE, SIZE = 20, 24  # Their places in a member's header.


@pytest.mark.parametrize(
    ("name", "how", "message"),
    [
        *((name, {}, "limit of 40 to 1") for name in (TASK, SCENE, VERTICES, FACES)),
        (VERTICES, {"claimed": {SIZE: 2**31}}, "over the limit of 1,073,741,824 bytes"),
        (VERTICES, {"claimed": {PACKED_SIZE: 2**24}}, "limit of 40 to 1"),
        (TASK, {"claimed": {SIZE: 100}}, "damaged"),
        (FACES, {"others": 5000}, "far more members"),
    ],
)
def test_a_swollen_capture_is_refused_from_its_headers(tmp_path, name, how, message):
    (tmp_path / "a.capture").write_bytes(swollen(name, **how))
    tracemalloc.start()
    try:
        with pytest.raises(AdvisorError, match=message):
            capture_file.unpack(tmp_path / "a.capture", TASK)
        assert tracemalloc.get_traced_memory()[1] < 2**20
    finally:
        tracemalloc.stop()


def test_what_we_pack_opens_however_well_it_would_shrink(tmp_path):
    members = {VERTICES: bytes(6 * 2**20)}
    (tmp_path / "a.capture").write_bytes(capture_file.pack(members))
    assert capture_file.unpack(tmp_path / "a.capture", VERTICES) == members


@settings(max_examples=300)
@given(st.integers(0, len(WHOLE)), st.integers(0, 8), st.binary(max_size=8))
def test_damage_to_any_bytes_is_harmless_or_reported(tmp_path, start, length, new):
    path = tmp_path / "a.capture"
    path.write_bytes(WHOLE[:start] + new + WHOLE[start + length :])
    try:
        assert capture_file.unpack(path, *MEMBERS) == MEMBERS
    except AdvisorError as error:
        assert str(error).startswith(str(path))
