"""Numbers, sizes and options as people write them."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simadvisor.config.view import ConfigView
from simadvisor.errors import AdvisorError
from simadvisor.job.options import parse_options
from simadvisor.support.files import read_text, write_atomically
from simadvisor.support.terminal import plain
from simadvisor.support.units import GIB, parse_count, parse_size


@pytest.mark.parametrize(
    "text", [524288, 524288.0, "524_288", "5.24288e5", "2**19", "2 ^ 19", "512*1024", "2**9 * 1024"]
)
def test_spellings_of_one_count(text):
    assert parse_count(text, "it") == 524288


@pytest.mark.parametrize("text", ["", "-1", 1.5, "nan", "1e999", "9**9**9", "2**99", True, "1,024", "__import__('os')"])
def test_what_is_not_a_count_is_refused_by_name(text):
    with pytest.raises(AdvisorError, match="the key"):
        parse_count(text, "the key")


@pytest.mark.parametrize("text", ["24G", "24 GB", "24GiB", "24gb", "24576 MiB", 24 * GIB])
def test_spellings_of_one_size(text):
    assert parse_size(text, "it") == 24 * GIB


@given(st.integers(0, 2**64))
def test_any_count_reads_back(count):
    assert parse_count(f"{count:_}", "it") == count


@given(st.text("0123456789_.e*^ -+GiB", max_size=30) | st.text(max_size=10), st.sampled_from([parse_count, parse_size]))
def test_any_text_gives_a_whole_number_or_a_message(text, parse):
    with contextlib.suppress(AdvisorError):
        assert 0 <= parse(text, "it") <= 2**64


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"num_env": 4}, "`num_envs`"),
        ({"num_envs": 0}, "from 1 to"),
        ({"num_envs": 10**12}, "from 1 to"),
        ({"capacities": {"gpu_max_rigid_contacts": 1}}, "gpu_max_rigid_contact_count"),
        ({"spacing": "inf"}, "spacing"),
        ({"host_memory": "2"}, "needs a unit"),
        ({"cap": "maybe"}, "true or false"),
    ],
)
def test_a_bad_option_is_named(values, message):
    with pytest.raises(AdvisorError, match=message):
        parse_options(values)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_text_reads_the_same_in_any_common_encoding(tmp_path, encoding):
    (tmp_path / "file").write_bytes("name: café\r\nsize: 1\r\n".encode(encoding))
    assert read_text(tmp_path / "file", 1000) == "name: café\nsize: 1\n"


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    write_atomically(tmp_path / "report", "old")
    monkeypatch.setattr("os.replace", lambda *_: (_ for _ in ()).throw(OSError()))
    with pytest.raises(OSError):
        write_atomically(tmp_path / "report", "new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("report", "old")]


def test_escape_codes_are_spelt_out():
    assert plain("a\x1b[2J\u202eé\n") == "a\\x1b[2J\\u202eé\\n"


def test_a_config_and_an_option_take_the_same_words_for_true_and_false():
    words = {True: [True, 1, "true", "On", "YES"], False: [False, 0, "False", "off", "no"]}
    for meaning, spellings in words.items():
        for word in spellings:
            assert ConfigView({"x": word}).flag("x") is parse_options({"cap": word}).cap is meaning
    with pytest.raises(AdvisorError, match="`x` must be true or false, but is `2`"):
        ConfigView({"x": 2}).flag("x")
