"""The editor of YAML text, against PyYAML."""

import json

import pytest
import yaml
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from simadvisor.changes.patch.yaml_text import with_value


@pytest.mark.parametrize(
    ("before", "route", "after"),
    [
        ("a: &x {b: 1}\nc: *x # k\n", "c.b", "a: &x {b: 1}\nc: # k\n  <<: *x\n  b: 7\n"),
        ("a: &x {b: 1}\nc: [*x]\n", "c.0.b", "a: &x {b: 1}\nc: [{<<: *x, b: 7}]\n"),
        (
            "a: &x {s: {b: 1, c: 2}}\nd:\n  <<: *x\n",
            "d.s.b",
            "a: &x {s: {b: 1, c: 2}}\nd:\n  <<: *x\n  s:\n    b: 7\n    c: 2\n",
        ),
        ("a:\n- b: 1\n  c: 2\n", "a.0.d", "a:\n- b: 1\n  c: 2\n  d: 7\n"),
        ("a:\n  t: |\n    # text\nz: 1\n", "a.b", "a:\n  t: |\n    # text\n  b: 7\nz: 1\n"),
        ("a: # k\nb: 1\n", "a", "a: 7 # k\nb: 1\n"),
        ("a: ~ # k\r\nb: 1", "a.c", "a: # k\r\n  c: 7\r\nb: 1"),
        ("名: {é: 1} # 注\n", "名.é", "名: {é: 7} # 注\n"),
        ("a: 1\n\ufeff# k\nb: 2\n", "b", "a: 1\n\ufeff# k\nb: 7\n"),
        ("a:\x85 b: 1\nc: 2\n", "a.b", "a:\x85 b: 7\nc: 2\n"),
        ("a: 1 # k\u2028b: 2\n", "b", "a: 1 # k\u2028b: 7\n"),
    ],
)
def test_layouts(before, route, after):
    assert with_value(before, route.split("."), 7) == after


def test_an_interpolation_is_quoted_as_it_was_or_as_it_must_be():
    assert with_value("a: '${f:1,2}'", ["a"], "${f:7,2}") == "a: '${f:7,2}'"
    assert with_value("a: {}", ["a", "b"], "${f:7,2}") == "a: {b: '${f:7,2}'}"


def test_a_count_is_changed_at_its_anchor():
    assert with_value("a: &n 1\nb: *n\n", ["b"], 7, through_alias=True) == "a: &n 7\nb: *n\n"


NAMES = st.sampled_from(["a", "b", "c", "é k", "on"])
LEAVES = st.sampled_from([None, 1, 2.5, True, "", "x: #y", "two\nlines\n", "${a.b}", "長", [], [1, [2]], {}])
TREES = st.recursive(LEAVES, lambda inner: st.dictionaries(NAMES, inner, min_size=1), max_leaves=12)


@pytest.mark.slow
@settings(max_examples=80)
@given(
    data=st.dictionaries(NAMES, TREES, min_size=1),
    route=st.lists(NAMES, min_size=1, max_size=4),
    style=st.fixed_dictionaries(
        {
            "default_flow_style": st.sampled_from([True, False, None]),
            "default_style": st.sampled_from([None, None, '"', "|"]),
            "indent": st.sampled_from([2, 4]),
            "width": st.sampled_from([20, 200]),
            "line_break": st.sampled_from(["\n", "\r\n"]),
            "explicit_start": st.booleans(),
        }
    ),
    ended=st.booleans(),
)
def test_one_value_changes_whatever_the_style(data, route, style, ended):
    wanted = node = json.loads(json.dumps(data))  # Nothing in it is shared, so the text has no alias.
    text = "# A comment.\n" + yaml.safe_dump(wanted, allow_unicode=True, **style)
    text = text if ended or "|" in text else text.rstrip()
    for name in route[:-1]:
        if node.get(name) is None:
            node[name] = {}
        node = node[name]
        assume(isinstance(node, dict))
    assume(not isinstance(node.get(route[-1]), (dict, list)))
    node[route[-1]] = 7
    edited = with_value(text, route, 7)
    assert yaml.safe_load(edited) == wanted and edited.startswith("# A comment.\n")
