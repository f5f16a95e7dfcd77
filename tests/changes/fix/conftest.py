"""A folder to work in, with the arm in a folder of its own."""

import pytest
from fixed_tasks import data_of, mjcf_arm, task, urdf_arm, usd_arm


@pytest.fixture
def arm_task(tmp_path, monkeypatch):
    """Writes the arm in a format, and returns its file and a task that has it."""
    (tmp_path / "robot").mkdir()
    monkeypatch.chdir(tmp_path)

    def write(form, **options):
        if form == "usd":
            pytest.importorskip("pxr", reason="needs usd-core")
        file = {"urdf": urdf_arm, "mjcf": mjcf_arm, "usd": usd_arm}[form](tmp_path / "robot", **options)
        return file, task(tmp_path / "robot", file, self_collision=True)

    return write


@pytest.fixture
def no_engine(monkeypatch):
    monkeypatch.setattr("simadvisor.changes.fix.masses.engine", lambda: None)


@pytest.fixture
def fix(no_engine):
    return lambda target, codes, *words: data_of("fix", target, "--change", codes, "--gpu", "8GiB", "-o", "out", *words)
