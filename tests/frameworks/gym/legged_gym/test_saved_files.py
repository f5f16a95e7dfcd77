"""Repositories as people keep them: saved in other ways, with stale copies, and damaged."""

import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from walker_repository import FILES

from simadvisor import frameworks
from simadvisor.errors import AdvisorError

SOURCES = sorted(name for name, text in FILES.items() if name.endswith(".py") and text)
REGISTRY = FILES["walker/envs/__init__.py"]


def load(walker):
    return frameworks.load(str(walker), task="dog_flat")


def facts(job):
    return job.num_envs, job.scene, job.settings.current, job.learner


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("    ", "\t").strip().encode(),
        lambda text: f"# coding: gbk\n# 配置\n\f{text}".encode("gbk"),
    ],
    ids=["bom and crlf", "cr", "tabs", "gbk"],
)
def test_what_python_reads_alike_is_read_alike(walker, saved):
    before = facts(load(walker))
    for name in SOURCES:
        (walker / name).write_bytes(saved(FILES[name]))
    assert facts(load(walker)) == before


@pytest.mark.parametrize("names", [SOURCES, ["walker/envs/dog.py"]])
def test_utf_16_is_refused_by_name(walker, names):
    for name in names:
        (walker / name).write_bytes(FILES[name].encode("utf-16"))
    with pytest.raises(AdvisorError, match=r"\.py: Python cannot read this file's encoding"):
        load(walker)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["walker/envs/__init__ copy.py", "walker/backup/__init__.py", "old.py"])
def test_a_stale_copy_of_the_registry_loses_and_is_named(walker, name):
    before = facts(load(walker))
    (walker / name).parent.mkdir(exist_ok=True)
    (walker / name).write_text(REGISTRY.replace("DogFlatCfg()", "DogCfg()").replace("from .", "from walker.envs."))
    assert facts(load(walker)) == before and any(name in note.message for note in load(walker).notes)


def test_a_broken_registry_is_an_error_but_a_broken_copy_is_not(walker):
    (walker / "old.py").write_text(f"{REGISTRY}<<<<<<< HEAD\n")
    assert any("old.py: line 9 is not valid Python" in note.message for note in load(walker).notes)
    (walker / "old.py").replace(walker / "walker/envs/__init__.py")
    (walker / "old.py").write_text(REGISTRY.replace("from .", "from walker.envs."))
    with pytest.raises(AdvisorError, match=r"__init__\.py: line 9"):
        load(walker)


@pytest.mark.parametrize(
    "value",
    ["+".join("1" * 600), "+".join("1" * 5000), "(" * 500 + "1" + ")" * 500, "9" * 6000, "1 " + "#" * 2**21],
    ids=["long sum", "longer sum", "brackets", "digits", "large file"],
)
def test_source_that_is_too_deep_or_too_large_gives_no_count(walker, change, value):
    change("base.py", "4096", value)
    try:
        assert "num_envs" in load(walker).missing
    except AdvisorError as error:
        assert "nests too deep" in str(error)


VALUES = ["None", "-1", "''", "'x'", "[]", "[[1]]", "{}", "{1: 2}", "1e999", "True", "4096,", "object", "nowhere", "1j"]


@pytest.mark.slow
@settings(max_examples=120)
@given(st.sampled_from(SOURCES), st.integers(0, 999), st.sampled_from(["drop", "cut", "double", "dedent", *VALUES]))
def test_whatever_a_line_becomes_it_gives_a_job_or_one_error(walker, name, number, damage):
    lines = FILES[name].splitlines(keepends=True)
    number %= len(lines)
    line, rest = lines[number], lines[number + 1 :]
    changed = {"drop": rest, "cut": [], "double": [line, line, *rest], "dedent": [line[4:], *rest]}
    new = changed.get(damage, [f"{line.rpartition(' = ')[0] or line.rstrip()} = {damage}\n", *rest])
    (walker / name).write_text("".join([*lines[:number], *new]))
    try:
        assert load(walker).num_envs > 0
    except AdvisorError as error:
        assert len(str(error)) < 2000
    finally:
        (walker / name).write_text(FILES[name])
