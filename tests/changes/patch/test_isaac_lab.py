"""The lines for `__post_init__`."""

import json
import subprocess
import textwrap
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

from simadvisor.engines.physx import DEFAULTS

WORDS = "env.yaml", "--gpu=8GiB"
OVPHYSX = "isaaclab_ov.physics:OvPhysxManager"


@pytest.fixture
def planned(checkout, lab):
    """Returns the lines for a dump, and the plan's values by their keys."""

    def run(generation, physics=None):
        box = lab.spawn("cuboid", size=[0.1] * 3, rigid_props={}, collision_props={})
        env = lab.tree(generation, robot=lab.entity(box))["env"]
        env["sim"].update({"physics": physics} if physics else {})
        env["scene"]["num_envs"] = 4000000
        checkout.write({"env.yaml": yaml.safe_dump(env)})
        changes = checkout.report(*WORDS)["changes"]
        values = {one["key"]: one["new"] for one in changes if one["new"] > one["old"] or "num_envs" in one["key"]}
        assert len(values) > 1 and "env.scene.num_envs" in values
        return checkout.run(*WORDS, "--format=patch").out.decode(), values

    return run


@pytest.mark.parametrize(("capacity", "count"), [(16, 4000000), (2**30, 16)])
def test_isaac_lab_2_gets_assignments_that_take_nothing_from_a_subclass(planned, capacity, count):
    lines, values = planned(2)
    physx = SimpleNamespace(**dict.fromkeys(DEFAULTS, capacity))
    env = SimpleNamespace(sim=SimpleNamespace(physx=physx), scene=SimpleNamespace(num_envs=count))
    exec(textwrap.dedent(lines), {"self": env})
    assert env.scene.num_envs == min(count, values.pop("env.scene.num_envs"))
    assert vars(physx) == {key: max(capacity, values.get(f"env.sim.physx.{key}", 0)) for key in DEFAULTS}


def test_what_the_plan_lowers_stays_on_the_command_line(checkout, planned):
    lines, _ = planned(2)
    lowered = [one for one in checkout.report(*WORDS)["changes"] if one["new"] < one["old"] and "gpu_" in one["key"]]
    told = checkout.run(*WORDS, "--format=patch").err
    assert lowered and all(f"{one['key']}={one['new']}" in told and one["key"][4:] not in lines for one in lowered)


def beyond_any_stock_value(lines, values):
    moved = {key: 2 if key.endswith("num_envs") else value + 2**28 for key, value in values.items()}
    for key, value in values.items():
        lines = lines.replace(f"{key.rpartition('.')[2]}, {value})", f"{key.rpartition('.')[2]}, {moved[key]})")
    return lines, moved


@pytest.mark.slow
def test_real_isaac_lab_3_takes_them_wherever_its_presets_are(lab_python, planned, lab):
    both = {"class_type": None, "isaacsim_physx": lab.physx(), "ovphysx": lab.physx(OVPHYSX)}
    plans = {"isaacsim_physx": planned(3), "ovphysx": planned(3, lab.physx(OVPHYSX)), "physx": planned(3, both)}
    tasks = "Isaac-Ant", "Isaac-Open-Drawer-Franka", "Isaac-Reorient-Cube-Shadow"  # In `physics`, `sim` and the env.
    cases = [(task, [preset], *beyond_any_stock_value(*plan)) for task in tasks for preset, plan in plans.items()]
    script = Path(__file__).with_name("paste_in_lab.py")
    printed = subprocess.check_output([lab_python, script], input=json.dumps(cases), text=True)
    assert json.loads(printed.splitlines()[-1]) == [values for *_, values in cases]
