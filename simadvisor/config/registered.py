"""Looks at the resolvers that are registered with OmegaConf in this process. It calls none and registers none."""

from __future__ import annotations

import dis
import sys
from types import FunctionType
from typing import Any, Callable, NamedTuple


class Registered(NamedTuple):
    function: object  # None if it cannot be seen, or is given its arguments in OmegaConf's legacy way.
    cached: bool  # It gives one result for all uses whose arguments are written alike.


def find(name: str) -> Registered | None:
    """Returns what is registered as `name`, if anything. OmegaConf keeps it in the closure of a wrapper."""
    omegaconf = sys.modules.get("omegaconf")
    wrapper = omegaconf.OmegaConf._get_resolver(name) if omegaconf else None
    if wrapper is None:
        return None
    cells = dict(zip(wrapper.__code__.co_freevars, wrapper.__closure__ or ())) if type(wrapper) is FunctionType else {}
    if "resolver" not in cells or "use_cache" not in cells:
        return Registered(None, cached=False)
    return Registered(cells["resolver"].cell_contents, cells["use_cache"].cell_contents)


def is_the_librarys_own(name: str, function: object) -> bool:
    """Whether `function` is what OmegaConf registers as `oc.*`, or Hydra as `hydra`."""
    if name != "hydra":
        from omegaconf.resolvers import oc

        return function is getattr(oc, name.partition(".")[2])
    # Hydra makes its resolver anew for each job, and a launcher may have pickled it.
    maker = getattr(sys.modules.get("hydra.core.utils"), "setup_globals", None)
    return maker is not None and type(function) is FunctionType and function.__code__ in maker.__code__.co_consts


def has_form(function: object, form: Callable[..., Any]) -> bool:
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
