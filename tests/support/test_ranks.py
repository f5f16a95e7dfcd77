"""The ranks of one job plan for one GPU, whatever each of them sees."""

import pytest
from machines import card, mig_slice

from simadvisor.support import gpus, ranks
from simadvisor.support.units import GIB, MIB

LAUNCHERS = {
    "torchrun": lambda rank: {"RANK": rank, "LOCAL_RANK": rank, "WORLD_SIZE": 2, "LOCAL_WORLD_SIZE": 2},
    "srun": lambda rank: {"SLURM_PROCID": rank, "SLURM_NTASKS": 2},
    "Open MPI": lambda rank: {"OMPI_COMM_WORLD_RANK": rank, "OMPI_COMM_WORLD_SIZE": 2},
    "MPICH": lambda rank: {"PMI_RANK": rank, "PMI_SIZE": 2},
    "skrl": lambda rank: {"JAX_RANK": rank, "JAX_WORLD_SIZE": 2},
    "torchrun under srun": lambda rank: {"RANK": rank, "WORLD_SIZE": 2, "SLURM_PROCID": 0, "SLURM_NTASKS": 1},
}


@pytest.mark.parametrize("launcher", LAUNCHERS)
def test_with_one_visible_gpu_each_all_plan_for_the_smallest(machine, launcher):
    for rank in (0, 1):
        machine(card(24576, held=5), card(8192, held=7), CUDA_VISIBLE_DEVICES=rank, **LAUNCHERS[launcher](rank))
        gpu = gpus.detect_for_ranks(rank)
        assert (ranks.rank(), gpus.world_size(), gpu.total, gpu.used) == (rank, 2, 8 * GIB, (5, 7)[rank] * MIB)


def test_a_step_of_one_task_in_a_larger_allocation_is_one_rank(machine):
    machine(SLURM_PROCID=0, SLURM_NTASKS=8, SLURM_STEP_NUM_TASKS=1, WORLD_SIZE="many")
    assert gpus.world_size() == 1


def test_a_card_that_is_hidden_from_all_ranks_does_not_count(machine):
    for rank in (0, 1):
        cards = card(2048), card(24576), card(16384)
        machine(*cards, CUDA_VISIBLE_DEVICES="GPU-1abc,GPU-2abc", **LAUNCHERS["torchrun"](rank))
        assert gpus.detect_for_ranks(rank).total == 16 * GIB


def test_ranks_that_slurm_gives_two_cards_each_agree(machine):
    for rank, visible in enumerate(("0,1", "2,3")):
        machine(*map(card, (24576, 24576, 16384, 16384)), CUDA_VISIBLE_DEVICES=visible, **LAUNCHERS["srun"](rank))
        assert gpus.detect_for_ranks(rank).total == 16 * GIB


def test_ranks_on_unlike_slices_agree(machine):
    for rank in (0, 1):
        slices = mig_slice(40192), mig_slice(9728)
        machine(card(81920), *slices, CUDA_VISIBLE_DEVICES=f"MIG-{rank + 1}abc", **LAUNCHERS["srun"](rank))
        assert gpus.detect_for_ranks(rank).total == 9728 * MIB


@pytest.mark.parametrize(
    ("name", "totals"),
    [
        ("NVIDIA GeForce RTX 3090", (24576, 24268, 24259)),
        ("NVIDIA A100-SXM4-80GB", (81920, 81251)),
        ("NVIDIA H100 80GB HBM3", (81559, 81008)),
        ("A card in no table", (24576, 24570, 24564, 24580)),
    ],
)
def test_like_cards_on_other_machines_agree_though_their_totals_differ(machine, name, totals):
    found = set()
    for total in totals:
        machine(card(total, name), CUDA_VISIBLE_DEVICES=0, **LAUNCHERS["srun"](1))
        found.add(gpus.detect_for_ranks(1).total)
    assert found == {totals[0] * MIB}


def test_a_card_with_much_less_than_its_name_says_is_not_rounded_up_to_that(machine):
    machine(card(46068, "NVIDIA RTX A6000"), **LAUNCHERS["srun"](0))  # With error correction on.
    assert gpus.detect_for_ranks().total == 45 * GIB


def test_a_job_that_hides_every_gpu_has_none(machine):
    machine(card(8192), CUDA_VISIBLE_DEVICES="", **LAUNCHERS["srun"](0))
    assert gpus.detect_for_ranks() is None


@pytest.mark.slow
def test_a_config_that_knows_nothing_of_ranks_is_capped_alike(machine, check, scene):
    counts = set()
    for rank in (0, 1):
        machine(card(8192), card(4096), CUDA_VISIBLE_DEVICES=rank, **LAUNCHERS["srun"](rank))
        data = check(scene(), num_envs=10**6)
        counts.add(data["num_envs"]["planned"])
    assert counts == {check(scene(), num_envs=10**6, gpu="4GiB")["num_envs"]["planned"]} and max(counts) < 10**6
    assert any("Every rank" in one["message"] for one in data["assumptions"])
