"""Maps URLs to paths under a mirror folder and back: `<mirror>/<scheme>/<host>/<URL path>`, as Isaac Lab does."""

from __future__ import annotations

import re
import sys
import tempfile
from pathlib import Path
from urllib.parse import quote, unquote

from simadvisor.support.paths import cache_dir
from simadvisor.support.sharing import without_credentials

_URL = re.compile(r"(https?|omniverse|s3)://(?:[^/?#]*@)?([^/?#]*)([^?#]*)", re.IGNORECASE)
# Names that Windows reserves in every folder.
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d|conin\$|conout\$) *(\.|$)", re.IGNORECASE)


def is_url(reference: str) -> bool:
    return _URL.match(reference) is not None


def redacted(reference: str) -> str:
    """Returns a URL without its password and query, either of which may be a secret; a path is returned whole."""
    return without_credentials(reference).partition("?")[0] if is_url(reference) else without_credentials(reference)


def downloads() -> Path:
    return cache_dir().absolute() / "downloads"


def mirrors() -> tuple[Path, Path]:
    """Returns Isaac Lab's mirror, then ours."""
    return Path(tempfile.gettempdir()), downloads()


def mirrored(url: str) -> tuple[str, ...]:
    """Returns the names that lead from a mirror to a URL's file. None of them can lead out of the mirror."""
    match = _URL.match(url)
    scheme, host, path = match.groups() if match else (url, "", "")
    names: list[str] = []
    for name in re.split(r"[/\\]", unquote(path)):
        if name == "..":
            del names[-1:]
        elif name.strip(". "):
            names.append(_file_name(name))
    # The port's colon is not allowed in a name on Windows.
    return (scheme.lower(), re.sub(r"[^\w.-]|^\.|^$", "_", host.lower()), *names)


def _file_name(name: str) -> str:
    if sys.platform != "win32":
        return re.sub(r"[:\0]", "_", name)
    name = re.sub(r'[<>:"|?*\0-\x1f]|[. ]$', "_", name)
    return f"_{name}" if _DEVICE.match(name) else name


def url_of(path: Path) -> str | None:
    """Returns the URL that a path under a mirror stands for."""
    for mirror in reversed(mirrors()):
        names = path.parts[len(mirror.parts) :] if mirror in path.parents else ()
        if len(names) > 2 and names[0] in ("http", "https", "omniverse"):
            host = re.sub(r"_(\d+)$", r":\1", names[1])
            return f"{names[0]}://{host}/{quote('/'.join(names[2:]), errors='replace')}"
    return None
