"""Runs in Isaac Lab 3. Pastes lines into a subclass of each task's config, and prints the values that a run would get.

Its input is a JSON list of the task, the presets, the lines and the keys to print.
"""

import json
import sys

import isaaclab_tasks  # noqa: F401
from isaaclab.utils.configclass import configclass
from isaaclab_tasks.utils.hydra import resolve_presets
from isaaclab_tasks.utils.parse_cfg import load_cfg_from_registry

CLASS = "@configclass\nclass Pasted(Base):\n    def __post_init__(self):\n        super().__post_init__()\n"

found = []
for task, presets, lines, keys in json.load(sys.stdin):
    names = {"configclass": configclass, "Base": type(load_cfg_from_registry(task, "env_cfg_entry_point"))}
    exec(CLASS + lines, names)
    env = resolve_presets(names["Pasted"](), presets)
    found.append({key: eval(key, {"env": env}) for key in keys})
print(json.dumps(found))
