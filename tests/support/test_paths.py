import stat
import sys

import pytest

from simadvisor.support.files import write_atomically
from simadvisor.support.paths import cache_folder

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
FOLDERS = ("analyses", "remembered", "downloads", "usd", "locks")


@pytest.fixture
def top(tmp_path, monkeypatch):
    monkeypatch.setenv("SIMADVISOR_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_new_cache_is_private(top):
    write_atomically(cache_folder("remembered") / "task.json", "{}")
    assert [mode(path) for path in (top, top / "remembered", top / "remembered" / "task.json")] == [0o700, 0o700, 0o600]


@pytest.mark.parametrize("other", [None, "train.py"])
def test_an_open_cache_is_closed_but_not_a_folder_that_holds_other_things(top, other):
    for folder in (top, *(top / name for name in FOLDERS)):
        folder.mkdir()
        folder.chmod(0o755)
    if other:
        (top / other).touch()
    cache_folder("analyses")
    assert {mode(top / name) for name in FOLDERS} == {0o700}
    assert mode(top) == (0o755 if other else 0o700)


def test_a_folder_for_everyone_stays_so_even_while_it_is_empty(top):
    top.mkdir()
    top.chmod(0o1777)
    assert (mode(cache_folder("analyses")), mode(top)) == (0o700, 0o1777)


def test_a_cache_that_cannot_be_made_is_no_error_until_it_is_written(top):
    top.write_text("a file")
    before = mode(top)
    with pytest.raises(OSError):
        write_atomically(cache_folder("analyses") / "entry.json", "{}")
    assert mode(top) == before
