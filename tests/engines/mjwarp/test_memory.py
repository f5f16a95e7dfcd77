"""MuJoCo Warp's memory, against the whole process's VRAM in training runs of 4,096 envs on an NVIDIA H100."""

import pytest

from simadvisor.engines.mjwarp.demand import Demand
from simadvisor.engines.mjwarp.model import Model
from simadvisor.support.units import MIB

# A model, its buffers, and the MiB that are estimated for the learner and all else beside the engine.
ARM = Model(13, 18, 33, False, convex_bytes=4996), ("njmax", "naconmax", "naccdmax"), 1746
FLAT = Model(18, 14, 20, False), ("njmax", "naconmax", "rigid_contact_max"), 673
ROUGH = Model(18, 18, 18, False, has_triangles=True), (*FLAT[1], "max_triangle_pairs"), 1239


@pytest.mark.parametrize(
    ("task", "sizes", "held"),
    [
        (ARM, (256, 409_600, 409_600), 4594),
        (ARM, (128, 131_072, 16_384), 2610),
        (ARM, (192, 262_144, 32_768), 2706),
        (FLAT, (256, 262_144, 389_120), 1640),
        (FLAT, (48, 262_144, 389_120), 1480),
        (ROUGH, (1000, 1_228_800, 2_805_760, 2_500_000), 4044),
        (ROUGH, (128, 196_608, 196_608, 1_572_864), 2988),
        (ROUGH, (256, 262_144, 262_144, 1_572_864), 3052),
    ],
)
def test_the_estimate_is_close_to_what_a_real_run_held(task, sizes, held):
    model, names, beside = task
    demand = Demand(model, names, True, "rigid_contact_max" in names, scratch_copies=1, peaks=())
    engine = sum(demand.memory(4096, dict(zip(names, sizes))))
    assert engine / MIB + beside == pytest.approx(held, rel=0.05)
