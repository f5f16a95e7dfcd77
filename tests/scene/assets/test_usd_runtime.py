import importlib.util
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from simadvisor.errors import AdvisorError
from simadvisor.scene.assets import limits, process, usd_runtime
from simadvisor.scene.assets.finder import Finder

READ = """
import sys
{before}
from simadvisor.scene.assets.read import read
shapes = read(sys.argv[1], isolate_usd={isolate}).shapes
print(len(shapes), "pxr" in sys.modules, "trimesh" in sys.modules)
"""


@pytest.fixture
def private(tmp_path, monkeypatch):
    """Makes a private copy of USD whose `pxr` runs the given code."""
    monkeypatch.setenv("SIMADVISOR_CACHE", str(tmp_path / "cache"))

    def make(code):
        (usd_runtime.private_folder() / "pxr").mkdir(parents=True)
        (usd_runtime.private_folder() / "pxr" / "__init__.py").write_text(code)

    return make


def python(script, *args):
    return subprocess.check_output([sys.executable, "-c", script, *map(str, args)], text=True).strip()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("before", "isolate", "imported"),
    [("", True, False), ("", False, True), ("sys.path.append(sys.argv[2])", False, False)],
    ids=["plugin", "command", "isaac-sim-installed"],
)
def test_pxr_is_imported_only_where_it_can_do_no_harm(before, isolate, imported, usd, write, tmp_path):
    write("site/isaacsim/__init__.py", "")
    said = python(READ.format(before=before, isolate=isolate), usd.file("a.usda", usd.link("a")), tmp_path / "site")
    assert said == f"1 {imported} False"


@pytest.mark.slow
def test_a_command_prefers_the_private_copy_as_the_plugin_does(usd, private):
    real = importlib.util.find_spec("pxr").submodule_search_locations[0]
    private(f"__path__.append({real!r})")
    assert python(READ.format(before="", isolate=False), usd.file("a.usda", usd.link("a"))) == "1 False False"


@pytest.mark.slow
def test_a_loaded_pxr_is_used_and_not_the_private_copy(usd, private):
    private("raise SystemExit(3)")
    assert python(READ.format(before="import pxr", isolate=True), usd.file("a.usda", usd.link("a"))) == "1 True False"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import os; os._exit(9)", "died with status 9"),
        ("import time; time.sleep(600)", "over the limit of 5 s"),
        ("raise ImportError('no libGL')", "no libGL.*simadvisor install-usd"),
    ],
)
def test_a_failing_child_gives_one_message(code, cause, private, write, monkeypatch):
    private(code)
    monkeypatch.setattr(limits, "USD_SECONDS", 5 if "sleep" in code else 120)
    with pytest.raises(AdvisorError, match=rf"a\.usda.*{cause}"):
        process.read_apart(write("a.usda", ""), Finder())


@pytest.mark.slow
def test_the_childs_refusal_arrives_whole_whatever_it_prints(usd, write, monkeypatch):
    monkeypatch.setenv("TF_DEBUG", "SDF_LAYER")
    with pytest.raises(AdvisorError, match="not a readable USD file"):
        process.read_apart(write("a.usda", "#usda 1.0\ndef"), Finder())


def test_with_no_usd_the_message_says_what_to_run(write, monkeypatch):
    monkeypatch.setattr(usd_runtime, "ambient_copy", lambda: None)
    with pytest.raises(usd_runtime.UsdUnavailable, match="simadvisor install-usd"):
        process.read_apart(write("a.usda", ""), Finder())
    assert usd_runtime.describe().startswith("none")


def test_describing_and_locating_import_nothing_heavy():
    script = """
import sys
from simadvisor.scene.assets import finder, summary, usd_runtime
usd_runtime.describe(), [finder.Finder().find(one) for one in ("https://assets.invalid/a.usd", "a.urdf")]
print(sorted({"numpy", "pxr", "trimesh", "socket"} & set(sys.modules)))
"""
    assert python(script) == "[]"


@pytest.fixture
def wheel(tmp_path, monkeypatch):
    """Makes a usd-core wheel with the given `pxr`, to be installed with no index."""
    if not importlib.util.find_spec("pip"):
        pytest.skip("needs pip")
    monkeypatch.setenv("SIMADVISOR_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")

    def make(version, code):
        path, info = tmp_path / f"usd_core-{version}-py3-none-any.whl", f"usd_core-{version}.dist-info"
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("pxr/__init__.py", code)
            archive.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: usd-core\nVersion: {version}\n")
            archive.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
            archive.writestr(f"{info}/RECORD", "")
        return path

    return make


@pytest.mark.slow
def test_install_usd_keeps_only_a_copy_that_loads(usd, wheel, cli):
    real = Path(importlib.util.find_spec("pxr").submodule_search_locations[0])
    done = cli("install-usd", wheel("1.0", f"__path__.append({str(real)!r})"))
    assert (done.returncode, "usd-core 1.0" in done.stdout) == (0, True)
    failed = cli("install-usd", wheel("2.0", ""))
    assert (failed.returncode, "no `pxr` that loads" in failed.stderr) == (2, True)
    assert "usd-core 1.0" in usd_runtime.describe()
    assert os.listdir(usd_runtime.private_folder().parent) == [usd_runtime.private_folder().name]
    assert len(process.read_apart(usd.file("a.usda", usd.link("a")), Finder()).shapes) == 1
