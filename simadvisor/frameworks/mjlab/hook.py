"""A running mjlab: its scene is built when its env has made a `Simulation`."""

from __future__ import annotations

import copy
import dataclasses
import enum
import math
import sys
import weakref
from pathlib import Path
from typing import Any, Callable, Iterable, Mapping

from simadvisor.config.objects import to_plain
from simadvisor.engines.base import Capacities
from simadvisor.engines.mjwarp import model
from simadvisor.errors import Unrecognised
from simadvisor.frameworks.common.mjwarp import CONTACTS, WarpSimulator, release_freed
from simadvisor.frameworks.hook import Listener, run_pattern
from simadvisor.support import patching

ENV_MODULE = "mjlab.envs.manager_based_rl_env"


@dataclasses.dataclass
class Start:
    """What the way in knows of the env that is being made."""

    env: Any
    log_folder: Path | None = None
    listener: Listener | None = None  # Its own, if another env is open. Else it has the job's.


starting: list[Start] = []  # It is emptied once that env has its simulator.
_followed: weakref.WeakKeyDictionary[Any, Listener] = weakref.WeakKeyDictionary()  # Open envs and their `Simulation`s.


def is_following() -> bool:
    return bool(_followed)


def install(listener: Callable[[], Listener]) -> None:
    if not starting:
        raise Unrecognised("no env of mjlab is being made")

    def _finish_init(original: Callable[..., None], sim: Any) -> None:
        if not starting:
            return original(sim)
        cfg, first = sim.cfg, sim.mj_data  # The engine refuses sizes that do not hold its first pose.
        cfg.njmax, cfg.nconmax = cfg.njmax and max(cfg.njmax, first.nefc), cfg.nconmax and max(cfg.nconmax, first.ncon)
        original(sim)
        start = starting.pop()
        own = _followed[start.env] = _followed[sim] = start.listener or listener()
        own.built(MjlabSimulator(sim, start, own.foreseen))
        own.started()

    def then(moment: str) -> Callable[..., Any]:
        def around(original: Callable[..., Any], owner: Any, /, *args: Any, **kwargs: Any) -> Any:
            answer, own = original(owner, *args, **kwargs), _followed.get(owner)
            if own and moment == "closing":
                for part in [part for part, one in _followed.items() if one is own]:
                    del _followed[part]
            if own:
                getattr(own, moment)()
            return answer

        return around

    module = sys.modules[ENV_MODULE]
    patching.wrap(module.Simulation, "_finish_init", _finish_init)
    patching.wrap(module.Simulation, "step", then("stepped"))
    patching.wrap(module.ManagerBasedRlEnv, "step", then("env_stepped"))
    patching.wrap(module.ManagerBasedRlEnv, "close", then("closing"))


class MjlabSimulator(WarpSimulator):
    def __init__(self, sim: Any, start: Start, foreseen: Callable[[], None]) -> None:
        self._sim, self._cfg, self._foreseen = weakref.ref(sim), start.env.cfg, foreseen
        self._can_use_graphs, self._first = sim.use_cuda_graph, sim.mj_data
        self.num_envs, self.log_folder, self.steps_an_action = sim.num_envs, start.log_folder, self._cfg.decimation
        self.device, self.on_gpu = str(sim.device), sim.wp_device.is_cuda

    def config(self, composed: dict[str, Any]) -> dict[str, Any]:
        return {**composed, "env": _plain(self._cfg)}

    def code(self) -> Iterable[str]:
        return filter(None, [sys.modules[ENV_MODULE].__file__])

    def resuming(self, learner: str, checkpoint: Path) -> Mapping[str, str | None]:
        run = run_pattern(checkpoint)  # mjlab matches the names as patterns.
        return {"--agent.resume": "True", "--agent.load-run": run, "--agent.load-checkpoint": checkpoint.name}

    def _parts(self) -> tuple[Any, Any, Any]:
        sim = self._sim()
        return (None, None, None) if sim is None else (sim.mj_model, sim.wp_model, sim.wp_data)

    def _use_graphs(self, wanted: bool | None = None) -> None:
        sim: Any = self._sim()
        sim.use_cuda_graph = sim.use_cuda_graph if wanted is None else wanted and self._can_use_graphs
        release_freed(sim.wp_device)
        sim.create_graph()

    def _needed_to_start(self) -> Capacities:
        return {"njmax": int(self._first.nefc), CONTACTS: int(self._first.ncon) * self.num_envs}

    def _resize(self, sizes: Capacities) -> None:
        super()._resize(sizes)
        sim: Any = self._sim()
        sim.data.clear_cache()
        sim.cfg.njmax, sim.cfg.nconmax = sizes["njmax"], math.ceil(sizes[CONTACTS] / self.num_envs)
        sim.cfg.contact_sensor_maxmatch = sim.wp_model.opt.contact_sensor_maxmatch


def plain_config(env: Any, agent: Any, device: str) -> dict[str, Any]:
    """Returns what `read` takes. Only the code of a task says what is in its scene, so one env of it is compiled."""
    scene = dataclasses.replace(copy.deepcopy(env.scene), num_envs=1)
    compiled = sys.modules["mjlab.scene"].Scene(scene, "cpu").compile()
    env.sim.mujoco.apply(compiled)
    facts = dataclasses.asdict(model.of_compiled(compiled))
    return {"env": _plain(env), "agent": _plain(agent), "device": device, "model": facts}


def _plain(cfg: Any) -> Any:
    """Returns a config object as its dump is read."""

    def simple(node: Any) -> Any:
        if isinstance(node, dict):
            return {str(key): simple(value) for key, value in node.items()}
        if isinstance(node, list):
            return [simple(value) for value in node]
        if isinstance(node, enum.Enum):
            return [simple(node.value)]
        if callable(node) and hasattr(node, "__name__"):
            return f"{node.__module__}.{node.__name__}"
        return node if isinstance(node, (bool, int, float, str)) else None

    return simple(to_plain(cfg))
