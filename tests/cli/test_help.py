"""What `--help` and `explain` tell a newcomer."""

import argparse
import importlib
import re

import pytest

from simadvisor import cli
from simadvisor.report import findings

# "104 bytes a unit" for "per unit", and PhysX's own terms where nothing explains them.
UNPLAIN = re.compile(r"\b(bytes|VRAM|steps|pairs|hull) an? (unit|env|run|episode|link)\b|aggregate|bounds|\bpitch\b")


@pytest.mark.parametrize("name", cli._COMMANDS)
def test_every_argument_is_described_in_plain_words(name):
    parser = argparse.ArgumentParser(description=cli._COMMANDS[name])
    importlib.import_module(f"simadvisor.cli.{name.replace('-', '_')}").add_arguments(parser)
    assert [action.dest for action in parser._actions if not action.help] == []
    assert not UNPLAIN.search(" ".join(parser.format_help().split()))


def test_every_finding_is_explained_in_plain_words():
    texts = {code: " ".join(f"{rule.summary} {rule.explanation}".split()) for code, rule in findings.RULES.items()}
    assert [code for code, text in texts.items() if UNPLAIN.search(text)] == []
