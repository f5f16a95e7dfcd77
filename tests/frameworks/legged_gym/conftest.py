"""A small repository in legged_gym's layout, which Python can also import."""

import sys

import pytest

URDF = """<robot name="r">
  <link name="base"><collision><geometry><box size=".4 .2 .1"/></geometry></collision></link>
  <link name="shin"><collision><origin xyz="0 0 -.1"/><geometry><sphere radius=".05"/></geometry></collision></link>
  <joint name="knee.1" type="revolute"><parent link="base"/><child link="shin"/><axis xyz="0 1 0"/>
    <limit lower="-1" upper="1" effort="10" velocity="10"/></joint>
</robot>"""

FILES = {
    "setup.py": "",
    "resources/dog.urdf": URDF,
    "walker/__init__.py": "import os\nWALKER_ROOT_DIR = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))\n",
    "walker/task_registry.py": """
class Registry:
    def __init__(self):
        self.task_classes, self.env_cfgs, self.train_cfgs = {}, {}, {}

    def register(self, name, task_class, env_cfg, train_cfg):
        self.task_classes[name], self.env_cfgs[name], self.train_cfgs[name] = task_class, env_cfg, train_cfg

task_registry = Registry()
""",
    "walker/envs/__init__.py": """
from walker.task_registry import task_registry
from .dog import DogCfg, DogFlatCfg, DogPPO
from .robot import Dribbler, Robot

task_registry.register("dog", Robot, DogCfg(), DogPPO())
task_registry.register("dog_flat", Robot, DogFlatCfg(), DogPPO())
task_registry.register("dribble", Dribbler, env_cfg=DogFlatCfg(), train_cfg=DogPPO())
""",
    "walker/envs/base.py": """
import inspect

class Nested:
    def __init__(self):
        fill(self)

def fill(node):
    for name in dir(node):
        if not name.startswith("_") and inspect.isclass(getattr(node, name)):
            setattr(node, name, getattr(node, name)())
            fill(getattr(node, name))

class BaseCfg(Nested):
    class env:
        num_envs = 4096
        num_observations = 48
        num_actions = 1
        env_spacing = 3.0
    class terrain:
        mesh_type = "trimesh"
        horizontal_scale = 0.1
        border_size = 5
        curriculum = True
        terrain_length = terrain_width = 8.0
        num_rows, num_cols = 10, 20
        terrain_proportions = [0.1, 0.1, 0.35, 0.25, 0.2]
    class init_state:
        pos = [0.0, 0.0, 1.0]
        rot = [0.0, 0.0, 1.0, 0.0]
    class control:
        control_type = "P"
        decimation = 4
    class asset:
        file = ""
        collapse_fixed_joints = True
        self_collisions = 0
    class sim:
        dt = 0.005
        class physx:
            max_gpu_contact_pairs = 2**23
            default_buffer_size_multiplier = 5
""",
    "walker/envs/dog.py": """
from walker.envs.base import BaseCfg, Nested

class DogCfg(BaseCfg):
    class env(BaseCfg.env):
        frames = 3
        num_observations = frames * BaseCfg.env.num_observations
    class init_state(BaseCfg.init_state):
        pos = [0.0, 0.0, 0.3]
        default_joint_angles = {"knee.1": 0.5}
    class control(BaseCfg.control):
        stiffness, damping = {"knee": 20.0}, {"knee": 0.5}
        action_scale = 0.25
    class asset(BaseCfg.asset):
        file = "{WALKER_ROOT_DIR}/resources/dog.urdf"
        self_collisions = 1
        terminate_after_contacts_on = ["base"]

class DogFlatCfg(DogCfg):
    class terrain(DogCfg.terrain):
        mesh_type = "plane"

class DogPPO(Nested):
    class policy:
        actor_hidden_dims = critic_hidden_dims = [64, 32]
    class algorithm:
        num_mini_batches = 4
    class runner:
        num_steps_per_env = 24
""",
    "walker/envs/robot.py": """
import os
from walker import WALKER_ROOT_DIR

class Robot:
    def __init__(self, cfg, sim_params=None, headless=True):
        from isaacgym import gymapi

        self.cfg, self.gym = cfg, gymapi.acquire_gym()
        path = cfg.asset.file.format(WALKER_ROOT_DIR=WALKER_ROOT_DIR)
        options = gymapi.AssetOptions()
        options.collapse_fixed_joints = cfg.asset.collapse_fixed_joints
        asset = self.gym.load_asset(None, os.path.dirname(path), os.path.basename(path), options)
        for i in range(cfg.env.num_envs):
            env = self.gym.create_env()
            self.gym.create_actor(env, asset, self.origins[i], "dog", i, cfg.asset.self_collisions)
            self.add_more(gymapi, env, i)

    def add_more(self, gymapi, env, i):
        pass

    def _reset_root_states(self, ids):
        self.root_states[ids, :2] += torch_rand_float(-0.5, 0.5, (len(ids), 2))

    def step(self):
        pass

class Dribbler(Robot):
    def add_more(self, gymapi, env, i):
        pose = gymapi.Transform(gymapi.Vec3(0.5, 0, 0.1))
        self.gym.create_actor(env, self.gym.create_sphere(None, 0.1), pose, "ball", i, 0)
""",
}


@pytest.fixture
def walker(tmp_path):
    for name, text in FILES.items():
        (tmp_path / "repo" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "repo" / name).write_text(text)
    return tmp_path / "repo"


@pytest.fixture
def change(walker):
    """Replaces text in one of the repository's files."""

    def run(name, old, new):
        file = walker / "walker" / "envs" / name
        assert old in file.read_text()
        file.write_text(file.read_text().replace(old, new))

    return run


@pytest.fixture
def registry(walker, monkeypatch):
    """The repository's own registry, as its training script has it."""
    monkeypatch.syspath_prepend(walker)
    yield __import__("walker.envs").task_registry.task_registry
    for name in [name for name in sys.modules if name.partition(".")[0] == "walker"]:
        del sys.modules[name]
