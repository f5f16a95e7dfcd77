"""A humanoid in the walker's task. Until it has learned to stand, it falls within a second or two."""

from isaaclab.actuators import ImplicitActuatorCfg
from isaaclab.assets import ArticulationCfg
from isaaclab.envs import ManagerBasedRLEnv, mdp
from isaaclab.managers import TerminationTermCfg
from isaaclab.utils.configclass import configclass
from isaaclab_ov.physics.ovphysx_manager import OvPhysxManager, import_ovphysx

from sample_tasks.common import ROOT
from sample_tasks.walker import FlatCfg, RoughCfg
from simadvisor.support.patching import wrap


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


@configclass
class CrowdCfg(RoughCfg):
    """The envs share 100 spawn points on rough terrain."""

    def __post_init__(self):
        super().__post_init__()
        _swap_robot(self)
        terrain = self.scene.terrain
        terrain.max_init_terrain_level = self.curriculum.terrain_levels = None
        terrain.terrain_generator = terrain.terrain_generator.replace(num_rows=10, size=(5.0, 5.0))


class GroupedEnv(ManagerBasedRLEnv):
    """Has collision groups alone keep its envs apart, as in Isaac Lab 1. On ovphysx, no setting of a task does that."""

    def __init__(self, *args, **kwargs):
        wrap(OvPhysxManager, "initialize", _without_cloner)
        wrap(OvPhysxManager, "_configure_physx_scene_prim", _without_bits)
        super().__init__(*args, **kwargs)


def _without_cloner(initialize, manager, *args):
    initialize(manager, *args)
    manager.require_full_stage()


def _without_bits(configure, scene, *args):
    configure(scene, *args)
    scene.RemoveProperty("physxScene:envIdInBoundsBitCount")
    wrap(import_ovphysx().PhysXConfig, "__init__", _without_ids)


def _without_ids(make, config, *, carbonite_overrides, **more):
    make(config, carbonite_overrides={**carbonite_overrides, "/ovphysx/clone/useEnvIds": False}, **more)
