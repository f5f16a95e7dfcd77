"""Fixed robots with loose objects: a hand that holds a cube, and an arm at a cabinet or a bin."""

import isaaclab.sim as sim
import torch
from isaaclab.actuators import ImplicitActuatorCfg
from isaaclab.assets import ArticulationCfg, AssetBaseCfg
from isaaclab.envs import ManagerBasedRLEnvCfg, mdp
from isaaclab.managers import (
    EventTermCfg,
    ObservationGroupCfg,
    ObservationTermCfg,
    RewardTermCfg,
    SceneEntityCfg,
    TerminationTermCfg,
)
from isaaclab.scene import InteractiveSceneCfg
from isaaclab.utils.configclass import configclass
from isaaclab_ov.physics import OvPhysxCfg

from sample_tasks.common import GROUND, imported, loose, solid

_OBJECT = {"asset_cfg": SceneEntityCfg("object")}


def nearness(env):
    """Rewards having the robot's last link at the object."""
    tip, target = env.scene["robot"].data.body_pos_w.torch[:, -1], env.scene["object"].data.root_pos_w.torch
    return (-4 * (tip - target).norm(dim=1)).exp()


def drop_into_bin(env, env_ids):
    """Puts the loose objects over the bin, in layers of four."""
    for number, one in enumerate(env.scene.rigid_objects.values()):
        pose = one.data.default_root_pose.torch[env_ids].clone()
        place = [0.43 + 0.14 * (number % 2), 0.14 * (number // 2 % 2) - 0.07, 0.15 + 0.1 * (number // 4)]
        pose[:, :3] = (
            env.scene.env_origins[env_ids] + pose.new_tensor(place) + 0.04 * (torch.rand_like(pose[:, :3]) - 0.5)
        )
        one.write_root_pose_to_sim_index(root_pose=pose, env_ids=env_ids)


def robot(name, spawn, position, joints, stiffness, damping):
    return ArticulationCfg(
        prim_path=f"{{ENV_REGEX_NS}}/{name}",
        spawn=spawn,
        init_state=ArticulationCfg.InitialStateCfg(pos=position, joint_pos=joints),
        actuators={"all": ImplicitActuatorCfg(joint_names_expr=[".*"], stiffness=stiffness, damping=damping)},
    )


@configclass
class _Observations:
    @configclass
    class Policy(ObservationGroupCfg):
        positions = ObservationTermCfg(func=mdp.joint_pos_rel)
        velocities = ObservationTermCfg(func=mdp.joint_vel_rel, scale=0.1)
        object = ObservationTermCfg(func=mdp.root_pos_w, params=_OBJECT)

    policy = Policy()


@configclass
class _Actions:
    joints = mdp.JointPositionActionCfg(asset_name="robot", joint_names=[".*"], scale=0.5)


@configclass
class _Events:
    everything = EventTermCfg(func=mdp.reset_scene_to_default, mode="reset")


@configclass
class _Rewards:
    near = RewardTermCfg(func=nearness, weight=1.0)


@configclass
class _Terminations:
    time_out = TerminationTermCfg(func=mdp.time_out, time_out=True)
    dropped = TerminationTermCfg(func=mdp.root_height_below_minimum, params={"minimum_height": 0.3, **_OBJECT})


@configclass
class _TabletopCfg(ManagerBasedRLEnvCfg):
    decimation = 2
    episode_length_s = 5.0
    scene = InteractiveSceneCfg(num_envs=4096, env_spacing=2.5)
    observations = _Observations()
    actions = _Actions()
    events = _Events()
    rewards = _Rewards()
    terminations = _Terminations()

    def __post_init__(self):
        self.sim.physics, self.sim.dt, self.sim.render_interval = OvPhysxCfg(), 1 / 120, self.decimation
        self.scene.ground = GROUND


@configclass
class HandCfg(_TabletopCfg):
    def __post_init__(self):
        super().__post_init__()
        self.scene.env_spacing = 0.75
        self.scene.robot = robot("Hand", imported("hand", True, True), (0.0, 0.0, 0.5), {".*": 0.2}, 3.0, 0.1)
        self.scene.object = loose("Cube", sim.CuboidCfg(size=(0.065,) * 3, **solid(0.1)), (0.03, 0.0, 0.56))
        self.actions.joints = mdp.EMAJointPositionToLimitsActionCfg(asset_name="robot", joint_names=[".*"], alpha=0.9)


@configclass
class ArmCfg(_TabletopCfg):
    """Each env has one of three objects in the cabinet's top drawer."""

    arm, self_collision = "arm", False

    def __post_init__(self):
        super().__post_init__()
        joints = {"link2_joint": -0.5, "link4_joint": 1.7, "link6_joint": 0.4}
        self.scene.robot = robot("Arm", imported(self.arm, True, self.self_collision), (0, 0, 0), joints, 400.0, 40.0)
        self.scene.cabinet = robot("Cabinet", imported("cabinet", True, False), (0.95, 0, 0), {".*": 0.0}, 0.0, 2.0)
        shapes = [
            sim.CuboidCfg(size=(0.06,) * 3, **solid(0.1)),
            sim.SphereCfg(radius=0.03, **solid(0.1)),
            sim.CapsuleCfg(radius=0.025, height=0.06, axis="Y", **solid(0.1)),
        ]
        self.scene.object = loose("Object", sim.MultiAssetSpawnerCfg(assets_cfg=shapes), (0.8, 0.0, 0.67))


@configclass
class DecomposedArmCfg(ArmCfg):
    arm, self_collision = "decomposed_arm", True


@configclass
class BinCfg(_TabletopCfg):
    """The config parks eight objects far from the arm and from each other. Each reset drops them into its bin."""

    def __post_init__(self):
        super().__post_init__()
        joints = {"link2_joint": 0.2, "link4_joint": 1.3, "link6_joint": 1.2}
        self.scene.robot = robot("Arm", imported("arm", True, False), (0, 0, 0), joints, 400.0, 40.0)
        for number, (x, y) in enumerate([(0.2, 0), (-0.2, 0), (0, 0.2), (0, -0.2)]):
            size = (0.02, 0.42, 0.15) if x else (0.38, 0.02, 0.15)
            wall = AssetBaseCfg(
                prim_path=f"{{ENV_REGEX_NS}}/Wall{number}",
                spawn=sim.CuboidCfg(size=size, collision_props=sim.CollisionPropertiesCfg()),
                init_state=AssetBaseCfg.InitialStateCfg(pos=(0.5 + x, y, 0.075)),
            )
            setattr(self.scene, f"wall{number}", wall)
        shapes = [sim.CuboidCfg(size=(0.06,) * 3, **solid(0.1)), sim.SphereCfg(radius=0.03, **solid(0.1))]
        for number in range(8):
            parked = loose(f"Object{number}", shapes[number % 4 == 3].copy(), (3.0 + number, 3.0, 0.03))
            setattr(self.scene, f"object{number or ''}", parked)
        self.events.drop = EventTermCfg(func=drop_into_bin, mode="reset")
        self.terminations.dropped = None
