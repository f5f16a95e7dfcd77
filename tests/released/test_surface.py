"""All that the released commits offered is still offered. Additions pass, and a removal or a change fails."""

import json
from pathlib import Path

import public_surface
import pytest
from record_release import STORED

RELEASES = [json.loads(file.read_text()) for file in STORED.rglob("surface.json")]
# What has changed on purpose, with the upgrade step that the changelog must give.
BROKEN = {"run --guard defaults to warn": "--guard warn", 'advisor.guard defaults to "warn"': "advisor.guard=warn"}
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
        assert [fact for fact in released[part] if fact not in today and fact not in BROKEN] == []


def test_each_break_has_its_upgrade_step():
    changelog = (Path(__file__).parents[2] / "CHANGELOG.md").read_text()
    assert [step for step in BROKEN.values() if step not in changelog] == []


def test_every_stored_part_is_compared():
    assert [list(released) for released in RELEASES] == [list(public_surface.PARTS)] * 2
