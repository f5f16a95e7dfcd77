import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from omegaconf import OmegaConf

from simadvisor.config.view import ConfigView, Context
from simadvisor.errors import AdvisorError

BASE = {"n": 7, "s": "gpu", "empty": "", "no": None, "deep": {"list": [1, {"x": 2.5}], "key": "n"}}


@pytest.mark.parametrize(
    "text",
    [
        "${n}",
        "${ n }",
        "${..n}",
        "${.sibling}",
        "a${n}b${s}",
        "${deep.list[1].x}",
        "${deep.list.0}",
        "${deep}",
        "${${deep.key}}",
        r"\${n}",
        r"C:\robots\${s}".replace("\\$", "/$"),
        "${oc.select:missing,12}",
        "${oc.select:missing, 1e3 }",
        "${oc.select:missing,'a, b'}",
        '${oc.select:missing,"${n} m"}',
        "${oc.select:missing,[1, two, null]}",
        "${oc.select:missing,True}",
        "${oc.select:missing,1_000}",
        "${oc.select:missing,/a/b.urdf}",
        "${oc.select:n,12}",
        "${oc.env:SIMADVISOR_UNSET,5}",
        "${oc.decode:${oc.env:SIMADVISOR_UNSET,5}}",
    ],
)
def test_interpolations_agree_with_omegaconf(text):
    data = {**BASE, "at": {"value": text, "sibling": 3}}
    assert (
        ConfigView(data).get("at.value") == OmegaConf.to_container(OmegaConf.create(data), resolve=True)["at"]["value"]
    )


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ('${eq:${s},"GPU"}', True),
        ('${contains:"cuda",${s}}', False),
        ("${if:${empty},1,2}", 2),
        ("${resolve_default:4096,${empty}}", 4096),
        ("${resolve_default:4096,${n}}", 7),
        ("${eval:'2**${n}'}", 128),
    ],
)
def test_the_apps_resolvers_work_without_being_registered(text, value):
    assert ConfigView(OmegaConf.create({**BASE, "value": text})).get("value") == value
    assert not any(map(OmegaConf.has_resolver, ("eq", "contains", "if", "resolve_default", "eval")))


def test_a_resolver_that_the_app_registered_is_never_called():
    calls = []
    OmegaConf.register_new_resolver("simadvisor_test_run", calls.append, replace=True)
    with pytest.raises(AdvisorError, match=r"a\.yaml: `x` is .* own resolvers"):
        ConfigView(OmegaConf.create({"x": "${simadvisor_test_run:1}"}), "a.yaml").count("x")
    assert not calls


def test_eval_runs_no_code(tmp_path):
    with pytest.raises(AdvisorError, match="runs no code"):
        ConfigView({"x": f"${{eval:\"open('{tmp_path}/ran', 'w')\"}}"}).count("x")
    assert not list(tmp_path.iterdir())


def test_only_what_is_asked_for_is_resolved():
    assert ConfigView({"a": {"bad": "${nowhere}", "good": 1, "unset": "???"}}).count("a.good") == 1


def test_a_part_of_a_config_may_refer_to_the_rest():
    view = ConfigView(OmegaConf.create({"n": 5, "task": {"env": {"count": "${...n}"}}}).task)
    assert (view.count("env.count"), view.path("env.count")) == (5, "env.count")


@pytest.mark.parametrize("written", [524288, "524_288", 5.24288e5, "2**19", "512*1024"])
def test_counts_may_be_written_as_people_write_them(written):
    assert ConfigView({"x": written}).count("x") == 524288


@pytest.mark.slow
@pytest.mark.parametrize(
    "data",
    [
        {"x": "${x}"},
        {"x": "${y}", "y": "${x}"},
        {"x": {"y": "${x}"}},
        {"x": "${" * 5000},
        {"x": "${k0}", **{f"k{i}": f"${{k{i + 1}}}" * 9 for i in range(30)}, "k30": ""},
        {"x": "${k0}", **{f"k{i}": f"${{k{i + 1}}}" * 9 for i in range(30)}, "k30": "lol"},
    ],
)
def test_loops_and_bombs_are_refused(data):
    with pytest.raises(AdvisorError, match=r"a\.yaml: `x`"):
        ConfigView(data, "a.yaml").get("x")


def test_the_environment_stays_out_of_labels_and_errors(monkeypatch):
    monkeypatch.setenv("TOKEN", "hunter2")
    view = ConfigView({"direct": "${oc.env:TOKEN}", "name": "run-${direct}"})
    assert (view.text("name"), view.label("name")) == ("run-hunter2", "run-${direct}")
    with pytest.raises(AdvisorError, match="environment variable") as caught:
        view.count("name")
    assert "hunter2" not in str(caught.value)


def test_typed_knows_prefixes_dicts_and_hidden_arguments():
    context = Context(overrides=("++a.b=1", "c={d: 2}", "~e.f"), argv=("--headless", "env.g=3"))
    assert [context.typed(key) for key in ("a.b", "c.d", "env.g", "e.f", "a.bb", "c.x")] == [True] * 3 + [False] * 3


PIECES = [
    "${",
    "}",
    ":",
    ",",
    ".",
    "'",
    '"',
    "[",
    "]",
    "\\",
    " ",
    "n",
    "x",
    "deep",
    "eq",
    "if",
    "oc.env",
    "eval",
    "1",
    "\0",
]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_gives_a_value_or_one_message(text):
    view = ConfigView({**BASE, "x": text})
    with contextlib.suppress(AdvisorError):
        assert view.get("x") == text or "${" in text or text == "???"
    assert isinstance(view.label("x", ""), str)
