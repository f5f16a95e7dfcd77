"""The sample quadruped in Isaac Lab's own velocity-tracking task."""

from isaaclab.actuators import ImplicitActuatorCfg
from isaaclab.assets import ArticulationCfg
from isaaclab.utils.configclass import configclass
from isaaclab_ov.physics import OvPhysxCfg
from isaaclab_ov.physics.ovphysx_manager import OvPhysxManager
from isaaclab_tasks.core.velocity.velocity_env_cfg import LocomotionVelocityRoughEnvCfg, RoughPhysicsCfg

from sample_tasks.common import GROUND, imported


@configclass
class RoughCfg(LocomotionVelocityRoughEnvCfg):
    def __post_init__(self):
        super().__post_init__()
        self.sim.physics = OvPhysxCfg()
        scene, events, rewards = self.scene, self.events, self.rewards
        scene.robot = ArticulationCfg(
            prim_path="{ENV_REGEX_NS}/Robot",
            spawn=imported("quadruped", fixed=False, self_collision=False, activate_contact_sensors=True),
            init_state=ArticulationCfg.InitialStateCfg(
                pos=(0.0, 0.0, 0.42), joint_pos={".*_thigh_joint": 0.8, ".*_calf_joint": -1.5}
            ),
            actuators={"legs": ImplicitActuatorCfg(joint_names_expr=[".*"], stiffness=40.0, damping=1.0)},
        )
        scene.contact_forces.prim_path = "{ENV_REGEX_NS}/Robot/.*"
        scene.terrain.terrain_generator = scene.terrain.terrain_generator.replace(num_rows=5, num_cols=10)
        scene.terrain.visual_material = scene.sky_light = scene.height_scanner = None
        self.observations.policy.height_scan = None
        self.commands.base_velocity.debug_vis = False
        self.actions.joint_pos.scale = 0.25
        events.physics_material = events.add_base_mass = events.base_com = events.base_external_force_torque = None
        events.reset_robot_joints.params["position_range"] = (0.9, 1.1)
        rewards.track_lin_vel_xy_exp.weight, rewards.track_ang_vel_z_exp.weight = 1.5, 0.75
        rewards.feet_air_time.params["sensor_cfg"].body_names = ".*_calf"
        rewards.undesired_contacts.params["sensor_cfg"].body_names = ".*_thigh"
        self.terminations.base_contact.params["sensor_cfg"].body_names = "trunk"


@configclass
class FlatCfg(RoughCfg):
    def __post_init__(self):
        super().__post_init__()
        self.scene.terrain, self.scene.ground = None, GROUND
        self.curriculum.terrain_levels = None
        self.rewards.flat_orientation_l2.weight = -2.5


@configclass
class NewtonCfg(FlatCfg):
    def __post_init__(self):
        super().__post_init__()
        OvPhysxManager._ensure_physx_schemas_registered()  # The URDF importer needs them on any engine.
        self.sim.physics = RoughPhysicsCfg().newton_mjwarp
        self.sim.physics.solver_cfg.njmax, self.sim.physics.solver_cfg.nconmax = 256, 64
