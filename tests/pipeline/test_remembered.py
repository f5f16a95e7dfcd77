"""A remembered entry loses no peak. One that is damaged is forgotten, and never stops a command."""

import json
import multiprocessing
import os
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simadvisor import frameworks
from simadvisor.cli import main
from simadvisor.engines.base import Peak
from simadvisor.job.model import Identity
from simadvisor.job.options import Options
from simadvisor.pipeline import remembered
from simadvisor.planning import peak_store

VALUES = [
    None,
    -1,
    0,
    0.5,
    1e-320,
    10**30,
    float("nan"),
    True,
    "",
    "../x",
    "\0",
    "\ud800",
    "x" * 300,
    [],
    [[1]],
    {"a": 1},
]


@pytest.fixture
def stored(tmp_path, monkeypatch):
    """A slot with one peak, its file, and that file's data."""
    monkeypatch.setenv("SIMADVISOR_CACHE", str(tmp_path / "cache"))
    (tmp_path / "robot.urdf").write_text("<robot/>")
    job = replace(frameworks.load("hand"), identity=Identity("config", "Task"))
    slot = remembered.Slot(job, Options(), {})
    new = slot.begin("ab" * 8, remembered.sources([str(tmp_path / "robot.urdf")], [], None), job.identity)
    peak_store.remember(slot.store(new).identity, [Peak("patches", 512, 900)])
    ((file, _),) = remembered.everything()
    return slot, file, file.read_text()


def all_peaks(known=None):
    peaks = remembered.peaks_of(frameworks.load("hand"), known)
    return peaks.floors + peaks.earlier


def places(node, route=()):
    for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield (*route, key)
        yield from places(node[key], (*route, key))


@settings(max_examples=150)
@given(st.data(), st.sampled_from(VALUES))
def test_whatever_a_value_becomes_the_entry_is_sound_or_forgotten(stored, capsys, data, value):
    slot, file, text = stored
    node = entry = json.loads(text)
    *route, last = data.draw(st.sampled_from(list(places(entry))))
    for key in route:
        node = node[key]
    node[last] = value
    file.write_text(json.dumps(entry))
    known = slot.load()
    assert all_peaks(known) == (Peak("patches", 512, 900),)
    assert known is None or known.capture is None
    assert main(["peaks"]) == 0 and main(["peaks", "other"]) == 2
    assert "itself failed" not in capsys.readouterr().err


def test_an_entry_that_is_too_deep_or_too_large_or_no_file_is_forgotten(stored):
    slot, file, text = stored
    assert remembered.peaks_of(frameworks.load("hand"), slot.load()).floors[0].value == 900
    for damaged in ("[" * 200_000, text + " " * 2**24, "", "[]"):
        file.write_text(damaged)
        assert slot.load() is None
    if hasattr(os, "mkfifo"):
        file.unlink()
        os.mkfifo(file)
        assert slot.load() is None


def test_forgetting_deletes_nothing_outside_the_cache(stored, tmp_path):
    _, file, text = stored
    (tmp_path / "mine.capture").touch()
    file.write_text(json.dumps({**json.loads(text), "capture_name": "../../mine"}))
    assert main(["peaks", "--forget"]) == 0 and (tmp_path / "mine.capture").exists()


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks the writers")
def test_peaks_that_six_processes_store_at_once_are_all_kept(stored):
    slot, forking = stored[0], multiprocessing.get_context("fork")
    known, start = slot.load(), forking.Barrier(6)

    def store(number):
        for count in range(1000, 1030):
            start.wait(60)
            peak_store.remember(known.identity, [Peak("contacts", count, number)])

    writers = [forking.Process(target=store, args=[number]) for number in range(1, 7)]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    assert [seen.value for seen in all_peaks(known) if seen.buffer == "contacts"] == [6] * 30


def test_peaks_outlive_their_scene_and_then_only_limit_lowering(stored):
    stored[1].unlink()
    peaks = remembered.peaks_of(frameworks.load("hand"), None)
    assert (peaks.floors, peaks.earlier) == ((), (Peak("patches", 512, 900),))


def test_the_peaks_of_many_scenes_are_merged_and_none_is_dropped(stored, monkeypatch):
    monkeypatch.setattr(peak_store, "_MOST_REMEMBERED", 3)
    identity = stored[0].load().identity
    for number in range(10):
        peak_store.remember(replace(identity, scene=str(number)), [Peak("patches", 512, 10 + number)])
    (file,) = stored[1].parent.glob("*.yaml")
    assert file.read_text().count("buffer:") == 5 and all_peaks() == (Peak("patches", 512, 900),)


@pytest.mark.parametrize("damage", ["", "[", "version: 9", "version: 1\nobservations: [{buffer: [1]}]", "\0"])
def test_a_damaged_file_of_peaks_is_begun_again(stored, damage):
    (file,) = stored[1].parent.glob("*.yaml")
    file.write_text(damage)
    assert all_peaks() == () and main(["peaks"]) == 0
    peak_store.remember(stored[0].load().identity, [Peak("patches", 512, 7)])
    assert all_peaks() == (Peak("patches", 512, 7),)


def test_forgetting_a_task_forgets_its_peaks(stored):
    assert main(["peaks", "hand", "--forget"]) == 0 and all_peaks() == ()
