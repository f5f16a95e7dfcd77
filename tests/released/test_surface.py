"""All that the released commits offered is still offered. Additions pass, and a removal or a change fails."""

import json

import public_surface
import pytest
from record_release import STORED

RELEASES = [json.loads(file.read_text()) for file in STORED.rglob("surface.json")]
SLOW = ("plugin_exit_statuses",)


@pytest.mark.slow
@pytest.mark.parametrize(
    "part", [pytest.param(name, marks=pytest.mark.slow) if name in SLOW else name for name in public_surface.PARTS]
)
def test_nothing_public_was_removed_or_changed(part, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    public_surface.write_inputs()
    today = set(public_surface.PARTS[part]())
    for released in RELEASES:
        assert released[part]
        assert [fact for fact in released[part] if fact not in today] == []


def test_every_stored_part_is_compared():
    assert [list(released) for released in RELEASES] == [list(public_surface.PARTS)] * 2
