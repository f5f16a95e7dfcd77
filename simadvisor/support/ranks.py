"""This process's place in a job of several, from the variables that launchers set."""

from __future__ import annotations

import os
import re
from typing import NamedTuple


class _Launcher(NamedTuple):
    """The names of one launcher's variables. Of several names, the first that is set counts."""

    rank: tuple[str, ...]
    size: tuple[str, ...]
    on_node: tuple[str, ...] = ()  # How many ranks share this machine.
    binds_gpus: bool = False  # It may show each rank other GPUs.


# Innermost first, since Slurm may start mpirun, and either may start torchrun.
_LAUNCHERS = (
    _Launcher(("RANK", "LOCAL_RANK"), ("WORLD_SIZE", "LOCAL_WORLD_SIZE"), ("LOCAL_WORLD_SIZE",)),
    _Launcher(("JAX_RANK", "JAX_LOCAL_RANK"), ("JAX_WORLD_SIZE",)),  # skrl's.
    _Launcher(("HOROVOD_RANK",), ("HOROVOD_SIZE",), ("HOROVOD_LOCAL_SIZE",)),
    _Launcher(("OMPI_COMM_WORLD_RANK",), ("OMPI_COMM_WORLD_SIZE",), ("OMPI_COMM_WORLD_LOCAL_SIZE",)),
    _Launcher(("MV2_COMM_WORLD_RANK",), ("MV2_COMM_WORLD_SIZE",), ("MV2_COMM_WORLD_LOCAL_SIZE",)),
    _Launcher(("PMI_RANK",), ("PMI_SIZE",), ("MPI_LOCALNRANKS",)),  # MPICH's and Intel MPI's.
    _Launcher(("SUBMITIT_LOCAL_GLOBALID",), ("SUBMITIT_LOCAL_NTASKS",), ("SUBMITIT_LOCAL_NTASKS",)),
    _Launcher(("SLURM_PROCID",), ("SLURM_STEP_NUM_TASKS", "SLURM_NTASKS", "SLURM_NPROCS"), binds_gpus=True),
)


def rank() -> int:
    """Returns this process's number in the whole job."""
    return next((number for one in _LAUNCHERS if (number := _number(one.rank)) is not None), 0)


def world_size() -> int:
    """Returns how many processes were started for this job."""
    return max(rank() + 1, *(_number(one.size) or 1 for one in _LAUNCHERS))


def has_others() -> bool:
    """Whether other processes were started beside this one. Slurm tells a lone batch script its job's size too."""
    return rank() > 0 or any((_number(one.size[:1]) or 1) > 1 for one in _LAUNCHERS)


def on_this_node() -> int | None:
    """Returns how many of them share this machine, if the launcher tells."""
    return next((number for one in _LAUNCHERS if (number := _number(one.on_node))), None)


def may_see_other_gpus() -> bool:
    """Whether the launcher is one that can give each rank its own `CUDA_VISIBLE_DEVICES`."""
    return any(one.binds_gpus and (_number(one.size) or 1) > 1 for one in _LAUNCHERS)


def _number(names: tuple[str, ...]) -> int | None:
    texts = (os.environ.get(name, "") for name in names)
    return next((int(text) for text in texts if re.fullmatch(r"[0-9]{1,9}", text)), None)
