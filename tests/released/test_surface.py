"""All that the released commit offered is still offered. Additions pass, and a removal or a change fails."""

import json

import public_surface
import pytest
from record_release import STORED

RELEASED = json.loads((STORED / "surface.json").read_text())
SLOW = ("plugin_exit_statuses",)


@pytest.mark.slow
@pytest.mark.parametrize(
    "part", [pytest.param(name, marks=pytest.mark.slow) if name in SLOW else name for name in public_surface.PARTS]
)
def test_nothing_public_was_removed_or_changed(part, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    public_surface.write_inputs()
    today = set(public_surface.PARTS[part]())
    assert RELEASED[part]
    assert [fact for fact in RELEASED[part] if fact not in today] == []


def test_every_stored_part_is_compared():
    assert list(RELEASED) == list(public_surface.PARTS)
