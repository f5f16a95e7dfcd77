"""Version 1 of the scene file allows any text as a default, as in `${oc.env:ROBOTS,~/robots}`. OmegaConf does not."""

from __future__ import annotations

import re
from typing import Any

from simadvisor.config.view import ConfigView

_TEXT = r"""[^{}\[\],'"\\]"""
_UNUSUAL = rf"(?![\w\s/\-+.$%*@?|:]){_TEXT}"
_DEFAULT = re.compile(rf"(\$\{{oc\.(?:env|select):[\w.]+,\s*)((?={_TEXT}*?{_UNUSUAL}){_TEXT}+?)(\s*\}})", re.ASCII)
_LONGEST = 4096  # Characters in a value that is looked at.


def with_quoted_defaults(view: ConfigView) -> ConfigView:
    def quoted(node: Any) -> Any:
        if isinstance(node, dict):
            return {key: quoted(value) for key, value in node.items()}
        if isinstance(node, list):
            return list(map(quoted, node))
        return _DEFAULT.sub(r"\1'\2'\3", node) if _needs_quotes(node) else node

    return ConfigView(quoted(view.raw()), view.file) if any(_needs_quotes(one) for _, one in view.walk()) else view


def _needs_quotes(node: Any) -> bool:
    return isinstance(node, str) and len(node) <= _LONGEST and bool(_DEFAULT.search(node))
