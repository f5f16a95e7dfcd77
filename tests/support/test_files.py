import os
from types import SimpleNamespace

import pytest

from simadvisor.support import files
from simadvisor.support.files import read_text, write_atomically


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_text_reads_the_same_in_any_form_of_unicode(tmp_path, encoding):
    (tmp_path / "file").write_bytes("name: café\r\nsize: 1\r\n".encode(encoding))
    assert read_text(tmp_path / "file", 1000) == "name: café\nsize: 1\n"


def test_names_in_a_code_page_stay_apart(tmp_path):
    (tmp_path / "file").write_bytes("é è".encode("cp1252"))
    assert read_text(tmp_path / "file", 1000) == r"\xe9 \xe8"


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    write_atomically(tmp_path / "report", "old")
    monkeypatch.setattr("os.replace", lambda *_: (_ for _ in ()).throw(OSError()))
    with pytest.raises(OSError):
        write_atomically(tmp_path / "report", "new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("report", "old")]


def test_on_windows_a_write_waits_for_a_reader_to_close_the_file(tmp_path, monkeypatch):
    replace, refusals = os.replace, [PermissionError()] * 2

    def replace_when_closed(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("os.replace", replace_when_closed)
    write_atomically(tmp_path / "report", "new")
    assert (tmp_path / "report").read_text() == "new"


def test_an_edit_can_be_read_without_being_written(tmp_path):
    file = tmp_path / "task.yaml"
    file.write_text("old")
    with files.as_if_written({str(file.resolve()): b"new\r\n"}):
        assert files.read_text(tmp_path / ".." / tmp_path.name / "task.yaml", 99) == "new\n"
    assert files.read_text(file, 99) == "old"
