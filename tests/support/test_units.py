"""Numbers and sizes as people write them."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simadvisor.errors import AdvisorError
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
