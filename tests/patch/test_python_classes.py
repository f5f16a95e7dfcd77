"""legged_gym's classes. Python itself says what the patched files hold."""

import codecs
import json
import shutil
import subprocess
import sys

import pytest

DOG = "walker/envs/dog.py"
CAPPED = "--gpu=8GiB", "--num_envs=1000000"
SHOW = """
import json, walker.envs as envs
configs = envs.task_registry.env_cfgs.items()
print(json.dumps({name: [one.env.num_envs, one.sim.physx.max_gpu_contact_pairs, one.sim.dt] for name, one in configs}))
"""
FLAT = 'mesh_type = "plane"\n'
PHYSX = "    class sim(DogCfg.sim):\n        class physx(DogCfg.sim.physx):"


@pytest.fixture
def repository(checkout, walker, change):
    change("base.py", "2**23", "100")
    shutil.copytree(walker, checkout.root, dirs_exist_ok=True)
    return checkout


def imported():
    return json.loads(subprocess.check_output([sys.executable, "-B", "-c", SHOW]))


@pytest.mark.slow
@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: codecs.BOM_UTF8 + text.replace("    ", "\t").replace("\n", "\r\n").encode(),
        lambda text: f"# coding: latin-1\n# é{text}".encode("latin-1"),
        lambda text: f"class DogPPO: pass{text[: text.index(FLAT)]}{FLAT.strip()}".encode(),
    ],
    ids=["plain", "bom, tabs and crlf", "latin-1", "no final line end"],
)
def test_an_inherited_value_goes_into_the_tasks_own_class(repository, saved):
    repository.write({DOG: saved(repository.text(DOG))})
    before = imported()
    done = repository.patch(".", "--task=dog_flat", *CAPPED, without=CAPPED[1:])
    after = imported()
    assert done.files == [DOG] and after["dog"] == before["dog"]
    assert after["dog_flat"] == [done.new["num_envs"], done.new["max_gpu_contact_pairs"], 0.005]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("\n            PAIRS = 10 * 10  # é", "\n            PAIRS = NEW  # é"),
        ("\n            é = 1; PAIRS: int = (10\n * 10)", "\n            é = 1; PAIRS: int = (NEW)"),
        ("\n            other = PAIRS = 100", "\n            other = PAIRS = 100\n            PAIRS = NEW"),
        ("\n            PAIRS, other = 100, 1", "\n            PAIRS, other = 100, 1\n            PAIRS = NEW"),
        (" other = PAIRS = 100", " other = PAIRS = 100; PAIRS = NEW"),
        (" pass\nDogFlatCfg.sim.physx.PAIRS = 100", " pass\nDogFlatCfg.sim.physx.PAIRS = NEW"),
    ],
)
def test_its_own_value_is_changed_where_it_stands(repository, before, after):
    def source(part):
        return original.replace(FLAT, f"{FLAT}{PHYSX}{part}\n").replace("PAIRS", "max_gpu_contact_pairs")

    original = repository.text(DOG)
    repository.write({DOG: source(before)})
    new = repository.patch("--task=dog_flat").new["max_gpu_contact_pairs"]
    assert repository.text(DOG) == source(after.replace("NEW", str(new)))
    assert imported()["dog_flat"][1] == new


@pytest.mark.slow
def test_a_value_that_only_shared_code_sets_is_changed_there_and_named(repository):
    base = "walker/envs/base.py"
    setter = "class BaseCfg(Nested):\n    def __init__(self):\n        fill(self)\n"
    setter += "        self.sim.physx.max_gpu_contact_pairs = 50\n"
    repository.write({base: repository.text(base).replace("class BaseCfg(Nested):\n", setter)})
    done = repository.patch("--task=dog_flat")
    assert done.files == [base] and "Other tasks may use" in done.err
    assert imported()["dog_flat"][1] == done.new["max_gpu_contact_pairs"]
