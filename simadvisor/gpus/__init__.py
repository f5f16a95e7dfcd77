"""Finds out how much memory a GPU has: by name, by size or from the driver."""

from simadvisor.gpus.model import Gpu
from simadvisor.gpus.names import lookup
from simadvisor.gpus.nvml import detect, world_size

__all__ = ["Gpu", "detect", "lookup", "world_size"]
