import pytest
from omegaconf import OmegaConf

from simadvisor.config.objects import write
from simadvisor.errors import AdvisorError


@pytest.mark.parametrize("link", ["${block}", "${if:true,${block},null}"])
def test_a_write_through_a_link_keeps_the_rest_of_the_block(link):
    config = OmegaConf.create({"block": {"a": 1, "b": 2}, "task": {"physx": link, "n": 1}})
    write(config.task, {"physx.a": 5, "physx.new.c": 6, "n": 7})
    assert OmegaConf.to_container(config) == {
        "block": {"a": 5, "b": 2, "new": {"c": 6}},
        "task": {"physx": link, "n": 7},
    }


def test_a_block_that_a_resolver_makes_is_not_written():
    data = {"n": 1, "physx": "${oc.decode:'{a: 1}'}"}
    config = OmegaConf.create(data)
    with pytest.raises(AdvisorError, match=r"`physx\.a` cannot be set"):
        write(config, {"n": 2, "physx.a": 5})
    assert OmegaConf.to_container(config) == data


@pytest.mark.parametrize("locked", ["sim", "sim.physx"])
def test_a_read_only_block_anywhere_above_a_key_leaves_all_unwritten(locked):
    config = OmegaConf.create({"envs": 1, "sim": {"physx": {"contacts": 1}}})
    OmegaConf.set_readonly(OmegaConf.select(config, locked), True)
    with pytest.raises(AdvisorError, match=r"`sim\.physx\.contacts` cannot be set"):
        write(config, {"envs": 2, "sim.physx.contacts": 2})
    assert config == {"envs": 1, "sim": {"physx": {"contacts": 1}}}
