"""Which GPU would hold the env count that was asked for, where the plan's own does not."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Mapping

from simadvisor.planning.result import Planned
from simadvisor.support.gpus import names
from simadvisor.support.units import MIB, format_size


def to_json(run: Planned) -> dict[str, Any] | None:
    """Returns the report's field `larger_gpu`."""
    count, planner = run.plan.requested, replace(run.planner, unified=False)
    if run.plan.num_envs == count and not {"memory", "materials"} & set(run.plan.remaining_faults):
        return None
    if not replace(planner, gpu_bytes=None).runs_as_planned(count):
        return {"needs": None, "name": None, "total": None}
    needs = planner.memory(count, planner.leanest(count)).total_device
    cards = {name: sizes[0] * MIB for name, sizes in names.table().items() if "Laptop" not in name}
    enough = [name for name, size in cards.items() if needs <= (replace(planner, gpu_bytes=size).budget or 0)]
    # Isaac Sim needs the ray-tracing cores of an RTX card. Of those with one size, the shortest name is the best known.
    name = min(enough, key=lambda name: (not name.startswith("RTX"), cards[name], len(name)), default=None)
    return {"needs": needs, "name": name, "total": cards[name] if name else None}


def sentence(data: Mapping[str, Any]) -> str:
    found, count = data["larger_gpu"], data["num_envs"]["requested"]
    if not found:
        return ""
    if found["needs"] is None:
        return f"No GPU would hold {count:,} envs, since PhysX itself sets the limit."
    fact = f"{count:,} env{'s need' if count > 1 else ' needs'} at least {format_size(found['needs'])} of VRAM"
    if found["name"] is None:
        return f"{fact}, more than any GPU that simadvisor knows."
    return f"{fact}: the {found['name']} ({found['total'] / 2**30:.0f} GiB) has enough."
