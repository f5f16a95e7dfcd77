"""Isaac Lab 1, 2 and 3: the scene is built when its `SimulationContext` is first reset."""

from __future__ import annotations

import contextlib
import inspect
import os
import sys
import weakref
from types import ModuleType
from typing import Any, Callable, Iterable, Iterator

from simadvisor.errors import Unrecognised
from simadvisor.frameworks.hook import Listener
from simadvisor.frameworks.isaaclab.newton import NewtonSimulator
from simadvisor.frameworks.isaaclab.own_env import StandIn
from simadvisor.frameworks.isaaclab.simulator import PACKAGES, LabSimulator
from simadvisor.support import patching


def install(listener: Callable[[], Listener]) -> None:
    """Raises Unrecognised if there is nothing to hook into."""
    package = next((name for name in PACKAGES if name in sys.modules), None)
    if package is None:
        raise Unrecognised("Isaac Lab is not loaded in this process")
    name = f"{package}.sim.simulation_context"
    files = (os.path.join(one, "sim", "simulation_context.py") for one in getattr(sys.modules[package], "__path__", ()))
    if name not in sys.modules and not any(map(os.path.exists, files)):
        raise Unrecognised(f"this Isaac Lab has no `{name}`")
    patching.when_imported(name, lambda module: _patch(module, package, listener))


def _patch(module: ModuleType, package: str, listener: Callable[[], Listener]) -> None:
    seen: weakref.WeakSet[Any] = weakref.WeakSet()
    followed: weakref.WeakSet[Any] = weakref.WeakSet()  # The env whose simulator the listener has.
    in_env_step = False

    def follow(sim: Any) -> LabSimulator:
        env = env_of(sim, package)
        if getattr(getattr(sim.cfg, "physics", None), "solver_cfg", None) is None:
            simulator = LabSimulator(sim, env, package)
        else:
            simulator = NewtonSimulator(sim, env, package, lambda: listener().foreseen())
        patching.wrap(type(env), "close", close_env)
        patching.wrap(type(env), "step", step_env)
        followed.clear()
        followed.add(env)
        return simulator

    def reset(original: Callable[..., Any], sim: Any, /, *args: Any, **kwargs: Any) -> Any:
        try:
            first = sim not in seen and not (*args, kwargs.get("soft"))[0]
            simulator = follow(sim) if first else None
        except Exception as error:
            listener().unrecognised(str(error))
            first, simulator = True, None
        if first:
            seen.add(sim)
        if simulator is None:
            return original(sim, *args, **kwargs)
        with _letting_kit_exit(sim, half_made=followed):
            if not simulator.is_sized_once_made:
                listener().built(simulator)
            answer = original(sim, *args, **kwargs)
            if simulator.is_sized_once_made:
                listener().built(simulator)
            listener().started()
        return answer

    def step(original: Callable[..., Any], sim: Any, /, *args: Any, **kwargs: Any) -> Any:
        answer = original(sim, *args, **kwargs)
        with _letting_kit_exit(sim):
            listener().stepped()
            if not in_env_step:  # A reset may step the engine, and so may the script.
                listener().env_stepped()
        return answer

    def step_env(original: Callable[..., Any], env: Any, /, *args: Any, **kwargs: Any) -> Any:
        nonlocal in_env_step
        if in_env_step or env not in followed:
            return original(env, *args, **kwargs)
        in_env_step = True
        try:
            answer = original(env, *args, **kwargs)
        finally:
            in_env_step = False
        with _letting_kit_exit(env.sim):
            listener().env_stepped()
        return answer

    def close_env(original: Callable[..., Any], env: Any, /, *args: Any, **kwargs: Any) -> Any:
        with listener().undisturbed():  # An env that is half closed fails in its finaliser.
            if env in followed:  # It drops its scene, and may stop the engine, before it clears the simulator.
                listener().closing()
            return original(env, *args, **kwargs)

    def clear_instance(original: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        listener().closing()
        return original(*args, **kwargs)

    context, wrappers = getattr(module, "SimulationContext", None), (reset, step, clear_instance)
    if not all(hasattr(context, one.__name__) for one in wrappers):
        listener().unrecognised(f"`{module.__name__}` is not as it was in Isaac Lab 1 to 3")
        return
    for one in wrappers:
        patching.wrap(context, one.__name__, one)


@contextlib.contextmanager
def _letting_kit_exit(sim: Any, half_made: Iterable[Any] = ()) -> Iterator[None]:
    """Closing Kit stops its timeline. Until the simulator is cleared, Isaac Lab 1 and 2 then hang, or exit with 0."""
    try:
        yield
    except SystemExit:
        for env in half_made:  # Its finaliser would fail with a traceback.
            env._is_closed = True
        if getattr(sim, "_app_control_on_stop_handle", None) is not None:
            with contextlib.suppress(Exception):
                sim.cfg.create_stage_in_memory = False  # Else closing the env updates Kit, which then exits with 0.
                sim.clear_instance()
        raise


def env_of(sim: Any, package: str) -> Any:
    """The simulator does not know its env, which is among the callers."""
    frame = inspect.currentframe()
    while frame is not None:
        if frame.f_code.co_varnames[:1] == ("self",):
            held = getattr(frame.f_locals.get("self"), "__dict__", {})
            if (
                held.get("sim") is sim
                and "scene" in held
                and hasattr(getattr(held.get("cfg"), "scene", None), "replicate_physics")
            ):
                return frame.f_locals["self"]
        frame = frame.f_back
    sim._simadvisor_env = StandIn(sim, package)  # It must live as long as the simulator.
    return sim._simadvisor_env
