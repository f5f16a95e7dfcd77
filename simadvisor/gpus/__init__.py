"""Finds out how much memory a GPU has: by name, by size or from the driver."""

from simadvisor.gpus.choice import detect, detect_for_ranks
from simadvisor.gpus.model import Gpu
from simadvisor.gpus.names import is_size, lookup
from simadvisor.support.ranks import world_size

__all__ = ["Gpu", "detect", "detect_for_ranks", "is_size", "lookup", "world_size"]
