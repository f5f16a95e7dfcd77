import errno
import sys
import threading
import time
from types import SimpleNamespace

import pytest

from simadvisor.support import locks
from simadvisor.support.locks import locked


@pytest.mark.parametrize("platform", sorted({sys.platform, "win32"}))
def test_holders_take_turns_and_leave_nothing_behind(tmp_path, monkeypatch, platform):
    if platform == "win32":
        pytest.importorskip("filelock")
    monkeypatch.setattr(locks, "sys", SimpleNamespace(platform=platform))
    events = []

    def hold():
        with locked(tmp_path):
            events.append("in")
            time.sleep(0.05)
            events.append("out")

    threads = [threading.Thread(target=hold) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (events, list(tmp_path.iterdir())) == (["in", "out"] * 2, [])


@pytest.mark.parametrize("number", [errno.ENOSYS, errno.ENOLCK])
def test_it_goes_on_where_the_file_system_has_no_locks(tmp_path, monkeypatch, recwarn, number):
    def refuse(*_):
        raise OSError(number, "no locks")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", refuse)
    with locked(tmp_path), locked(tmp_path):  # With a lock, the second would wait for the first.
        (tmp_path / "saved").touch()
    assert [path.name for path in tmp_path.iterdir()] == ["saved"] and not recwarn


def test_it_goes_on_where_there_is_no_cache(tmp_path, monkeypatch):
    (tmp_path / "cache").write_text("a file is in the way")
    monkeypatch.setenv("SIMADVISOR_CACHE", str(tmp_path / "cache"))
    with locked(tmp_path):
        (tmp_path / "saved").touch()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["cache", "saved"]
