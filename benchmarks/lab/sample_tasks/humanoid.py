"""A humanoid in the walker's task. Until it has learned to stand, it falls within a second or two."""

from isaaclab.actuators import ImplicitActuatorCfg
from isaaclab.assets import ArticulationCfg
from isaaclab.envs import mdp
from isaaclab.managers import TerminationTermCfg
from isaaclab.utils.configclass import configclass

from sample_tasks.common import ROOT
from sample_tasks.walker import FlatCfg


def _swap_robot(cfg):
    """Nothing but the time limit ends an episode."""
    robot = cfg.scene.robot
    robot.spawn.asset_path = str(ROOT / "tests" / "fixtures" / "scenes" / "humanoid.urdf")
    bent = {".*_thigh_joint": -0.2, ".*_shin_joint": 0.4, ".*_foot_joint": -0.2}
    robot.init_state = ArticulationCfg.InitialStateCfg(pos=(0.0, 0.0, 0.92), joint_pos=bent)
    robot.actuators = {"all": ImplicitActuatorCfg(joint_names_expr=[".*"], stiffness=100.0, damping=4.0, armature=0.01)}
    cfg.actions.joint_pos.scale = 0.5
    robot.spawn.activate_contact_sensors = False
    cfg.scene.contact_forces = cfg.terminations.base_contact = None
    cfg.rewards.feet_air_time = cfg.rewards.undesired_contacts = None


@configclass
class LyingCfg(FlatCfg):
    def __post_init__(self):
        super().__post_init__()
        _swap_robot(self)


@configclass
class TippingCfg(LyingCfg):
    def __post_init__(self):
        super().__post_init__()
        self.terminations.tipped = TerminationTermCfg(func=mdp.bad_orientation, params={"limit_angle": 0.8})
