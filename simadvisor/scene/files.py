"""The asset files of one scene."""

from __future__ import annotations

from pathlib import Path
from typing import Mapping

from simadvisor.assets.model import Asset
from simadvisor.assets.read import read
from simadvisor.job.spec import Loading, SceneSpec
from simadvisor.scene.locating import locate_files


class Files:
    """Reads each file once, however many actors use it and however often the scene is built."""

    def __init__(
        self,
        spec: SceneSpec,
        located: Mapping[str, Path | None] | None = None,
        isolate_usd: bool = False,
        assets: dict[tuple[Path, Loading], Asset] | None = None,
    ):
        """`located` is from `locate_files(spec)`. With `isolate_usd`, `pxr` is never imported into this process.

        `assets` keeps what is read, for other scenes of the same task.
        """
        self.located = locate_files(spec)[0] if located is None else located
        self._spec, self._isolate_usd = spec, isolate_usd
        self._assets = {} if assets is None else assets

    def read(self, path: Path, loading: Loading) -> Asset:
        chosen, spec = Loading(loading.variants, loading.visuals), self._spec
        if (path, chosen) not in self._assets:
            self._assets[path, chosen] = read(
                path,
                search_dirs=spec.search_dirs,
                asset_root=spec.asset_root,
                download=spec.download,
                isolate_usd=self._isolate_usd,
                loading=chosen,
            )
        return self._assets[path, chosen]
