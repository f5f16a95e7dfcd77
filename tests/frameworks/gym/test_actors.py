"""The actors of an IsaacGymEnvs fork's own task, read from its Python."""

import textwrap

import pytest
import yaml

from simadvisor import frameworks

BOX = "<robot name='r'><link name='a'><collision><geometry><box size='.1 .1 .1'/></geometry></collision></link></robot>"
CONFIG = {
    "defaults": ["_self_"],
    "task": {
        "name": "Spin",
        "env": {"numEnvs": 64, "envSpacing": 1, "kind": "cube", "count": 2, "asset": {"handAsset": "hand.urdf"}},
        "sim": {"up_axis": "z", "physx": {"max_gpu_contact_pairs": 2**20}},
    },
}
MAP = "from .spin import Spin\nfrom .bad import Bad\nisaacgym_task_map = {'Spin': Spin, 'Bad': Bad}"
TASK = """
import os, glob
import numpy as np
from isaacgym import gymapi
from elsewhere import mystery

class Base:
    def __init__(self, config):
        self.gym, self.sim = gymapi.acquire_gym(), None
        self._create_envs(config["env"]["numEnvs"])
        self.gym.prepare_sim(self.sim)

class Spin(Base):
    def __init__(self, cfg, sim_device):
        self.cfg = cfg
        self.cfg["env"].setdefault("height", 0.5)
        super().__init__(config=cfg)

    def _create_envs(self, num_envs):
        gym, sim, settings = self.gym, self.sim, self.cfg["env"]
        root = os.path.join(os.path.dirname(os.path.abspath(__file__)), "../assets")
        options = gymapi.AssetOptions()
        options.fix_base_link = options.vhacd_enabled = True
        options.vhacd_params = gymapi.VhacdParams()
        options.vhacd_params.max_convex_hulls = 12
        hand = gym.load_asset(sim, root, settings["asset"]["handAsset"], options)
        options.fix_base_link = options.vhacd_enabled = False
        pose = gymapi.Transform()
        pose.p = gymapi.Vec3(0, 0, settings["height"])
        pose.r = gymapi.Quat.from_axis_angle(gymapi.Vec3(1, 0, 0), np.pi)
        above = gymapi.Transform()
        above.p = pose.p
        above.p.z += 0.25
        for i in range(num_envs):
            env = gym.create_env(sim)
            gym.create_actor(env, hand, pose, "allegro", i, -1, 0)
{more}
"""


@pytest.fixture
def fork(tmp_path):
    """Writes a fork whose loop over envs ends with `more`, and returns its job."""

    def load(more, *words):
        files = {
            "configs/config.yaml": yaml.safe_dump(CONFIG),
            "tasks/__init__.py": MAP,
            "tasks/spin.py": TASK.format(more=textwrap.indent(textwrap.dedent(more), " " * 12)),
            **{f"assets/{name}.urdf": BOX for name in ("hand", "toys/a", "toys/b")},
        }
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        return frameworks.load(str(tmp_path), words)

    return load


def said(job):
    return " ".join(note.message for note in job.notes)


def test_options_poses_and_filters_are_read(fork, tmp_path):
    job = fork(
        """
        gym.begin_aggregate(env, 9, 9, True)
        toy = gym.load_asset(sim, root, {"cube": "toys/a.urdf"}[settings["kind"]], options)
        gym.set_actor_scale(env, gym.create_actor(env, toy, above, "object", i, 1), np.random.uniform(0.7, 0.9))
        gym.create_actor(env, toy, above, "goal", i + num_envs, 0)
        """
    )
    hand, toy, goal, _ = job.scene.actors
    assert (hand.name, hand.path, hand.motion, hand.self_collision) == (
        "hand",
        str(tmp_path / "assets/hand.urdf"),
        "fixed",
        True,
    )
    assert (hand.importer.approximation, hand.importer.max_hulls) == ("convex_decomposition", 12)
    assert hand.position == (0, 0, 0.5) and hand.orientation == pytest.approx((0, 1, 0, 0))
    assert (toy.position, toy.scale[0], toy.motion, toy.importer.approximation) == ((0, 0, 0.75), 0.9, None, None)
    assert (toy.self_collision, toy.collides, goal.collides) == (False, True, False)
    assert job.scene.complete and job.scene.one_aggregate and "read from tasks/spin.py" in said(job)


