"""The engine's method is called only once it has been recognised. `runner/` tests the real engines."""

import contextlib
import ctypes
import mmap
import platform
import sys
import types

import pytest

from simadvisor.engines.physx import statistics
from simadvisor.errors import AdvisorError

pytestmark = pytest.mark.skipif((sys.platform, platform.machine()) != ("linux", "x86_64"), reason="needs x86-64 Linux")

NAME, MESSAGE = b"getSimulationStatistics", b"PxScene::getSimulationStatistics() not allowed while simulation runs"
REPORT_SEVEN_STATICS = b"\xc7\x46\x0c\x07\x00\x00\x00\xc3"  # mov dword [rsi + 12], 7; ret
KEPT = []  # A scene is known by its address, so none may take the place of another.


@pytest.fixture(autouse=True)
def ovphysx(monkeypatch):
    monkeypatch.setitem(sys.modules, "ovphysx", types.SimpleNamespace(__version__="0.4.13"))
    return sys.modules["ovphysx"]


def scene_with(method, slot=107):
    table = (ctypes.c_void_p * 108)(*[0] * slot, method)
    KEPT.extend([table, ctypes.c_void_p(ctypes.addressof(table))])
    return ctypes.addressof(KEPT[-1])


def method_that_refers_to(*texts):
    page = mmap.mmap(-1, mmap.PAGESIZE, prot=mmap.PROT_READ | mmap.PROT_WRITE | mmap.PROT_EXEC)
    KEPT.append(page)
    for number, text in enumerate(texts, 1):
        page[256 * number : 256 * number + len(text)] = text
        page.write(b"\x48\x8d\x05" + (256 * number - page.tell() - 7).to_bytes(4, "little"))  # lea rax, [text]
    page.write(REPORT_SEVEN_STATICS)
    return ctypes.addressof(ctypes.c_char.from_buffer(page))


@pytest.mark.parametrize(("version", "slot"), [("0.4.13", 107), ("0.6.4.72118723", 107), ("0.7.0.74035321", 106)])
def test_the_method_that_names_itself_is_called(ovphysx, version, slot):
    ovphysx.__version__ = version
    assert statistics.read_statistics(scene_with(method_that_refers_to(NAME, MESSAGE), slot)).static == 7


@pytest.mark.parametrize("texts", [(), (NAME,), (b"getRenderBuffer", NAME, MESSAGE)])
def test_any_other_method_is_refused(texts):
    with pytest.raises(AdvisorError, match="were not read"):
        statistics.read_statistics(scene_with(method_that_refers_to(*texts)))


def test_memory_that_is_not_mapped_is_never_read():
    for scene in (0, 8, scene_with(0), scene_with(8), scene_with(2**64 - 1)):
        with pytest.raises(AdvisorError, match="were not read"):
            statistics.read_statistics(scene)


@pytest.mark.parametrize(("version", "machine"), [("0.6.4.1", "x86_64"), ("0.6.4.72118723", "aarch64")])
def test_a_build_that_was_never_checked_is_refused(monkeypatch, version, machine):
    monkeypatch.setattr(platform, "machine", lambda: machine)
    statistics.check_version("0.4.13")
    with pytest.raises(AdvisorError, match="can measure safely only with"):
        statistics.check_version(version)


def test_the_scene_of_a_release_that_measure_refuses_is_found_by_its_path(ovphysx, monkeypatch):
    def read_sync(kind, names, *, pattern):
        column = types.SimpleNamespace(numpy=lambda: [4096])
        is_scene = (kind, names, pattern) == (14, ["physxPointer"], "/World/scene")
        return contextlib.nullcontext(
            types.SimpleNamespace(groups=[types.SimpleNamespace(tensors=[column])] * is_scene)
        )

    ovphysx.__version__, engine = "0.7.0.74035321", types.SimpleNamespace(read_sync=read_sync)
    kinds = types.SimpleNamespace(SimObjectType=types.SimpleNamespace(SCENE=14))
    monkeypatch.setitem(sys.modules, "ovphysx.types", kinds)
    assert statistics.scene_address(engine, "/World/scene") == 4096
    with pytest.raises(AdvisorError, match="no physics scene at /World/gone"):
        statistics.scene_address(engine, "/World/gone")
    with pytest.raises(AdvisorError, match=r"can measure safely only with 0\.4\.13 or 0\.6\.4\.72118723\. Run"):
        statistics.check_version(ovphysx.__version__)


def test_an_engine_with_no_scene_is_an_error():
    with pytest.raises(AdvisorError, match="no physics scene at /World/gone"):
        statistics.scene_address(types.SimpleNamespace(get_physx_ptr=lambda path, kind: 0), "/World/gone")
