"""Each shell's quoting is held against the shell itself, and cmd's against its documented rules."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from hydra.core.override_parser.overrides_parser import OverridesParser
from hypothesis import given
from hypothesis import strategies as st

from simadvisor.support import shell

WORDS = [
    *("+task.sim.physx.gpu_heap=5", "--num_envs=64", "-a.b", "a,b", "1e3", "@a", "#a", "~", "*", "a=[b,c]", "{a}"),
    *("my robot;echo HI=PATH", "it's", 'say "hi"', "$HOME", "$(exit 3)", "`exit 3`", "%PATH%", "a&b|c>d<e^f(g)!"),
    *("C:\\My robots\\arm.usd", "C:\\My robots\\", '\\"', "\u2018caf\u00e9\u2019 \u201c\u624b\u201d", "\u2013a.b"),
]
TEXT = st.text(st.sampled_from("ab1 \\\"'%^&|<>()!$`,;=-.{}[]\u00e9"), min_size=1, max_size=12)
COMMANDS = {
    "bash": ["bash", "-c"],
    "dash": ["dash", "-c"],
    "pwsh": ["pwsh", "-NoProfile", "-Command"],
}


@pytest.mark.slow
@pytest.mark.parametrize("name", COMMANDS)
def test_pasted_words_and_overrides_reach_the_program_whole(name, monkeypatch, tmp_path):
    if not shutil.which(name):
        pytest.skip(f"needs {name}")
    monkeypatch.setenv(shell.VARIABLE, "powershell" if name == "pwsh" else "posix")
    program = shell.join([sys.executable, "-c", "import json, sys; print(json.dumps(sys.argv[1:]))"])
    lines = "\n".join(shell.override_lines(["--capacity a b=1", "+c.d=2", "e=[3]"]))
    script = f"{'& ' if name == 'pwsh' else ''}{program} {shell.join(WORDS)} {lines}"
    env = {**os.environ, "POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off", "PYTHONUTF8": "1"}
    done = subprocess.run([*COMMANDS[name], script], cwd=tmp_path, env=env, capture_output=True, text=True, timeout=120)
    assert json.loads(done.stdout or "null") == [*WORDS, "--capacity", "a b=1", "+c.d=2", "e=[3]"], done.stderr


def through_cmd(line):
    """Returns the command line that cmd hands on. It fails where cmd would expand a variable or split the command."""
    assert all(name.endswith("^") for name in line.split("%")[1:-1]), "it may name a variable"
    passed, quoted, characters = "", False, iter(line)
    for char in characters:
        if char == "^" and not quoted:
            passed += next(characters)
            continue
        assert quoted or char not in "&|<>()"
        quoted ^= char == '"'
        passed += char
    return passed


def as_a_program_splits(line):
    """The C runtime's rules, which `subprocess.list2cmdline` writes for."""
    words, quoted = [""], False
    for slashes, char in re.findall(r"(\\*)([^\\]|\Z)", line):
        if char == '"':
            words[-1] += slashes[: len(slashes) // 2] + '"' * (len(slashes) % 2)
            quoted ^= len(slashes) % 2 == 0
        elif char == " " and not quoted:
            words[-1:] = [words[-1] + slashes, ""]
        else:
            words[-1] += slashes + char
    return words


@given(st.lists(TEXT | st.sampled_from(WORDS), min_size=1, max_size=4))
def test_words_pass_through_cmds_rules(words):
    assert as_a_program_splits(subprocess.list2cmdline(words)) == words
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(shell.VARIABLE, "cmd")
        assert as_a_program_splits(through_cmd(shell.join(words))) == words


def test_usual_words_suit_both_of_windows_shells(monkeypatch):
    def lines(name):
        monkeypatch.setenv(shell.VARIABLE, name)
        return shell.override_lines(["+a.b=1", "--asset my robot=C:\\arm.usd"])

    assert lines("cmd") == lines("powershell") == ['+a.b=1 --asset "my robot=C:\\arm.usd"']


@pytest.mark.parametrize(
    ("platform", "variables", "expected"),
    [
        ("linux", {}, "posix"),
        ("linux", {"PSModulePath": "a"}, "powershell"),
        ("win32", {"PSModulePath": "a"}, "powershell"),
        ("win32", {"PSModulePath": "a", "PROMPT": "$P$G"}, "cmd"),
        ("win32", {"PROMPT": "$P$G", "MSYSTEM": "MINGW64"}, "posix"),
        ("win32", {"PROMPT": "$P$G", shell.VARIABLE: "PowerShell"}, "powershell"),
    ],
)
def test_the_shell_is_known_by_its_variables(platform, variables, expected):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        patch.setattr(os, "environ", variables)
        found = shell.current()
    assert found == expected


@given(TEXT | st.sampled_from([*WORDS, "true", "5"]))
def test_hydra_reads_a_key_and_a_value_back(text):
    key = f"assets.{shell.hydra_key(text)}"
    (override,) = OverridesParser.create().parse_overrides([f"+{key}={shell.hydra_value(text)}"])
    assert (override.key_or_group, override.value()) == (key, text)
