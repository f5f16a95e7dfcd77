"""In the child process: loads a task's config as Isaac Lab 2 or 3 does for training, and never starts Isaac Sim."""

from __future__ import annotations

import importlib
import importlib.util
import os
import re
import sys
import traceback
from importlib import metadata
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

from simadvisor.frameworks.common.in_child import Inert, Refusal, reason
from simadvisor.frameworks.isaaclab.simulator import plain_config

_ENTRY = "_cfg_entry_point"
_LIBRARIES = ("rsl_rl", "rl_games", "skrl", "sb3")  # The most used first.
_KIT = ("omni", "carb", "isaacsim", "usdrt", "pxr", "Semantics")
_BROUGHT_BY_KIT = ("warp", "cv2", "hid")
_ASSET_ROOT = re.compile(r'asset_root\.cloud\s*=\s*"([^"]+)"')
_OLDEST_ASSET_ROOT = "https://omniverse-content-production.s3-us-west-2.amazonaws.com/Assets/Isaac/4.5"


def import_tasks() -> None:
    spec = importlib.util.find_spec("isaaclab")
    if not (spec and spec.origin):
        raise Refusal(f"{sys.executable} finds only a folder named `isaaclab`, and not Isaac Lab")
    package = Path(spec.origin).parent
    if not (package / "physics").is_dir():
        _stand_in_for_kit(package)
    importlib.import_module("isaaclab_tasks")
    sys.meta_path.append(_MISSING_LEARNERS)
    for entry in (entry for distribution in metadata.distributions() for entry in distribution.entry_points):
        if entry.group == "isaaclab.tasks" and entry.name != "simadvisor":
            entry.load()


def names() -> list[str]:
    return [name for name, spec in sys.modules["gymnasium"].registry.items() if f"env{_ENTRY}" in spec.kwargs]


def config(task: str, overrides: list[str], library: str | None) -> dict[str, Any]:
    given = sys.modules["gymnasium"].spec(task).kwargs
    offered = [key[: -len(_ENTRY)] for key in given if key.endswith(_ENTRY) and key != f"env{_ENTRY}"]
    if library and library not in offered:
        raise Refusal(f"it has no config for `{library}`. `--rl-library` can be {', '.join(offered) or 'none'}")
    usual = (one for one in (given.get("default_agent"), *_LIBRARIES, *offered) if one in offered)
    chosen, said = library or next(usual, None), ""
    if not library and len(offered) > 1:
        said = f"Of its learners ({', '.join(offered)}), {chosen} is taken."
    load = importlib.import_module("isaaclab_tasks.utils.parse_cfg").load_cfg_from_registry
    try:
        agent = chosen and load(task, f"{chosen}{_ENTRY}")
        if chosen in _MISSING_LEARNERS.packages:
            raise ModuleNotFoundError(f"No module named '{chosen}'")
    except Exception as error:
        if library:
            raise
        said = f"Its learner is left out, since that for {chosen} fails with {reason(error)}."
        agent = chosen = None
    agent_entry, hydra = chosen and f"{chosen}{_ENTRY}", sys.modules.get("isaaclab_tasks.utils.hydra")
    if hydra and hasattr(hydra, "register_task"):  # Isaac Lab 3 applies presets and plain overrides itself.
        env, agent, overrides = hydra.register_task(task, agent_entry, overrides=overrides)
    else:
        env = load(task, f"env{_ENTRY}")
    entry = given[f"env{_ENTRY}"]
    return {
        "config": {"env": plain_config(env), "agent": agent and plain_config(agent)},
        "left": overrides,
        "module": entry.partition(":")[0] if isinstance(entry, str) else entry.__module__,
        "learner": said,
        "agent_entry": agent_entry,
    }


def _stand_in_for_kit(package: Path) -> None:
    """Isaac Lab 2's configs import Kit's modules, which exist only once Kit runs. They use just one setting of it."""
    if not (package / "sim").is_dir():  # From pip, the real packages are extensions, which Kit would find.
        sys.path[:0] = map(str, sorted(package.glob("source/*")))
        package = package / "source" / "isaaclab" / "isaaclab"
    os.environ["PYTORCH_JIT"] = "0"  # It cannot compile a call of a stand-in.
    missing = [name for name in _BROUGHT_BY_KIT if importlib.util.find_spec(name) is None]
    for name in [name for name in sys.modules if name.partition(".")[0] in _KIT]:
        del sys.modules[name]
    sys.meta_path.insert(0, _StandIns({*_KIT, *missing}))
    apps = package.parents[2].glob("apps/isaaclab.python.kit")
    roots = (root for app in apps for root in _ASSET_ROOT.findall(app.read_text(errors="replace")))
    root = os.environ.get("ISAACSIM_ASSET_ROOT") or next(roots, _OLDEST_ASSET_ROOT)
    settings: Any = Inert()
    settings.get = lambda key: root if "asset_root" in key else None
    vars(importlib.import_module("carb.settings"))["get_settings"] = lambda: settings


class _StandIns:
    """Imports any module of these packages, with any member."""

    def __init__(self, packages: set[str]) -> None:
        self.packages = packages

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        loader: Any = self
        return ModuleSpec(name, loader, is_package=True) if name.partition(".")[0] in self.packages else None

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = Inert().__getattr__


class _MissingLearners(_StandIns):
    """A project may import the configs of all its learners at once, from its `agents`, though only one is installed."""

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        files = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe(1)))
        if "." not in name and Path(next(file for file in files if not file.startswith("<"))).parent.name == "agents":
            self.packages.add(name)
        return super().find_spec(name)


_MISSING_LEARNERS = _MissingLearners(set())
