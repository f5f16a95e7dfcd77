import json
import os
import sys

import pytest

from simadvisor.engines import physx
from simadvisor.frameworks import maniskill, oige
from simadvisor.frameworks.common.releases import engine_for
from simadvisor.frameworks.isaaclab.settings import OLDEST_ISAAC_SIM
from simadvisor.support.paths import CONFIGS

OIGE, MANISKILL = oige.OLDEST, maniskill.OLDEST
ISAACLAB, ISAACLAB2 = (("Isaac Sim", OLDEST_ISAAC_SIM[major]) for major in (1, 2))


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", [str(tmp_path / "absent"), str(tmp_path)])

    def install(package):
        (tmp_path / f"{package}.dist-info").mkdir()
        (tmp_path / f"{package}.dist-info" / "METADATA").write_text(
            "Name: {}\nVersion: {}\n".format(*package.split("-"))
        )
        os.utime(tmp_path, (0, len(os.listdir(tmp_path))))  # Python lists a folder again only if its time has changed.

    return install


@pytest.mark.parametrize(
    ("framework", "version"),
    [(OIGE, (5, 1, 1)), (ISAACLAB, (5, 3, 1)), (ISAACLAB2, (5, 5, 1)), (MANISKILL, (5, 3, 1))],
)
def test_with_nothing_installed_the_oldest_release_is_assumed(install, framework, version):
    engine = engine_for(*framework)
    assert engine.version == version
    assert "oldest" in engine.origin


@pytest.mark.parametrize(
    ("package", "version"),
    [
        ("isaacsim-4.2.0.2", (5, 4, 2)),
        ("isaacsim_kernel-5.1.0.0", (5, 6, 1)),
        ("isaacsim-6.0.1.0", (5, 9, 0)),
        ("isaacsim-9.0.0.0", (5, 9, 2)),
    ],
)
def test_a_pip_install_is_found_without_importing_it(install, package, version):
    install(package)
    install("isaacsim_mcp-0.1.0")
    assert engine_for(*OIGE).version == version
    assert "isaacsim" not in sys.modules


def test_a_binary_install_is_found_by_its_version_file(install, tmp_path, monkeypatch):
    monkeypatch.setenv("ISAAC_PATH", str(tmp_path))
    assert "oldest" in engine_for(*OIGE).origin
    (tmp_path / "VERSION").write_text("2023.1.1-rc.8+2023.1.688.573e0291.tc")
    assert engine_for(*OIGE) == physx.PhysX((5, 3, 1), "Isaac Sim 2023.1.1 is installed")


def test_an_install_too_old_for_the_framework_is_passed_over(install):
    install("isaacsim-4.2.0.2")
    assert engine_for(*ISAACLAB2).version == (5, 5, 1)


def test_asset_urls_count_only_when_nothing_is_installed(install):
    assert engine_for(*ISAACLAB2, ["2023.1.1", "5.1", "4.5"]).version == (5, 6, 1)
    install("isaacsim-4.5.0.0")
    assert engine_for(*ISAACLAB2, ["5.1"]).version == (5, 5, 1)


def test_every_row_has_sources_and_a_basis():
    table = json.loads((CONFIGS / "releases.json").read_text())
    for rows in table["simulators"].values():
        versions = [physx.parse_version(row["physx"]).version for row in rows]
        assert versions == sorted(versions)
        for row in rows:
            assert row["sources"] and set(row["sources"]) <= set(table["sources"])
            assert row["basis"] in ("read", "matched", "inferred")
