"""The calibration file."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simadvisor.engines.base import Peak
from simadvisor.errors import AdvisorError
from simadvisor.planning import peak_store
from simadvisor.planning.peak_store import read, save

CONTACTS = Peak("contacts", 1024, 50_000)
PATCHES = Peak("patches", 1024, 9000)
ROW = "{framework: oige, task: Stack, scene: abc, buffer: contacts, num_envs: 1024, value: 50000}"
FILE = f"version: 1\nobservations:\n- {ROW}\n"


def floors(*args):
    found = read(*args)
    return found.floors, found.notes


@pytest.fixture
def path(tmp_path):
    return tmp_path / "calibration.yaml"


def test_saved_figures_come_back_as_floors_with_a_note(path, make_job):
    assert save(str(path), make_job(), "1e42", [CONTACTS], "a log") == path
    found, (note,) = floors(str(path), make_job(), "1e42")
    assert (found, note.code) == ((CONTACTS,), "assumed")
    assert "50,000 at 1,024 envs" in note.message


def test_a_changed_scene_is_set_aside_with_a_notice_and_another_task_silently(path, make_job):
    path.write_text(FILE)
    found, (note,) = floors(str(path), make_job(), "changed")
    assert (found, note.code) == ((), "stale-calibration")
    assert read(str(path), make_job(), "changed").earlier == (CONTACTS,)
    assert read(str(path), make_job("Other"), "changed") == peak_store.Peaks()


def test_the_same_scene_under_another_name_counts_unless_it_is_a_guess(path, make_job):
    path.write_text(FILE)
    assert floors(str(path), make_job("Other"), "abc")[0] == (CONTACTS,)
    assert floors(str(path), make_job("Other", complete=False), "abc")[0] == ()


def test_saving_adds_only_larger_figures_and_keeps_the_rest_of_the_text(path, make_job):
    original = f"# ours\nversion: 1\nobservations:\n- {ROW}  # from the long run\n"
    path.write_text(original)
    save(str(path), make_job(), "abc", [CONTACTS, Peak("contacts", 1024, 7)], "")
    assert path.read_text() == original
    larger = Peak("contacts", 1024, 60_000)
    save(str(path), make_job(), "abc", [larger, PATCHES], "")
    save(str(path), make_job("Other"), "def", [CONTACTS], "")
    assert path.read_text().startswith(original)
    assert floors(str(path), make_job(), "abc")[0] == (larger, PATCHES)


@pytest.mark.parametrize("text", [f"observations:\n  - {ROW}\nversion: 1\n", f"version: 1\nobservations: [{ROW}]\n"])
def test_a_file_laid_out_otherwise_keeps_its_rows_and_comment_lines(path, make_job, text):
    path.write_text("# ours\n" + text)
    save(str(path), make_job(), "abc", [PATCHES], "")
    assert floors(str(path), make_job(), "abc")[0] == (CONTACTS, PATCHES)
    assert "# ours" in path.read_text()


def test_saves_at_the_same_time_lose_nothing(path, make_job):
    seen = [Peak("contacts", count, 5) for count in range(1, 33)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda one: save(str(path), make_job(), "abc", [one], ""), seen))
    assert floors(str(path), make_job(), "abc")[0] == tuple(seen)


def test_the_default_file_is_at_the_checkouts_root_and_found_from_below(tmp_path, monkeypatch, make_job):
    (tmp_path / "repo" / ".git").mkdir(parents=True)
    (tmp_path / "repo" / "scripts").mkdir()
    (tmp_path / peak_store.FILE_NAME).write_text(FILE)  # Outside the checkout.
    monkeypatch.chdir(tmp_path / "repo" / "scripts")
    assert floors(None, make_job(), "abc") == ((), ())
    assert save(None, make_job(), "abc", [PATCHES], "") == tmp_path / "repo" / peak_store.FILE_NAME
    assert floors(None, make_job(), "abc")[0] == (PATCHES,)


@pytest.mark.parametrize("in_git", [True, False])
def test_files_are_found_from_the_tasks_folders_too(tmp_path, monkeypatch, make_job, in_git):
    for name in ("project/cfg/task", "elsewhere/.git", *["project/.git"] * in_git):
        (tmp_path / name).mkdir(parents=True)
    (tmp_path / "project" / peak_store.FILE_NAME).write_text(FILE)
    monkeypatch.chdir(tmp_path / "elsewhere")
    save(None, make_job(), "abc", [PATCHES], "")
    assert floors(None, make_job(), "abc")[0] == (PATCHES,)
    assert floors(None, make_job().found_in([str(tmp_path / "project/cfg/task")]), "abc")[0] == (CONTACTS, PATCHES)


def test_a_stray_file_in_the_home_folder_is_no_projects(tmp_path, monkeypatch, make_job):
    (tmp_path / "project").mkdir()
    (tmp_path / peak_store.FILE_NAME).write_text(FILE)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.chdir(tmp_path / "project")
    assert floors(None, make_job(), "abc") == ((), ())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_edited_on_windows_reads_the_same(path, make_job, encoding):
    path.write_bytes(FILE.replace("50000", "5e4").replace("1024", "2**10").replace("\n", "\r\n").encode(encoding))
    assert floors(str(path), make_job(), "abc")[0] == (CONTACTS,)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version: 2\nscenes: [[[[1]]]]", "format version 2.*Upgrade"),
        ("task: Ant", "no `version`"),
        (FILE[:-9], "not valid YAML"),
        (FILE + "version: 1\nobservations: []", "`version` is given twice"),
        (FILE.replace("contacts", "contact"), "Did you mean `contacts`"),
        (FILE.replace("value", "valu"), "unknown key `valu`"),
        (FILE.replace("50000", "-5"), "row 1: `value` must not be negative"),
        (FILE.replace("1024", "0"), "`num_envs` must be from 1"),
        (FILE.replace("scene: abc, ", ""), "`scene` is missing"),
        ("version: 1\nobservations: &a [*a]", "refers to itself"),
        ("[" * 500 + "]" * 500, "nesting"),
        (FILE.replace("abc", "[abc]"), "nested"),
        ("version: 1\nobservations: {a: {b: c}}", "must be a list"),
        ("version: 1\nobservations: [5]", "row 1: must map"),
    ],
    ids=range(14),
)
def test_a_bad_file_is_refused_by_name_and_never_overwritten(path, make_job, text, message):
    path.write_text(text)
    for call in (lambda: floors(str(path), make_job(), "abc"), lambda: save(str(path), make_job(), "a", [PATCHES], "")):
        with pytest.raises(AdvisorError, match=f"{path.name}.*{message}"):
            call()
    assert path.read_text() == text


def test_a_named_file_that_is_missing_or_empty_is_an_error(path, make_job):
    with pytest.raises(AdvisorError, match="no such file"):
        floors(str(path), make_job(), "abc")
    path.touch()
    with pytest.raises(AdvisorError, match="is empty"):
        floors(str(path), make_job(), "abc")


@pytest.mark.slow
@given(task=st.text(), origin=st.text(), value=st.integers(0, 2**32))
def test_any_names_survive_a_round_trip(tmp_path_factory, make_job, task, origin, value):
    path, job = str(tmp_path_factory.mktemp("round") / "c.yaml"), make_job(task, complete=False)
    save(path, job, "007", [Peak("temp_buffer", 3, value)], origin)
    assert floors(path, job, "007")[0] == (Peak("temp_buffer", 3, value),)


@given(start=st.integers(0, len(FILE)), length=st.integers(0, 9), text=st.text("{}[]:,-?&*!|#'\"\n\t\0 a1", max_size=4))
def test_any_edit_gives_floors_or_one_message(tmp_path_factory, make_job, start, length, text):
    path = tmp_path_factory.mktemp("edit") / "c.yaml"
    path.write_text(FILE[:start] + text + FILE[start + length :])
    try:
        found, _ = floors(str(path), make_job(), "abc")
    except AdvisorError as error:
        assert str(path) in str(error)
    else:
        assert all(one.buffer == "contacts" and one.num_envs > 0 for one in found)


def test_importing_it_stays_light():
    code = "import sys, simadvisor.planning.peak_store; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
