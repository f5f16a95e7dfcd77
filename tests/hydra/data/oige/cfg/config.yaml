# A small config folder in the layout of OmniIsaacGymEnvs.
defaults:
  - _self_
  - task: FrankaCabinet
  - train: ${task}PPO
  - override hydra/job_logging: disabled
num_envs: ''
pipeline: gpu
sim_device: gpu
device_id: 0
multi_gpu: false
headless: true
hydra:
  output_subdir: null
  run: {dir: .}
