"""A fault of ours never exits 1, which means that the task will overflow."""

import importlib

import pytest

from simadvisor import cli


@pytest.mark.parametrize("name", cli._COMMANDS)
def test_a_fault_in_any_command_exits_2_with_one_line(name, monkeypatch, capsys):
    command = importlib.import_module(f"simadvisor.cli.{name.replace('-', '_')}")
    monkeypatch.setattr(command, "add_arguments", lambda parser: None)
    monkeypatch.setattr(command, "run", lambda args: {}["no\nkey"])
    assert cli.main([name]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "report this as a bug: KeyError" in line and "test_faults.py:" in line
