"""Builds the task that a request names, or says why it cannot."""

from __future__ import annotations

import importlib
import sys
from typing import Any, Iterator

from simadvisor.frameworks.common.in_child import Inert, Refusal, forget_simadvisor, reason


def build(request: dict[str, Any]) -> Iterator[dict[str, Any]]:
    try:
        importlib.import_module("torch")  # First, since under conda it may need a newer C++ library than SAPIEN finds.
        _replace_renderer()
        from simadvisor.frameworks.maniskill.child import task
    except ImportError as error:
        raise Refusal(f"{sys.executable} cannot import ManiSkill: {error}") from error
    forget_simadvisor()
    try:
        yield from task.answers(request)
    except Exception as error:
        if str(sys.modules["mani_skill"].ASSET_DIR) not in str(error):
            raise
        advice = "simadvisor never downloads assets; `python -m mani_skill.utils.download_asset` does"
        raise Refusal(f"{reason(error)}. {advice}") from error


def _replace_renderer() -> None:
    """Even a material needs a Vulkan device. Call this before ManiSkill is imported, which keeps its own references."""
    import sapien

    names = [name for name in dir(sapien.render) if name.startswith("Render")]
    inert = {id(getattr(sapien.render, name)): type(name, (Inert,), {}) for name in names}
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] == "sapien":
            for attribute, value in list(vars(module).items()):
                if id(value) in inert:
                    setattr(module, attribute, inert[id(value)])

    entity = sapien.Entity
    find, add = entity.find_component_by_type, entity.add_component
    entity.find_component_by_type = lambda self, cls: cls() if issubclass(cls, Inert) else find(self, cls)
    entity.add_component = lambda self, component: self if isinstance(component, Inert) else add(self, component)
    sapien.Scene.render_system = property(lambda _: Inert())
