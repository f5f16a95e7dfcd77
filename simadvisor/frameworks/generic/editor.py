"""The keys of ManiSkill, and those of any other config as far as their names and values show them."""

from __future__ import annotations

import re
from dataclasses import dataclass

from simadvisor.frameworks.common.editor import ConfigEditor, leaves
from simadvisor.job.editor import Edits


class GenericEditor(ConfigEditor):
    def scene_offset(self, offset: float) -> Edits | None:
        key = self._holding("contact_offset", self.scene.contact_offset)
        return self.offset_at(self.view.sub(key.rpartition(".")[0]), offset) if key else None

    def spacing(self, metres: float) -> Edits | None:
        key = self._holding(r"(envs?_?)?spacing", self.scene.layout.spacing)
        return self.setting(key, metres) if key else None

    def _holding(self, name: str, value: float | None) -> str | None:
        """Returns the one key of such a name that has this value."""
        named = (key for key, node in leaves(self.view) if node is not None and node == value)
        keys = [key for key in named if re.fullmatch(name, key.rpartition(".")[2], re.IGNORECASE)]
        return keys[0] if len(keys) == 1 else None


@dataclass(frozen=True)
class ManiSkillEditor(ConfigEditor):
    prefix: str = ""  # Of the arguments of `gym.make` in the config.

    def scene_offset(self, offset: float) -> Edits | None:
        return self.offset_at(self.view.sub(f"{self.prefix}sim_config.scene_config"), offset)

    def spacing(self, metres: float) -> Edits | None:
        return self.setting(f"{self.prefix}sim_config.spacing", metres)
