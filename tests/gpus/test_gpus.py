"""GPUs by name, by size and from a stand-in for the driver."""

import ctypes

import pytest

from simadvisor import gpus
from simadvisor.errors import AdvisorError
from simadvisor.gpus.names import table
from simadvisor.support.units import GIB


@pytest.mark.parametrize(
    ("text", "gib"),
    [
        ("RTX A5000", 24),
        ("a5000", 24),
        ("NVIDIA GeForce RTX 4090", 24),
        ("4090", 24),
        ("rtx-3080ti", 12),
        ("NVIDIA GeForce RTX 4090 Laptop GPU", 16),
        ("NVIDIA A100-SXM4-80GB", 80),
        ("A100", 40),
        ("A100_80G", 80),
        ("RTX 4060 Ti 16 GB", 16),
        ("L40S 48GB", 45),
        ("NVIDIA RTX 6000 Ada Generation", 48),
        ("NVIDIA RTX PRO 6000 Blackwell Workstation Edition", 96),
        ("Tesla T4", 15),
        ("24G", 24),
        ("24 GB", 24),
        ("7.5GiB", 7.5),
        ("8192MiB", 8),
    ],
)
def test_loose_spellings(text, gib):
    assert gpus.lookup(text).total == gib * GIB


def test_every_card_is_found_under_its_own_name():
    assert [gpus.lookup(name).name for name in table()] == list(table())


@pytest.mark.parametrize(
    ("text", "hint"), [("RTX A5001", "RTX A5000"), ("24", "24GiB"), ("0GiB", "24GiB"), ("-1G", "size")]
)
def test_an_unknown_gpu_gets_a_suggestion(text, hint):
    with pytest.raises(AdvisorError, match=hint):
        gpus.lookup(text)


class Driver:
    """Three cards, in the order of the bus."""

    cards = (("small", 8), ("large", 48), ("middle", 24))

    def nvmlInit_v2(self):
        return 0

    nvmlShutdown = nvmlInit_v2

    def nvmlDeviceGetCount_v2(self, count):
        count._obj.value = len(self.cards)

    def nvmlDeviceGetHandleByIndex_v2(self, index, handle):
        handle._obj.value = index + 1

    def nvmlDeviceGetMemoryInfo(self, handle, memory):
        memory._obj.total, memory._obj.used = self.cards[handle.value - 1][1] * GIB, handle.value

    def nvmlDeviceGetName(self, handle, text, size):
        text.value = self.cards[handle.value - 1][0].encode()

    def nvmlDeviceGetUUID(self, handle, text, size):
        text.value = f"GPU-{handle.value}abc".encode()


@pytest.mark.parametrize(
    ("visible", "order", "device", "name"),
    [
        (None, "PCI_BUS_ID", 0, "small"),
        (None, "", 0, "large"),
        ("2,0", "PCI_BUS_ID", 0, "middle"),
        ("2,0", "PCI_BUS_ID", 1, "small"),
        ("GPU-3a", "", 0, "middle"),
        ("0,9,1", "", 1, None),
        ("", "", 0, None),
        ("-1", "", 0, None),
    ],
)
def test_the_driver_is_asked_for_the_card_that_cuda_will_use(monkeypatch, visible, order, device, name):
    monkeypatch.setattr(ctypes, "CDLL", lambda _: Driver())
    monkeypatch.setenv("CUDA_DEVICE_ORDER", order)
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES") if visible is None else monkeypatch.setenv(
        "CUDA_VISIBLE_DEVICES", visible
    )
    assert getattr(gpus.detect(device), "name", None) == name


def test_all_ranks_plan_for_the_smallest_card(monkeypatch):
    monkeypatch.setattr(ctypes, "CDLL", lambda _: Driver())
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES")
    assert {gpus.detect(rank, smallest=True).total for rank in range(3)} == {8 * GIB}


def test_no_driver_means_no_gpu(monkeypatch):
    monkeypatch.setattr("simadvisor.gpus.nvml._LIBRARY", "no-such-library.so")
    assert gpus.detect() is None
