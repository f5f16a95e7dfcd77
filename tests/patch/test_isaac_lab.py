"""The lines for `__post_init__`."""

import json
import subprocess
import textwrap
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

WORDS = "env.yaml", "--num-envs=4000000", "--gpu=8GiB"
OVPHYSX = "isaaclab_ov.physics:OvPhysxManager"


@pytest.fixture
def planned(checkout, lab):
    """Returns the lines for a dump, and the plan's values by their keys."""

    def run(generation, physics=None):
        box = lab.spawn("cuboid", size=[0.1] * 3, rigid_props={}, collision_props={})
        env = lab.tree(generation, robot=lab.entity(box))["env"]
        env["sim"].update({"physics": physics} if physics else {})
        checkout.write({"env.yaml": yaml.safe_dump(env)})
        values = {change["key"]: change["new"] for change in checkout.report(*WORDS)["changes"]}
        assert len(values) > 1 and "env.scene.num_envs" in values
        return checkout.run(*WORDS, "--format=patch").out.decode(), values

    return run


def test_isaac_lab_2_gets_plain_assignments(planned):
    lines, values = planned(2)
    env = SimpleNamespace(sim=SimpleNamespace(physx=SimpleNamespace()), scene=SimpleNamespace())
    exec(textwrap.dedent(lines), {"self": env})
    found = {f"env.sim.physx.{name}": value for name, value in vars(env.sim.physx).items()}
    assert {**found, "env.scene.num_envs": env.scene.num_envs} == values


@pytest.mark.slow
def test_real_isaac_lab_3_takes_them_wherever_its_presets_are(lab_python, planned, lab):
    both = {"class_type": None, "isaacsim_physx": lab.physx(), "ovphysx": lab.physx(OVPHYSX)}
    plans = {"isaacsim_physx": planned(3), "ovphysx": planned(3, lab.physx(OVPHYSX)), "physx": planned(3, both)}
    tasks = "Isaac-Ant", "Isaac-Open-Drawer-Franka", "Isaac-Reorient-Cube-Shadow"  # In `physics`, `sim` and the env.
    cases = [(task, [preset], *plan) for task in tasks for preset, plan in plans.items()]
    script = Path(__file__).with_name("paste_in_lab.py")
    printed = subprocess.check_output([lab_python, script], input=json.dumps(cases), text=True)
    assert json.loads(printed.splitlines()[-1]) == [values for *_, values in cases]