def test_the_override_that_the_forks_script_trains_with_is_named_where_it_settles_a_file(fork, tmp_path):
    more = """
        toy = gym.load_asset(sim, root, {"ball": "toys/a.urdf", "pen": "toys/b.urdf"}[settings["kind"]], options)
        gym.create_actor(env, toy, above, "object", i, 1)
        """
    (tmp_path / "scripts").mkdir()
    (tmp_path / "scripts/play.sh").write_text("python train.py task.env.kind=ball")
    words = "task.env.absent=x task.sim.up_axis=y task.env.kind=egg \\\n task.env.kind=pen"
    (tmp_path / "scripts/train.sh").write_text(f"# task.env.kind=ball\npython train.py {words}")
    job = fork(more)
    assert job.scene.actors[1].path is None
    assert "Add `task.env.kind=pen` to the command, as scripts/train.sh does." in [note.help for note in job.notes]
    assert fork(more, "task.env.kind=pen").scene.actors[1].path.endswith("b.urdf")


def test_shapes_and_loops_follow_the_config(fork):
    more = """
        for _ in range(settings["count"]):
            gym.create_actor(env, gym.create_box(sim, 0.1, 0.2, 0.3, options), above, "block", i, 0)
        gym.create_actor(env, gym.create_capsule(sim, 0.1, 1.0), above, "rod", i, 0)
    """
    _, *blocks, rod, _ = fork(more, "task.env.count=3").scene.actors
    assert [(one.name, one.primitive.size) for one in blocks] == [(f"block_{i}", (0.1, 0.2, 0.3)) for i in range(3)]
    assert rod.primitive.size == (0.2, 0.2, 1.2) and rod.orientation == pytest.approx((0.5**0.5, 0, 0.5**0.5, 0))


@pytest.mark.parametrize("index", ["i % len(toys)", "np.random.choice(len(toys))"])
def test_an_asset_that_varies_by_env_is_a_choice(fork, index):
    job = fork(
        f"""
        toys = [gym.load_asset(sim, ".", file) for file in sorted(glob.glob("assets/toys/*.urdf"))]
        gym.create_actor(env, toys[{index}], above, "object", i, 0)
        """
    )
    assert [one.path[-6:] for one in job.scene.actors[1].choices] == ["a.urdf", "b.urdf"]


@pytest.mark.parametrize(
    ("more", "words", "complete"),
    [
        (
            "gym.create_actor(env, gym.load_asset(sim, root, mystery()), above, 'object', i)",
            "what `object` is made from",
            True,
        ),
        (
            "gym.create_actor(env, gym.create_sphere(sim, 1), mystery(), 'object', i)",
            "the position is not known",
            False,
        ),
        (
            "for _ in mystery(): gym.create_actor(env, hand, above, 'object', i)",
            "the number of copies is not known",
            False,
        ),
        ("if mystery(): gym.create_actor(env, hand, above, 'object', i)", "the presence is not known", True),
    ],
)
def test_what_is_unknown_is_counted_and_said(fork, more, words, complete):
    job = fork(more)
    assert (job.scene.actors[1].name, job.scene.complete) == ("object", complete)
    assert f"{words}: it depends on the result of `elsewhere.mystery` (tasks/spin.py:37)" in said(job)


def test_an_option_that_is_unknown_takes_the_costlier_value(fork):
    job = fork(
        "options.vhacd_enabled = mystery()\n"
        "gym.create_actor(env, gym.load_asset(sim, root, 'toys/a.urdf', options), above, 'o', i)"
    )
    assert job.scene.actors[1].importer.approximation == "convex_decomposition" and "`vhacd_enabled`" in said(job)


def test_without_the_code_the_config_is_all_there_is(fork):
    job = fork("", "task.name=Bad")
    assert not job.scene.complete and job.scene.actors[0].path == "hand.urdf"
