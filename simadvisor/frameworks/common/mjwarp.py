"""What the frameworks on MuJoCo Warp share: capacities that are given for each env, and the running engine."""

from __future__ import annotations

import abc
import functools
import math
import sys
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Callable, Mapping

from simadvisor.config.view import ConfigView, Context
from simadvisor.engines.base import Capacities
from simadvisor.engines.gauge import Gauge
from simadvisor.engines.mjwarp import MjWarp, model
from simadvisor.frameworks.hook import Simulator
from simadvisor.job.settings import Settings

if TYPE_CHECKING:
    from simadvisor.engines.mjwarp.gauge import WarpGauge

CONTACTS = "naconmax"  # A config gives it for each env, as `nconmax`.
_DEFAULTS = {"njmax": 64, CONTACTS: 48}


@dataclass(frozen=True)
class WorldSettings(Settings):
    """`current` is for `num_envs`, and has only the buffers that have a size of their own."""

    num_envs: int = 1
    scaled: frozenset[str] = frozenset({CONTACTS, "naccdmax"})  # The totals that follow the env count.

    def at(self, num_envs: int) -> Settings:
        if num_envs == self.num_envs:
            return self
        totals = {key: self._each(size) * num_envs for key, size in self.current.items() if key in self.scaled}
        return replace(self, current={**self.current, **totals}, num_envs=num_envs)

    def realise(self, wanted: Capacities) -> Capacities:
        sizes = dict(super().realise(wanted))
        sizes[CONTACTS] = self._each(sizes[CONTACTS]) * self.num_envs
        if "rigid_contact_max" in sizes:  # Newton needs room to hand all of them back.
            sizes["rigid_contact_max"] = max(sizes["rigid_contact_max"], sizes[CONTACTS])
        return sizes

    def as_written(self, key: str, value: int) -> int:
        return self._each(value) if key == CONTACTS else value

    def with_values(self, values: Mapping[str, float]) -> Settings:
        given = {key: size for key, size in values.items() if key != "nconmax"}
        return super().with_values({**given, CONTACTS: values["nconmax"] * self.num_envs} if given != values else given)

    def _each(self, total: int) -> int:
        return math.ceil(total / self.num_envs)


def read_settings(
    view: ConfigView, context: Context, keys: Mapping[str, str], count_key: str, count: int
) -> WorldSettings:
    """`keys` are by the buffer's name. Those that the config lacks cannot be written."""
    keys = {name: key for name, key in keys.items() if view.has(key)}
    given = {name: size for name, key in keys.items() if (size := view.count(key)) is not None}
    current = {**_DEFAULTS, **given}
    current[CONTACTS] *= count
    in_reach = {"naccdmax": current[CONTACTS]} if context.live else {}  # The plugin will size it on the built scene.
    return WorldSettings(
        current={**current, **in_reach},
        reachable=frozenset(in_reach),
        keys={name: view.path(key) for name, key in keys.items()},
        num_envs_key=view.path(count_key),
        typed=frozenset(name for name, key in keys.items() if context.typed(view.path(key))),
        assumed=frozenset(_DEFAULTS).difference(given),
        num_envs=count,
        scaled=WorldSettings.scaled | ({"rigid_contact_max"} - given.keys()),
    )


class WarpSimulator(Simulator):
    """The engine has allocated its buffers and taken no step. They can be given any size at any time."""

    may_lower = True
    _foreseen: Callable[[], None]  # As in `Listener`.
    _gauge: WarpGauge | None = None

    @abc.abstractmethod
    def _parts(self) -> tuple[Any, Any, Any]:
        """Returns the `mujoco.MjModel`, and the engine's `Model` and `Data`. All are None once they are gone."""

    @abc.abstractmethod
    def _use_graphs(self, wanted: bool | None = None) -> None:
        """Drops the CUDA graphs, and has them captured again if they are wanted. None leaves that as it is."""

    @functools.cached_property
    def _model(self) -> model.Model:
        return model.of_compiled(self._parts()[0])

    def engine(self) -> MjWarp:
        return MjWarp(tuple(self.capacities()), compiled=self._model)

    def capacities(self) -> Capacities:
        _, engine, data = self._parts()
        sizes = {
            "njmax": data.njmax,
            "njmax_nnz": data.njmax_nnz if engine.is_sparse else None,
            CONTACTS: data.naconmax,
            "naccdmax": data.naccdmax if self._model.convex_bytes and engine.opt.run_collision_detection else None,
            "contact_sensor_maxmatch": engine.opt.contact_sensor_maxmatch if self._model.contact_sensors else None,
        }
        return {name: int(size) for name, size in sizes.items() if size is not None}

    def write(self, capacities: Capacities) -> None:
        self._resize({**self.capacities(), **capacities})
        if self._gauge:
            self._gauge.resized(self.capacities())
        self._use_graphs()

    def gauge(self) -> Gauge:
        from simadvisor.engines.mjwarp.gauge import WarpGauge  # It imports the engine.

        self._gauge = WarpGauge(lambda: self._parts()[2], self.capacities(), self._needed_to_start())
        self._use_graphs()
        return self._gauge

    def prepare_to_grow(self) -> None:
        if self._gauge and not self.obstacle_to_growth():
            self._gauge.foresee(self._foreseen, self._use_graphs)

    def obstacle_to_growth(self) -> str | None:
        return None

    def grow(self, capacities: Capacities) -> None:
        assert self._gauge is not None
        self.write(capacities)
        self._gauge.look_again()

    def has_blown_up(self) -> bool:
        return bool(self._gauge and self._gauge.has_blown_up)

    def _needed_to_start(self) -> Capacities:
        return {}

    def _resize(self, sizes: Capacities) -> None:
        from simadvisor.engines.mjwarp.resize import resize

        resize(*self._parts(), sizes)


def release_freed(device: Any) -> None:
    """Has Warp's pool return what was freed, which by itself it never does during training.

    It does so only when the whole device is waited for, and not even then once cuBQL has built a mesh's tree.
    """
    warp = sys.modules["warp"]
    if warp.is_mempool_enabled(device):
        kept = warp.get_mempool_release_threshold(device)
        warp.set_mempool_release_threshold(device, 0)
        warp.synchronize_device(device)
        warp.set_mempool_release_threshold(device, kept)
