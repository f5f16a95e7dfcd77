# A small config folder in the layout of IsaacGymEnvs.
defaults:
  - task: FrankaCabinet
  - train: ${task}PPO
  - _self_
num_envs: ''
physics_engine: physx
pipeline: gpu
sim_device: cuda:0
multi_gpu: false
headless: true
