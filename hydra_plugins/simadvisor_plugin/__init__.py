"""Gives every Hydra app the `advisor` config group. Each imports this at start-up, so it imports nothing of ours."""

import os
import sys

from hydra.core.config_search_path import ConfigSearchPath
from hydra.plugins.search_path_plugin import SearchPathPlugin

_SWEEP = (
    "simadvisor: NOT ADVISED. Hydra runs no callback of a group that is being swept, so no job of this sweep is "
    "checked. Use `+advisor=on advisor.mode=apply,report` instead."
)


class SimadvisorSearchPath(SearchPathPlugin):
    def manipulate_search_path(self, search_path: ConfigSearchPath) -> None:
        top = os.path.dirname(os.path.dirname(os.path.dirname(os.path.realpath(__file__))))
        packaged = os.path.join(top, "simadvisor", "_data")
        data = packaged if os.path.isdir(packaged) else top
        search_path.append("simadvisor", "file://" + os.path.join(data, "configs", "plugin"))
        # Nothing else of ours runs in such a sweep.
        if any(word.lstrip("+").startswith("advisor=") and {",", "("} & set(word) for word in sys.argv[1:]):
            print(_SWEEP, file=sys.stderr)
