"""What the sample tasks share."""

from pathlib import Path

import isaaclab.sim as sim
from isaaclab.assets import AssetBaseCfg, RigidObjectCfg
from isaaclab.utils.configclass import configclass
from isaaclab_physx.sim.schemas import PhysxArticulationCfg
from isaaclab_rl.rsl_rl import RslRlMLPModelCfg, RslRlOnPolicyRunnerCfg, RslRlPpoAlgorithmCfg

_HERE = Path(__file__).resolve().parent
ROOT = _HERE.parents[2]
GROUND = AssetBaseCfg(
    prim_path="/World/ground",
    spawn=sim.GroundPlaneCfg(usd_path=str(_HERE.with_name("ground.usda")), color=None),
    collision_group=-1,
)


def imported(name: str, fixed: bool, self_collision: bool, **more: object) -> sim.UrdfFileCfg:
    """Returns the spawner of a sample robot, which Isaac Lab converts from its URDF."""
    return sim.UrdfFileCfg(
        asset_path=str(ROOT / "assets" / "samples" / name / f"{name}.urdf"),
        fix_base=False,  # It would hold the base by a joint, which the GPU's cloner leaves at the first env.
        fix_root_link=fixed or None,
        self_collision=self_collision,
        articulation_props=[PhysxArticulationCfg(enabled_self_collisions=self_collision)],
        **more,
    )


def solid(mass: float) -> dict[str, object]:
    """Returns the settings that make a shape a loose object."""
    return {
        "rigid_props": sim.RigidBodyPropertiesCfg(),
        "collision_props": sim.CollisionPropertiesCfg(),
        "mass_props": sim.MassPropertiesCfg(mass=mass),
    }


def loose(name: str, spawn: sim.SpawnerCfg, position: tuple[float, float, float]) -> RigidObjectCfg:
    start = RigidObjectCfg.InitialStateCfg(pos=position)
    return RigidObjectCfg(prim_path=f"{{ENV_REGEX_NS}}/{name}", spawn=spawn, init_state=start)


@configclass
class LearnerCfg(RslRlOnPolicyRunnerCfg):
    experiment_name = "sample"
    num_steps_per_env = 24
    max_iterations = 300
    save_interval = 1000
    actor = RslRlMLPModelCfg(
        hidden_dims=[128, 128, 128],
        activation="elu",
        distribution_cfg=RslRlMLPModelCfg.GaussianDistributionCfg(init_std=1.0),
    )
    critic = RslRlMLPModelCfg(hidden_dims=[128, 128, 128], activation="elu")
    algorithm = RslRlPpoAlgorithmCfg(
        learning_rate=1e-3,
        schedule="adaptive",
        desired_kl=0.01,
        num_learning_epochs=5,
        num_mini_batches=4,
        gamma=0.99,
        lam=0.95,
        clip_param=0.2,
        entropy_coef=0.005,
        value_loss_coef=1.0,
        use_clipped_value_loss=True,
        max_grad_norm=1.0,
    )
