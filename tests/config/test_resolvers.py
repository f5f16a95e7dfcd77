"""The app's resolvers: understood if they have a known form, refused if not, and never called."""

import functools
import operator
import sys

import pytest
from hydra.core.utils import setup_globals
from omegaconf import OmegaConf
from omegaconf.basecontainer import BaseContainer

import simadvisor
from simadvisor.config.view import ConfigView
from simadvisor.errors import AdvisorError
from simadvisor.frameworks import load

pytestmark = pytest.mark.filterwarnings("ignore:.*register_.*resolver")

BASE = {"n": 7, "s": "gpu", "empty": "", "none": None, "hydra": {"runtime": {"cwd": "/runs"}}}
USES = {
    "eq": ["${eq:${s},GPU}", "${eq:${s},gpu}", "${eq:a,b}"],
    "contains": ["${contains:CUDA,'cuda:0'}", "${contains:cuda,${s}}", "${contains:gpu,'cuda:0'}"],
    "if": ["${if:${empty},1,2}", "${if:${n},1,2}"],
    "resolve_default": [f"${{resolve_default:4096,${{{key}}}}}" for key in ("empty", "none", "n")],
    "eval": ["${eval:'2**${n}'}", "${eval:'1e3 * 2'}"],
    "oc.env": ["${oc.env:SIMADVISOR_UNSET,1}"],
    "oc.select": ["${oc.select:n}"],
    "oc.decode": ["${oc.decode:'1'}"],
    "hydra": ["${hydra:runtime.cwd}"],
}


@pytest.fixture
def register(monkeypatch):
    """Registers resolvers for one test."""
    monkeypatch.setattr(BaseContainer, "_resolvers", dict(BaseContainer._resolvers))
    return functools.partial(OmegaConf.register_new_resolver, replace=True)


def ours(text):
    return ConfigView({**BASE, "x": text}, "a.yaml").get("x")


def documented_if(test: object, yes: object, no: object) -> object:
    """A docstring and annotations change nothing."""
    if test:
        return yes
    else:
        return no


def takes_an_index(word, where):
    if isinstance(where, int):
        return where >= 0
    if isinstance(where, str):
        if "cuda" in where.lower():
            return True
        else:
            return word.lower() in where.lower()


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
def test_the_usual_resolvers_work_without_being_registered(text, value):
    before = dict(BaseContainer._resolvers)
    assert ours(text) == value
    assert before == BaseContainer._resolvers


@pytest.mark.parametrize(
    ("name", "function"),
    [
        # IsaacGymEnvs and OmniIsaacGymEnvs.
        ("eq", lambda p, q: p.lower() == q.lower()),
        ("contains", lambda p, q: p.lower() in q.lower()),
        ("if", lambda p, q, r: q if p else r),
        ("resolve_default", lambda p, q: p if q == "" else q),
        # Their forks, and other apps.
        ("eq", lambda p, q: p == q),
        ("eq", lambda p, q: str(p).lower() == str(q).lower()),
        ("contains", takes_an_index),
        ("if", documented_if),
        ("resolve_default", lambda p, q: p if q in ["", None] else q),
        ("resolve_default", lambda p, q: p if q is None else q),
        ("eval", eval),
        ("eval", lambda p: eval(p)),
        ("eval", lambda p: eval(p, {"__builtins__": {}}, {})),
    ],
)
def test_a_known_form_gives_the_apps_value_without_being_called(register, name, function):
    register(name, function)
    theirs = [OmegaConf.create({**BASE, "x": text}).x for text in USES[name]]
    called, before = [], sys.getprofile()
    sys.setprofile(lambda frame, event, builtin: called.append(builtin if event == "c_call" else id(frame.f_code)))
    try:
        values = [ours(text) for text in USES[name]]
    finally:
        sys.setprofile(before)
    assert repr(values) == repr(theirs)
    assert called and (eval if function is eval else id(function.__code__)) not in called


@pytest.mark.parametrize("name", USES)
def test_another_meaning_is_refused_and_not_called(register, name):
    assert ours(USES[name][0]) is not None
    calls = []
    register(name, lambda *arguments: calls.append(arguments))
    with pytest.raises(AdvisorError, match=rf"a\.yaml: `x` is .* registered its own `{name}` resolver"):
        ours(USES[name][0])
    assert not calls


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("if", lambda p, q, r: r if p else q),
        ("if", lambda p, q, r: q if p == "True" else r),
        ("eq", lambda p, q: p.upper() == q.lower()),
        ("eq", lambda p, q: p.lower() != q.lower()),
        ("eq", functools.partial(operator.ne)),
        ("contains", lambda p, q: q.lower() in p.lower()),
        ("resolve_default", lambda p, q: p if q == "auto" else q),
        ("resolve_default", lambda q, p: p if q == "" else q),
        ("eval", eval("lambda p: eval(p)", {"eval": len})),
    ],
)
def test_a_near_miss_is_not_taken_for_a_known_form(register, name, function):
    register(name, function)
    with pytest.raises(AdvisorError, match="registered its own"):
        ours(USES[name][0])


def test_a_cached_resolver_is_trusted_only_with_fixed_arguments(register):
    register("eval", eval, use_cache=True)
    assert ours("${eval:'2**7'}") == 128
    with pytest.raises(AdvisorError, match="registered its own"):
        ours("${eval:'2**${n}'}")


def test_hydras_own_resolver_is_known(register):
    setup_globals()
    assert OmegaConf.has_resolver("hydra") and ours("${hydra:runtime.cwd}") == "/runs"


def test_a_resolver_of_another_name_is_never_called(register):
    calls = []
    register("mine", calls.append)
    with pytest.raises(AdvisorError, match=r"a\.yaml: `x` is .* own resolvers"):
        ConfigView(OmegaConf.create({"x": "${mine:1}"}), "a.yaml").count("x")
    assert not calls


def test_eval_runs_no_code(tmp_path):
    for code in (f"open('{tmp_path}/ran', 'w')", "2^19"):
        with pytest.raises(AdvisorError, match="runs no code"):
            ours(f'${{eval:"{code}"}}')
    assert not list(tmp_path.iterdir())


def test_our_own_task_tables_keep_the_usual_meanings(register, gym):
    before = load(str(gym), ["task.name=ShadowHand"]).scene
    register("if", lambda p, q, r: r if p else q)
    assert load(str(gym), ["task.name=ShadowHand"]).scene == before


def test_the_api_does_not_guess_an_env_count_that_the_app_computes(register):
    config = OmegaConf.create({"num_envs": "${if:true,64,65536}", "physx": {"gpu_max_rigid_patch_count": 9}})
    register("if", lambda p, q, r: r if p else q)
    with pytest.raises(AdvisorError, match=r"`num_envs` is .* its own `if`"):
        simadvisor.check(config)
