import os
import stat
import struct
import subprocess
import sys
import threading

import pytest

from simadvisor.support.files import replacing, write_atomically

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's modes, locks and nameless files")

WRITER = """
import os, sys, pathlib
from simadvisor.support.files import replacing
path, named, pause = pathlib.Path(sys.argv[1]), sys.argv[2] == "named", lambda: (print(flush=True), input())
if named:
    del os.O_TMPFILE
if sys.argv[3] == "moving":
    os.replace = lambda *paths, replace=os.replace: (pause(), replace(*paths))
with replacing(path, path.parent) as file:
    file.write(b"theirs")
    if sys.argv[3] == "writing":
        pause()
"""


@pytest.fixture(params=["nameless", "named"])
def kind(request, monkeypatch):
    if request.param == "named":
        monkeypatch.delattr(os, "O_TMPFILE")
    return request.param


def paused_writer(path, kind, moment):
    child = subprocess.Popen([sys.executable, "-c", WRITER, path, kind, moment], stdin=-1, stdout=-1)
    assert child.stdout.readline() == b"\n"
    return child


def mode(path):
    return stat.S_IMODE(os.stat(path).st_mode)


@pytest.mark.parametrize("old", [0o600, 0o640, 0o664, 0o755, 0o400])
def test_a_rewritten_file_keeps_its_mode_and_is_never_more_open(tmp_path, kind, old):
    path = tmp_path / "report"
    path.touch()
    path.chmod(old)
    with replacing(path, tmp_path) as file:
        assert mode(file.fileno()) & 0o077 == 0
        file.write(b"new")
    assert (mode(path), path.read_text(), os.listdir(tmp_path)) == (old, "new", ["report"])


@pytest.mark.parametrize(("umask", "expected"), [(0o022, 0o644), (0o002, 0o664), (0o077, 0o600)])
def test_a_new_file_follows_the_umask(tmp_path, kind, umask, expected):
    before = os.umask(umask)
    try:
        write_atomically(tmp_path / "report", "new")
    finally:
        os.umask(before)
    assert mode(tmp_path / "report") == expected


def test_a_group_is_kept_or_else_loses_its_rights(tmp_path, monkeypatch):
    if os.getuid():
        pytest.skip("only root can give a file to any group")
    path = tmp_path / "report"
    path.touch()
    path.chmod(0o664)
    os.chown(path, 1234, 4321)
    write_atomically(path, "new")
    assert (path.stat().st_uid, path.stat().st_gid, mode(path)) == (1234, 4321, 0o664)
    monkeypatch.setattr(os, "fchown", lambda *_: (_ for _ in ()).throw(PermissionError()))
    write_atomically(path, "newer")
    assert mode(path) == 0o644


def test_an_access_list_is_kept_since_the_mode_alone_would_open_the_file_to_its_group(tmp_path):
    entries = [(1, 6, -1), (2, 6, 1234), (4, 0, -1), (16, 6, -1), (32, 0, -1)]
    acl = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    (tmp_path / "report").touch()
    try:
        os.setxattr(tmp_path / "report", "system.posix_acl_access", acl)
    except OSError:
        pytest.skip("this file system has no access lists")
    write_atomically(tmp_path / "report", "new")
    assert os.getxattr(tmp_path / "report", "system.posix_acl_access") == acl


@pytest.mark.parametrize("moment", ["writing", "moving"])
def test_what_a_killed_writer_leaves_goes_with_the_next_write(tmp_path, kind, moment):
    (tmp_path / "report").write_text("old")
    with paused_writer(tmp_path / "report", kind, moment) as child:
        child.kill()
    assert len(os.listdir(tmp_path)) == (1 if (kind, moment) == ("nameless", "writing") else 2)
    write_atomically(tmp_path / "other", "new")
    assert sorted(os.listdir(tmp_path)) == ["other", "report"] and (tmp_path / "report").read_text() == "old"


@pytest.mark.parametrize("moment", ["writing", "moving"])
def test_a_live_writer_is_left_alone_however_long_it_has_stood_still(tmp_path, kind, moment):
    with paused_writer(tmp_path / "report", kind, moment) as child:
        for path in tmp_path.iterdir():
            os.utime(path, (0, 0))
        write_atomically(tmp_path / "other", "new")
        child.communicate(b"\n")
    assert child.returncode == 0 and (tmp_path / "report").read_text() == "theirs"


def test_another_machines_part_goes_only_when_old_and_the_users_own_file_never(tmp_path):
    names = [".0123456789abcdef.partial", ".fedcba9876543210.partial", ".notes.partial"]
    for name in names:
        (tmp_path / name).touch()
    for name in names[1:]:
        os.utime(tmp_path / name, (0, 0))
    write_atomically(tmp_path / "report", "new")
    assert sorted(os.listdir(tmp_path)) == [names[0], names[2], "report"]


@pytest.mark.slow
def test_writers_side_by_side_never_fail(tmp_path, kind):
    done = []

    def write():
        for _ in range(150):
            write_atomically(tmp_path / "report", "whole")
        done.append(True)

    threads = [threading.Thread(target=write) for _ in range(6)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(done) == 6 and os.listdir(tmp_path) == ["report"]
