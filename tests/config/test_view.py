import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from simadvisor.config.view import ConfigView, Context
from simadvisor.errors import AdvisorError

BASE = {"n": 7, "s": "gpu", "empty": "", "no": None, "deep": {"list": [1, {"x": 2.5}], "key": "n"}}


def test_only_what_is_asked_for_is_resolved():
    assert ConfigView({"a": {"bad": "${nowhere}", "good": 1, "unset": "???"}}).count("a.good") == 1


def test_a_link_to_a_block_is_followed_without_resolving_the_rest_of_it():
    view = ConfigView({"block": {"good": "${.n}", "n": 1, "bad": "${mine:}", "text": r"\${n}"}, "link": "${block}"})
    assert view.names("link") == ["good", "n", "bad", "text"]
    assert (view.count("link.good"), view.text("link.text")) == (1, "${n}")


def test_a_resolvers_result_can_be_looked_into():
    view = ConfigView({"x": "${oc.decode:'{a: [1, ${n}]}'}", "n": 2})
    assert (view.names("x.a"), view.count("x.a.1")) == (["0", "1"], 2)


def test_a_link_to_a_missing_value_is_missing_and_any_other_use_is_refused():
    view = ConfigView({"unset": "???", "link": "${unset}", "path": "${link}/arm.urdf", "same": "${eq:${unset},gpu}"})
    assert view.count("link", 5) == 5
    for key in ("path", "same"):
        with pytest.raises(AdvisorError, match=r"still `\?\?\?`"):
            view.get(key)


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
        {"x": "${oc.select:y," + "[" * 5000},
        {"x": "${y}" * 400, "y": "y" * 60_000},
        {"x": "${y}" * 400, "y": list(range(9000))},
        {"x": "${oc.decode:${y}}", "y": r"\${oc.decode:\${y}}"},
        {"x": "${k0}", **{f"k{i}": f"${{k{i + 1}}}" for i in range(60)}, "k60": 1},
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


def test_the_environment_stays_out_of_them_behind_a_link_or_a_decode(monkeypatch):
    monkeypatch.setenv("TOKEN", "hunter2{")
    view = ConfigView({"run": {"name": "${oc.env:TOKEN}"}, "link": "${run}", "n": "${oc.decode:${run.name}}"})
    assert view.label("link.name") == "${oc.env:TOKEN}"
    with pytest.raises(AdvisorError, match="cannot parse") as caught:
        view.count("n")
    assert "hunter2" not in str(caught.value)


def test_typed_knows_prefixes_dicts_and_hidden_arguments():
    context = Context(overrides=("++a.b=1", "c={d: 2}", "~e.f"), argv=("--headless", "env.g=3"))
    assert [context.typed(key) for key in ("a.b", "c.d", "env.g", "e.f", "a.bb", "c.x")] == [True] * 3 + [False] * 3


PIECES = ["${", "${n}", "${s}", "${oc.select:", "${deep", *"}}:,.'\"[]\\ nx1\0", "deep", "oc.env"]


def by_omegaconf(data):
    """Returns `x` as OmegaConf resolves it, in a list; or an empty list if OmegaConf refuses it."""
    try:
        return [OmegaConf.to_container(OmegaConf.create(data), resolve=True)["x"]]
    except OmegaConfBaseException:
        return []


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:In the sequence")
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
@example("${n")
@example("${n}}")
@example("${oc.select:x1,'}")
@example("\\\\${s}")
def test_any_text_gives_omegaconfs_value_or_one_message(text):
    data = {**BASE, "x": text}
    view = ConfigView(data, "a.yaml")
    expected = by_omegaconf(data)
    if expected:
        assert [view.get("x")] == expected
    else:
        with pytest.raises(AdvisorError, match=r"^a\.yaml: `x` .*cannot be resolved"):
            view.get("x")
        assert view.label("x") == text
