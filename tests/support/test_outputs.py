"""An existing file's kind is told from its content."""

import pytest

from simadvisor.errors import AdvisorError
from simadvisor.scene import capture_file
from simadvisor.support.outputs import LOG_END, OutputFile, protect

REPORT = "Ant should run at 4,096 envs.\nThese figures rest on the config and its files.\n"
OPENED = "Status: in _OpenAsset -- Opening filesystem asset '/tmp/simadvisor-vz6abfr_/run.usda' for read\n"


@pytest.mark.parametrize(
    ("kind", "name", "content"),
    [
        ("JSON report", "package.json", '{"schema": 1, "version": "1.0", "name": "mine"}'),
        ("JSON report", "report.json", "[" * 100_000),
        ("JSON report", "report.json", REPORT),
        ("text report", "notes.txt", f"From Monday:\n{REPORT}"),
        ("text report", "notes.txt", "Ant ran well at 4,096 envs.\n"),
        ("text report", "notes.txt", "Cause: unknown\n"),
        ("text report", "train.log", f"simadvisor: {REPORT}Learning iteration 1\n"),
        ("text report", "__init__.py", ""),
        ("HTML report", "index.html", '<!doctype html>\n<html lang="en"><head><title>Mine</title>'),
        ("patch", "train.py", "import torch\n"),
        ("patch", "work.patch", "diff --git a/x b/x\nindex 1234567..89abcde 100644\n--- a/x\n+++ b/x\n"),
        ("stage", "room.usda", '#usda 1.0\n(\n    defaultPrim = "World"\n)\n\ndef Xform "World"\n{\n}\n'),
        ("log", "train.log", "[Warning] [carb] No plugin.\nLearning iteration 1\n"),
        ("capture", "model.capture", "PK\x03\x04" + "\0" * 26 + "archive/data.pkl"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_only_looks_like_ours_is_kept(tmp_path, kind, name, content):
    (tmp_path / name).write_text(content)
    with pytest.raises(AdvisorError, match=f"is no {kind} that simadvisor wrote"):
        protect([OutputFile("-o", tmp_path / name, kind)])


@pytest.mark.parametrize(
    ("kind", "content"),
    [
        ("text report", REPORT.encode()),
        ("text report", b"Ant would overflow at 64 envs, as planned: patches.\n"),
        ("text report", b"Ant ran clean at 1 env, as configured.\n"),
        ("log", f"Segmentation fault\n{LOG_END}\n".encode()),
        ("log", OPENED.encode()),
        ("log", b"[Warning] [] ovstage backing USD stage id 9223002 is not resident in UsdUtilsStageCache\n"),
        ("capture", capture_file.pack({})),
    ],
    ids=lambda value: str(value)[:20],
)
def test_ours_is_replaced_unless_it_is_read(tmp_path, kind, content):
    file = tmp_path / "out"
    file.write_bytes(content)
    protect([OutputFile("-o", file, kind)])
    with pytest.raises(AdvisorError, match="reads that file"):
        protect([OutputFile("-o", file, kind)], [file])


def test_what_the_first_release_stored_may_be_replaced(repo, tmp_path):
    stored = repo / "tests/released/stored"
    for pattern, kind in (("*.report.json", "JSON report"), ("*.capture", "capture")):
        for file in stored.glob(pattern):
            (tmp_path / "out").write_bytes(file.read_bytes())
            protect([OutputFile("-o", tmp_path / "out", kind)])
            with pytest.raises(AdvisorError):
                protect([OutputFile("-o", tmp_path / "out", "text report")])
