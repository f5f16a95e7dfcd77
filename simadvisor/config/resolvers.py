"""What the resolvers that simadvisor knows mean. It looks at the app's own, but calls and registers none.

An app's resolver is recognised by comparing its compiled code with the forms below, so a form must keep its exact
shape: one that only gives the same results would match nothing.
"""

from __future__ import annotations

import dis
import re
import sys
from types import FunctionType
from typing import Any, Callable, Mapping, NamedTuple, Sequence

from omegaconf import OmegaConf
from omegaconf.resolvers import oc

from simadvisor.config.interpolation import InterpolationError, RedefinedResolverError, is_interpolated
from simadvisor.errors import AdvisorError
from simadvisor.support.units import parse_count

Resolver = Callable[..., Any]


class _Registered(NamedTuple):
    function: object  # None if it cannot be seen, or is given its arguments in OmegaConf's legacy way.
    cached: bool  # It gives one result for all uses whose arguments are written alike.


def _if_statement(condition: Any, then: Any, otherwise: Any) -> Any:
    if condition:
        return then
    return otherwise


def _if_else_statement(condition: Any, then: Any, otherwise: Any) -> Any:
    if condition:
        return then
    else:
        return otherwise


def _contains_or_is_gpu_index(part: Any, device: Any) -> Any:
    """The `contains` of ManipTrans and its kin, whose device may be a bare index."""
    if isinstance(device, int):
        return device >= 0
    if isinstance(device, str):
        if "cuda" in device.lower():
            return True
        else:
            return part.lower() in device.lower()


# Each form is its own meaning. The first stands for a name that nobody has registered, since IsaacGymEnvs registers
# its resolvers only after Hydra's hooks, and `check` has no app at all.
_FORMS: Mapping[str, Sequence[Resolver]] = {
    "eq": (
        lambda left, right: str(left).lower() == str(right).lower(),
        lambda left, right: left.lower() == right.lower(),
        lambda left, right: left == right,
        lambda left, right: str(left) == str(right),
    ),
    "contains": (
        lambda part, whole: str(part).lower() in str(whole).lower(),
        lambda part, whole: part.lower() in whole.lower(),
        _contains_or_is_gpu_index,
    ),
    "if": (lambda condition, then, otherwise: then if condition else otherwise, _if_statement, _if_else_statement),
    "resolve_default": (
        lambda default, given: default if given == "" else given,
        lambda default, given: default if given is None else given,
        lambda default, given: default if given in ["", None] else given,
        lambda default, given: default if given in [None, ""] else given,
        lambda default, given: default if given is None or given == "" else given,
        lambda default, given: default if given is None or str(given) == "" else given,
    ),
}
# The ways in which apps wrap Python's `eval`. These are only compared, never called: `_product` stands in for them.
_EVAL_FORMS: Sequence[Resolver] = (lambda text: eval(text), lambda text: eval(text, {"__builtins__": {}}, {}))


def usual_meaning(name: str, built_in: Mapping[str, Resolver]) -> Resolver:
    """Returns our function for `name`. `built_in` has those of OmegaConf and Hydra, which need the config."""
    if name in _FORMS:
        return _FORMS[name][0]
    if name == "eval":
        return _product
    if name not in built_in:
        raise InterpolationError("it needs one of the app's own resolvers, which simadvisor does not run")
    return built_in[name]


def apps_meaning(name: str, built_in: Mapping[str, Resolver], written: Sequence[str]) -> Resolver:
    """Returns our function for what this process means by `name`, given arguments that are `written` so."""
    usual = usual_meaning(name, built_in)
    found = _registered(name)
    if found is None:
        return usual
    meaning = _recognised(name, found.function, usual)
    # A cache answers by the arguments' text, so it may hold the result for other values of theirs.
    if meaning is None or (found.cached and any(map(is_interpolated, written))):
        raise RedefinedResolverError(
            f"the app has registered its own `{name}` resolver, which simadvisor neither knows nor runs; "
            "set the key to a plain value"
        )
    return meaning


def _recognised(name: str, function: object, usual: Resolver) -> Resolver | None:
    if name in _FORMS:
        return next((form for form in _FORMS[name] if _has_form(function, form)), None)
    if name == "eval":
        is_usual = function is eval or any(_has_form(function, form) for form in _EVAL_FORMS)
    else:
        is_usual = _is_the_librarys_own(name, function)
    return usual if is_usual else None


def _product(text: object) -> int | float:
    """Many apps register `eval` in order to write 2**20. That much needs no code to be run."""
    refusal = InterpolationError("simadvisor runs no code, and takes `eval` only for products and powers")
    if "^" in str(text):  # A power in a count, but an exclusive or in Python.
        raise refusal
    try:
        count = parse_count(text, "")
    except AdvisorError:
        raise refusal from None
    return float(count) if re.search("[.eE]", str(text)) else count


def _registered(name: str) -> _Registered | None:
    """Returns what is registered as `name`, if anything. OmegaConf keeps it in the closure of a wrapper."""
    wrapper = OmegaConf._get_resolver(name)
    if wrapper is None:
        return None
    cells = dict(zip(wrapper.__code__.co_freevars, wrapper.__closure__ or ())) if type(wrapper) is FunctionType else {}
    if "resolver" not in cells or "use_cache" not in cells:
        return _Registered(None, cached=False)
    return _Registered(cells["resolver"].cell_contents, cells["use_cache"].cell_contents)


def _is_the_librarys_own(name: str, function: object) -> bool:
    """Whether `function` is what OmegaConf registers as `oc.*`, or Hydra as `hydra`."""
    if name != "hydra":
        return function is getattr(oc, name.partition(".")[2])
    # Hydra makes its resolver anew for each job, and a launcher may have pickled it.
    maker = getattr(sys.modules.get("hydra.core.utils"), "setup_globals", None)
    return maker is not None and type(function) is FunctionType and function.__code__ in maker.__code__.co_consts


def _has_form(function: object, form: Callable[..., Any]) -> bool:
    """Whether `function` is compiled to the same steps as `form`, whatever it and its parameters are called."""
    if type(function) is not FunctionType or function.__code__.co_argcount != form.__code__.co_argcount:
        return False
    steps = _steps(function)
    # A module may have an `eval` or a `str` of its own.
    shadows = any(action == "LOAD_GLOBAL" and name in function.__globals__ for action, name in steps)
    return not shadows and steps == _steps(form)


def _steps(function: Callable[..., Any]) -> list[tuple[str, object]]:
    return [(step.opname, _operand(step)) for step in dis.get_instructions(function.__code__)]


def _operand(step: dis.Instruction) -> object:
    """A local goes by its number. A constant goes by its value, since a docstring shifts the numbers."""
    if step.opcode in dis.hasconst:
        return repr(step.argval)
    return step.argval if step.opcode in dis.hasname else step.arg
