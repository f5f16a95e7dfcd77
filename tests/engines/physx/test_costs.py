"""A unit's byte costs, against the figures that the manual gives."""

import re
from pathlib import Path

import pytest

from simadvisor.engines import physx
from simadvisor.engines.physx.costs import unit_cost

METHOD = Path(__file__).parents[3] / "docs" / "method.md"


@pytest.mark.parametrize("buffer", [*physx.BUFFERS.values(), physx.TEMP_BUFFER], ids=lambda buffer: buffer.name)
def test_the_manuals_table_gives_each_buffers_cost(buffer):
    start = f"| `{buffer.name}` | `{buffer.key}` |"
    (row,) = (line for line in METHOD.read_text(encoding="utf-8").splitlines() if line.startswith(start))
    device, pinned = (int(re.search(r"\d+", cell)[0]) for cell in row.split("|")[-3:-1])
    assert (unit_cost(buffer.key).device, unit_cost(buffer.key).pinned) == (device, pinned)


@pytest.mark.parametrize(
    ("key", "device"),
    [
        ("gpu_max_soft_body_contacts", 832),
        ("gpu_max_deformable_surface_contacts", 636),
        ("gpu_max_particle_contacts", 408),
    ],
)
def test_a_deformables_contacts_take_only_vram(key, device):
    assert (unit_cost(key).device, unit_cost(key).pinned) == (device, 0)
