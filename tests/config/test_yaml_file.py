import contextlib
import pathlib
import re

import numpy as np
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from simadvisor.config.yaml_file import MAX_BYTES, read_yaml
from simadvisor.errors import AdvisorError


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("yaml") / "é config.YAML"

    def read(content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_yaml(path)

    return read


def test_python_tags_become_plain_data(read):
    data = {"pos": (1.0, 2), "ids": slice(None), "x": np.float32(0.5), "file": pathlib.PurePosixPath("/a/b.usd")}
    assert read(yaml.dump({**data, "f": len})) == {
        "pos": [1.0, 2],
        "ids": [None, None, None],
        "x": 0.5,
        "file": "/a/b.usd",
        "f": "builtins.len",
    }


def test_a_tag_that_names_a_function_does_not_call_it(read, tmp_path):
    folder = tmp_path / "made"
    assert read(f"a: !!python/object/apply:os.mkdir ['{folder}']") == {"a": [str(folder)]}
    assert not folder.exists()


def test_aliases_are_copies_and_merges_yield_to_own_keys(read):
    data = read("a: &a {x: 1, y: 2}\nb: *a\nc: {y: 3, <<: [*a, {x: 9, z: 4}]}")
    data["a"]["x"] = 7
    assert data["b"] == {"x": 1, "y": 2}
    assert data["c"] == {"x": 1, "y": 3, "z": 4}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_encodings_and_line_ends_do_not_matter(read, encoding):
    assert read("name: café\r\nsize:\t3\r\n".encode(encoding)) == {"name": "café", "size": 3}


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 2), ("gbk", 2), ("utf-16-le", 1), ("utf-32", 1)])
def test_an_encoding_that_yaml_does_not_have_is_named_as_the_cause(read, encoding, line):
    with pytest.raises(AdvisorError, match=rf"config\.YAML: not valid YAML: line {line} .* encoding .* UTF-8"):
        read("size: 3\nname: café\n".encode(encoding))


def test_numbers_are_read_as_omegaconf_reads_them(read):
    assert read("[524_288, 5.24e5, 1e-3, '1e3', 2**19, 2024-13-45]") == [
        524288,
        524000,
        0.001,
        "1e3",
        "2**19",
        "2024-13-45",
    ]


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{i}: &a{i} [*a{i - 1}, *a{i - 1}]\n" for i in range(1, 40))
CHAIN = "a0: &a0 [x]\n" + "".join(f"a{i}: &a{i} [*a{i - 1}]\n" for i in range(1, 500))
REFUSED = {
    "the file is empty": "# nothing\n",
    "not valid YAML: line 2": "a: [1, 2\nb: 3",
    "line 2 is indented with a tab": "a:\n\tb: 1",
    "line 1 has a no-break space": "a:\xa01\nb: 2".encode(),
    "line 2 has a no-break space": "a: 1\nb:\xa02\nc: 3".encode(),
    "line 3 has a no-break space": "a:\n  b: 1\n  \xa0\xa0c".encode(),
    "line 3: the key `a` is given twice": "a: 1\nb: 2\na: 3",
    "refers to itself": "a: &a [*a]",
    "single document": "a: 1\n---\nb: 2",
    "must be given a mapping": "<<: 3",
    "not valid YAML": b"\x89PNG\r\n\x1a\n\x00\x01\x02",
    "over the limit of 500,000 values": BOMB,
    "over the limit of 64 levels": "[" * 100 + "]" * 100,
    "a list or a mapping is over 10,000 characters": "? " * 40,
    "nesting": "[" * 100_000,
    "nesting is over": CHAIN,
    "bytes is over the limit": b"#" * (MAX_BYTES + 1),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_bad_files_are_refused_with_their_name_and_the_cause(read, cause):
    with pytest.raises(AdvisorError, match=rf"é config\.YAML: .*{re.escape(cause)}"):
        read(REFUSED[cause])


SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text("abc :#-\n'é", max_size=8)
TREES = st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text("abc", max_size=3), inner))
PIECES = [
    "a",
    ": ",
    "\n",
    "  ",
    "- ",
    "[",
    "]",
    "{",
    "}",
    ",",
    "&x ",
    "*x",
    "<<",
    "? ",
    "!!int ",
    "!!float ",
    "!!bool ",
]
PIECES += [
    "!!python/tuple ",
    "!!python/object/apply:numpy.core.multiarray.scalar ",
    "0x",
    "1:2",
    "'",
    '"\\ud800"',
    "\t",
]


@pytest.mark.slow
@given(TREES)
def test_what_pyyaml_writes_is_read_back(read, tree):
    assert read(yaml.safe_dump({"top": tree})) == {"top": tree}


@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join) | st.binary(max_size=30))
def test_any_content_is_read_or_refused(read, content):
    with contextlib.suppress(AdvisorError):
        assert read(content) is not None
