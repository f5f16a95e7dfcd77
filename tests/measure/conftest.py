"""The real engine, and scenes to give it."""

import importlib.util
import os
import sys

import pytest
import yaml

from simadvisor import frameworks
from simadvisor.scene.build import build

# A hinge on a slide, which PhysX has no joint for; a shoulder of three hinges, the last one reversed; a contact filter.
MJCF = """
<mujoco><compiler angle="radian"/><worldbody>
  <body name="trunk" pos="0 0 1"><geom type="box" size=".1 .1 .1"/>
    <body name="ram" pos=".3 0 0">
      <joint name="push" type="slide" axis="1 0 0" range="0 .2" limited="true"/>
      <joint name="turn" axis="0 1 0" pos=".05 0 0" range="-1 1" limited="true"/>
      <geom type="capsule" fromto="0 0 0 .2 0 0" size=".03"/>
      <body name="fist" pos=".3 0 0"><joint name="wrist" axis="0 0 1"/><geom size=".04"/></body>
    </body>
    <body name="wing" pos="0 .3 0">
      <joint name="a" axis="1 0 0" range="-.5 .5" limited="true"/>
      <joint name="b" axis="0 1 0" range="-.4 .4" limited="true"/>
      <joint name="c" axis="0 0 -1" range="-.1 .7" limited="true"/>
      <geom type="cylinder" size=".05 .1"/>
    </body>
  </body>
</worldbody><contact><exclude body1="fist" body2="wing"/></contact></mujoco>
"""


@pytest.fixture(scope="session")
def engine_python():
    """An interpreter that has ovphysx. CI sets the variable, so there a missing engine fails and does not skip."""
    named = os.environ.get("SIMADVISOR_ENGINE_PYTHON")
    if not named and importlib.util.find_spec("ovphysx") is None:
        pytest.skip("needs the `measure` extra, or SIMADVISOR_ENGINE_PYTHON")
    return named or sys.executable


@pytest.fixture
def scene_file(tmp_path):
    """Writes a scene file with these actors on a ground plane."""

    def write(actors, **settings):
        path = tmp_path / "scene.yaml"
        scene = {"simadvisor_scene": 1, **settings, "actors": {"ground": {"shape": "plane"}, **actors}}
        path.write_text(yaml.safe_dump(scene, sort_keys=False))
        return path

    return write


@pytest.fixture(scope="session")
def scene_of():
    return lambda target: build(frameworks.load(str(target), []).scene)


@pytest.fixture
def odd_robot(tmp_path):
    path = tmp_path / "odd.xml"
    path.write_text(MJCF)
    return {"file": str(path), "motion": "fixed", "self_collision": True, "joints": {"push": 0.1, "turn": 0.5}}
