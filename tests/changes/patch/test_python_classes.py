"""legged_gym's classes. Python itself says what the patched files hold."""

import codecs
import json
import shutil
import subprocess
import sys

import pytest

DOG = "walker/envs/dog.py"
CAPPED = "--gpu=8GiB", "--num_envs=2000000"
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
    change("base.py", "4096", "1000000")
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
@pytest.mark.parametrize(
    ("head", "note", "codec"),
    [
        ("# coding: shift_jis", "表", "shift_jis"),  # Its second byte is that of a backslash.
        ("# coding: latin-1", "é" * 40, "latin-1"),
        ("# é", "", "latin-1"),
    ],
    ids=["shift_jis", "latin-1", "only a comment is not UTF-8"],
)
def test_its_own_value_is_changed_in_any_encoding(repository, head, note, codec):
    def source(value):
        return (head + original.replace(FLAT, f"{FLAT}{PHYSX} a = '{note}'; max_gpu_contact_pairs = {value}\n")).encode(
            codec
        )

    original = repository.text(DOG)
    repository.write({DOG: source(100)})
    new = repository.patch("--task=dog_flat").new["max_gpu_contact_pairs"]
    assert (repository.root / DOG).read_bytes() == source(new)


@pytest.mark.slow
def test_a_value_that_only_shared_code_sets_is_changed_there_and_named(repository):
    base = "walker/envs/base.py"
    setter = "class BaseCfg(Nested):\n    def __init__(self):\n        fill(self)\n"
    setter += "        self.sim.physx.max_gpu_contact_pairs = 50\n"
    repository.write({base: repository.text(base).replace("class BaseCfg(Nested):\n", setter)})
    done = repository.patch("--task=dog_flat")
    assert done.files == [base] and "Other tasks may use" in done.err
    assert imported()["dog_flat"][1] == done.new["max_gpu_contact_pairs"]


@pytest.mark.slow
def test_a_formula_goes_on_serving_a_subclass(repository):
    setter = "    def __init__(self):\n        super().__init__()\n"
    setter += "        self.sim.physx.max_gpu_contact_pairs = self.env.per_env * self.env.num_envs\n"
    source = repository.text(DOG).replace("class DogCfg(BaseCfg):\n", f"class DogCfg(BaseCfg):\n{setter}")
    source = source.replace("frames = 3\n", "frames = 3\n        per_env, num_envs = 1, 4096\n")
    repository.write({DOG: source.replace(FLAT, f"{FLAT}    class env(DogCfg.env):\n        per_env = 4096\n")})
    before = imported()
    new = repository.patch("--task=dog", whole=False).new["max_gpu_contact_pairs"]
    after = imported()
    assert after["dog_flat"] == before["dog_flat"] and after["dog"][1] >= max(new, before["dog"][1])


@pytest.mark.slow
def test_a_class_with_several_bases_keeps_what_the_second_gives(repository):
    big = "class Big(DogCfg):\n    class sim(DogCfg.sim):\n        dt = 0.001\n"
    big += "        class physx(DogCfg.sim.physx):\n            max_gpu_contact_pairs = 2**28\n"
    tasks = "walker/envs/__init__.py"
    both = "class Both(DogFlatCfg, Big): pass\ntask_registry.register('both', Robot, Both(), DogPPO())\n"
    repository.write({tasks: repository.text(tasks) + big + both})
    before = imported()
    new = repository.patch("--task=dog_flat").new["max_gpu_contact_pairs"]
    assert imported()["both"] == before["both"] and imported()["dog_flat"][1] == new


@pytest.mark.slow
def test_neither_a_flags_smaller_value_nor_a_larger_count_is_written(repository):
    base = "walker/envs/base.py"
    repository.write({base: repository.text(base).replace("1000000", "64").replace("= 100", "= 2**27")})
    flag = "--capacity=max_gpu_contact_pairs=100"
    done = repository.patch("--task=dog_flat", *CAPPED, flag, without=[flag, CAPPED[1]], whole=False)
    assert imported()["dog_flat"][:2] == [64, 2**27] and done.left[-2:] == ["--num_envs", str(done.new["num_envs"])]
