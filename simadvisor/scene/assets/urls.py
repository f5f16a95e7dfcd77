"""Remote files: where the copy of a URL lies, and downloading it within limits on time, size and number.

A copy lies at `<mirror>/<scheme>/<host>/<URL path>`, as in Isaac Lab. Only a download imports the network's modules.
"""

from __future__ import annotations

import re
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import BinaryIO
from urllib.error import HTTPError
from urllib.parse import quote, unquote

from simadvisor.errors import AdvisorError
from simadvisor.scene.assets import limits
from simadvisor.support.files import replacing
from simadvisor.support.paths import cache_dir, cache_folder
from simadvisor.support.sharing import without_credentials
from simadvisor.support.units import MIB, format_size

_URL = re.compile(r"(https?|omniverse|s3)://(?:[^/?#]*@)?([^/?#]*)([^?#]*)", re.IGNORECASE)
# Names that Windows reserves in every folder.
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d|conin\$|conout\$) *(\.|$)", re.IGNORECASE)

_ABSENT = (403, 404, 410)  # S3 answers 403 for a file that is not there.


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


class Unreachable(Exception):
    """A URL gave no file. `lasting` is False if it may give one later."""

    def __init__(self, url: str, cause: object, lasting: bool) -> None:
        super().__init__(f"`{redacted(url)}` could not be downloaded: {cause}.")
        self.lasting = lasting


class Downloader:
    """Fetches the files of one asset, which share one budget."""

    def __init__(self) -> None:
        from urllib import request

        self._deadline = time.monotonic() + limits.DOWNLOAD_SECONDS
        self._bytes = self._requests = 0
        self._silent: set[str] = set()  # Hosts that gave no answer, and would cost as long a wait for each file.
        # Without the handlers for `ftp:` and `file:`, no redirect can lead to either.
        self._opener = request.OpenerDirector()
        for kind in ("Proxy", "Unknown", "HTTP", "HTTPS", "HTTPDefaultError", "HTTPRedirect"):
            self._opener.add_handler(getattr(request, f"{kind}Handler")())
        self._opener.add_handler(request.HTTPErrorProcessor())

    def fetch(self, url: str) -> Path:
        """Returns the cached copy. Raises Unreachable, or AdvisorError past a limit."""
        from http.client import HTTPException

        scheme, host, *names = mirrored(url)
        if scheme not in ("http", "https") or not names:
            raise Unreachable(url, "only files at http and https addresses can be", lasting=True)
        if host in self._silent:
            raise Unreachable(url, "its server gives no answer", lasting=False)
        self._requests += 1
        if self._requests > limits.DOWNLOAD_FILES:
            raise _over(url, f"{limits.DOWNLOAD_FILES:,} files")
        path = downloads().joinpath(scheme, host, *names)
        try:
            self._save_in_time(url, path)
        except HTTPError as error:
            error.close()
            raise Unreachable(url, f"the server answered {error.code}", error.code in _ABSENT) from error
        except (OSError, HTTPException, ValueError) as error:
            self._silent.add(host)
            # Other errors can quote the URL, with its secrets.
            cause = getattr(error, "reason", error) if isinstance(error, OSError) else type(error).__name__
            raise Unreachable(url, cause, lasting=False) from error
        return path

    def _save_in_time(self, url: str, path: Path) -> None:
        """A socket's time-out covers neither a name look-up nor a server that sends a byte now and then."""
        errors: list[Exception] = []

        def save(file: BinaryIO) -> None:
            try:
                self._save(url, file)
            except Exception as error:
                errors.append(error)

        with replacing(path, cache_folder("downloads")) as file:
            worker = threading.Thread(target=save, args=(file,), daemon=True)
            worker.start()
            worker.join(max(self._deadline - time.monotonic(), 0))
            if worker.is_alive() or time.monotonic() > self._deadline:
                raise _over(url, f"{limits.DOWNLOAD_SECONDS:g} s")
            if errors:
                raise errors[0]

    def _save(self, url: str, file: BinaryIO) -> None:
        address = quote(url, safe="%/:?#[]@!$&'()*+,;=~")
        with self._opener.open(address, timeout=limits.SILENCE_SECONDS) as response:
            while time.monotonic() <= self._deadline:
                if self._bytes + (response.length or 0) > limits.DOWNLOAD_BYTES:
                    raise _over(url, format_size(limits.DOWNLOAD_BYTES))
                chunk = response.read1(MIB)
                if not chunk:
                    break
                self._bytes += file.write(chunk)
            if response.length:
                raise OSError("the connection closed before the end of the file")


def _over(url: str, limit: str) -> AdvisorError:
    return AdvisorError(f"{redacted(url)}: the download is over the limit of {limit} for one asset.")
