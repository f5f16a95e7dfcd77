"""A Direct task whose config names no asset. Its code spawns a ball, and blocks for the ball to push."""

import isaaclab.sim as sim
import torch
from isaaclab import cloner
from isaaclab.assets import RigidObject
from isaaclab.envs import DirectRLEnv, DirectRLEnvCfg
from isaaclab.scene import InteractiveSceneCfg
from isaaclab.utils.configclass import configclass
from isaaclab_ov.physics import OvPhysxCfg

from sample_tasks.common import GROUND, loose, solid

_SIDE = 0.1


@configclass
class PileCfg(DirectRLEnvCfg):
    decimation = 2
    episode_length_s = 4.0
    action_space = 2
    observation_space = 6
    state_space = 0
    scene = InteractiveSceneCfg(num_envs=4096, env_spacing=4.0)
    sim = sim.SimulationCfg(dt=1 / 120, render_interval=2, physics=OvPhysxCfg())
    blocks = 12
    row = 4  # How many spawn side by side.
    # Each reset packs the blocks side by side. Neither the config nor the built scene shows what that needs.
    packed = False
    packed_row = 3


@configclass
class PackedPileCfg(PileCfg):
    """A large packed pile, whose author has raised the capacities for it."""

    blocks = 135
    row = 12
    packed = True
    packed_row = 6

    def __post_init__(self):
        self.sim.physics.gpu_max_rigid_contact_count = 2**25
        self.sim.physics.gpu_max_rigid_patch_count = self.sim.physics.gpu_found_lost_pairs_capacity = 2**23


class PileEnv(DirectRLEnv):
    def _setup_scene(self):
        block = sim.CuboidCfg(size=(_SIDE,) * 3, **solid(0.2))
        assets = [loose("Ball", sim.SphereCfg(radius=0.08, **solid(1.0)), (-0.4, 0.45, 0.08))]
        for number in range(self.cfg.blocks):
            place = (0.3 * (number % self.cfg.row), 0.3 * (number // self.cfg.row), _SIDE / 2)
            assets.append(loose(f"Block{number}", block.copy(), place))
        scene = self.cfg.scene
        with cloner.ReplicateSession([GROUND.copy(), *assets], scene.num_envs, scene.env_spacing):
            GROUND.spawn.func(GROUND.prim_path, GROUND.spawn)
            self._ball, *self._blocks = made = [RigidObject(asset) for asset in assets]
        self.scene.rigid_objects.update({f"object_{number}": one for number, one in enumerate(made)})

    def _pre_physics_step(self, actions):
        self._velocity = torch.nn.functional.pad(actions.clamp(-1, 1), (0, 4))

    def _apply_action(self):
        self._ball.write_root_velocity_to_sim_index(root_velocity=self._velocity)

    def _places(self):
        return [one.data.root_pos_w.torch - self.scene.env_origins for one in (self._ball, self._blocks[0])]

    def _get_observations(self):
        return {"policy": torch.cat(self._places(), dim=1)}

    def _get_rewards(self):
        return self._places()[1][:, 0]

    def _get_dones(self):
        over = self.episode_length_buf >= self.max_episode_length
        return torch.zeros_like(over), over

    def _reset_idx(self, env_ids):
        super()._reset_idx(env_ids)
        for number, one in enumerate([*self._blocks, self._ball]):
            pose = one.data.default_root_pose.torch[env_ids].clone()
            if self.cfg.packed and one is not self._ball:
                row = self.cfg.packed_row
                cell = torch.tensor([number % row, number // row % row, number // row**2 + 0.5], device=self.device)
                pose[:, :3] = _SIDE * cell
            pose[:, :3] += self.scene.env_origins[env_ids]
            one.write_root_pose_to_sim_index(root_pose=pose, env_ids=env_ids)
            one.write_root_velocity_to_sim_index(root_velocity=torch.zeros_like(pose[:, :6]), env_ids=env_ids)
