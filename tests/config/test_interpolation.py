"""The installed OmegaConf is the oracle: the same value, or an error from both."""

import random

import pytest
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from simadvisor.config.view import ConfigView
from simadvisor.errors import AdvisorError

pytestmark = pytest.mark.filterwarnings("ignore:In the sequence")

BASE = {
    "n": 7,
    "s": "gpu",
    "empty": "",
    "none": None,
    "unset": "???",
    "a-b": 1.5,
    "deep": {"list": [1, {"x": 2.5}], "key": "n", "near": "${.key}", "escaped": r"\${n}"},
    "numbered": {0: "zero"},
    "link": "${deep}",
    "made": "${oc.decode:'[1,2]'}",
}
REFUSED = "refused"


@pytest.fixture(autouse=True)
def environment(monkeypatch):
    monkeypatch.setenv("SET", "[3, ${n}]")
    monkeypatch.delenv("UNSET", raising=False)


def plain(value):
    if OmegaConf.is_config(value):
        return OmegaConf.to_container(value, resolve=True)
    if isinstance(value, dict):
        return {key: plain(entry) for key, entry in value.items()}
    return [plain(entry) for entry in value] if isinstance(value, list) else value


def both(text):
    """Returns our result and OmegaConf's, as `repr` so that 1, 1.0 and True differ."""
    data = {**BASE, "at": {"value": text, "sibling": 3}}
    try:
        ours = repr(ConfigView(data).get("at.value"))
    except AdvisorError:
        ours = REFUSED
    try:
        theirs = repr(plain(OmegaConf.create(data).at.value))
    except OmegaConfBaseException:
        theirs = REFUSED
    return ours, theirs


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (r"C:\\${s}", r"C:\gpu"),
        (r"C:\${s}", "C:${s}"),
        ("${oc.decode:'[1,2]'}", [1, 2]),
        ("${oc.decode:'{a: 1e3}'}", {"a": 1000.0}),
        ("${oc.decode:${oc.env:SET}}", [3, 7]),
        ("${oc.select:unset,5}", 5),
        ("${oc.select:unset}", None),
        ("${oc.select:none,5}", None),
        ("${oc.select:.sibling,5}", 3),
        ("${oc.select:made.0,5}", 5),
        ("${oc.select:missing, 1_000 }", 1000),
        ("${oc.select:missing,'a, b'}", "a, b"),
        ("${oc.select:missing,[1, '', null]}", [1, "", None]),
        ("${oc.env:UNSET,5}", "5"),
        ("${ n }", 7),
        ("${..n}", 7),
        ("${deep.list[1].x}", 2.5),
        ("${${deep.key}}", 7),
        ("${link.near}", "n"),
        ("${link.escaped}", "${n}"),
        ("a${n}b${none}", "a7bNone"),
    ],
)
def test_values_are_omegaconfs(text, value):
    assert both(text) == (repr(value), repr(value))


@pytest.mark.parametrize(
    "text",
    ["${n", "${}", "${n x}", "${...n}", "${unset}/a", "a${at}", "${oc.env:UNSET}", "${oc.decode:5}", "${oc.env:A,~/a}"],
)
def test_what_omegaconf_refuses_is_refused(text):
    assert both(text) == (REFUSED, REFUSED)


KEYS = [
    *("n", "s", "empty", "none", "a-b", "made", "made.0", "nowhere", "n.x", ".sibling", "..s", "deep.near"),
    *("deep", "deep.list", "deep.list.0", "deep.list[1].x", "deep.list.-1", "deep.list.2", "[deep][key]"),
    *("link", "link.escaped", "link.list.1", "numbered.0"),
]
WORDS = ["1", "-2", "1e3", "1_0", "007", ".5", "inf", "true", "NULL", "a b", "/a/b.urdf", r"a\,b", "c:d", "é", "", " "]
TEXTS = ["a", " ", "/", "$", "{", "}", "\\", "\\\\", r"\${n}", ":", ","]


def any_interpolation(rng, depth):
    kind = rng.randrange(7) if depth else 0
    if kind <= 1:
        return f"${{{rng.choice(KEYS)}}}"
    if kind == 2:
        return f"${{{rng.choice(['', 'deep.'])}{any_interpolation(rng, depth - 1)}}}"
    if kind == 3:
        return f"${{oc.env:{rng.choice(['SET', 'UNSET'])},{any_argument(rng, depth - 1)}}}"
    if kind == 4:
        return f"${{oc.decode:'{any_argument(rng, depth - 1)}'}}"
    key = rng.choice([*KEYS, "unset", "unset.x"])
    return f"${{oc.select:{repr(key) if '[' in key else key},{any_argument(rng, depth - 1)}}}"


def any_argument(rng, depth):
    kind = rng.randrange(7)
    if kind == 0:
        return f'"{any_text(rng, depth)}"'
    if kind == 1:
        return f"[{', '.join(any_argument(rng, max(depth - 1, 0)) for _ in range(rng.randrange(3)))}]"
    if kind == 2:
        return f"{{k: {any_argument(rng, max(depth - 1, 0))}}}"
    return any_interpolation(rng, depth) if kind == 3 else rng.choice(WORDS)


def any_text(rng, depth):
    count = rng.choice([1, 1, 2, 3])
    return "".join(any_interpolation(rng, depth) if rng.random() < 0.7 else rng.choice(TEXTS) for _ in range(count))


@pytest.mark.slow
def test_random_interpolations_agree_with_omegaconf():
    rng = random.Random(0)
    results = {text: both(text) for text in (any_text(rng, 2) for _ in range(400))}
    assert {text: pair for text, pair in results.items() if pair[0] != pair[1]} == {}
    refused = sum(ours == REFUSED for ours, _ in results.values())
    assert 50 < refused < len(results) - 150


def test_plain_arguments_agree_with_omegaconf():
    words = [*WORDS, "0", "10", "True", "nan", "Inf", "info", "e5", "a.0", "a/1e3", "_", "${n}", "${..s}", "${unset}"]
    texts = [f"${{oc.select:nowhere,{written}}}" for word in words for written in (word, f'"{word}"', f"{word},1")]
    assert [(text, ours) for text in texts for ours, theirs in [both(text)] if ours != theirs] == []


def test_an_empty_argument_raises_no_warning_in_the_app(recwarn):
    assert ConfigView({"x": "${resolve_default:4,}"}).count("x") == 4
    assert not recwarn


@pytest.mark.parametrize("link", ["${unset}", "${ unset }", "${.unset}"])
def test_a_mere_link_to_a_missing_value_is_missing_too(link):
    assert ConfigView({"unset": "???", "x": link}).get("x", 5) == 5
