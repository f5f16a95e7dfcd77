# This app's config is a scene file (docs/scene-file.md), split into a task group as training configs usually are.
defaults:
  - _self_
  - task: drawer

simadvisor_scene: 1
num_envs: 16384
contact_offset: 0.005

capacities:
  gpu_max_rigid_contact_count: 524288
  gpu_max_rigid_patch_count: 16777216
  gpu_found_lost_pairs_capacity: 262144
  gpu_found_lost_aggregate_pairs_capacity: 262144
  gpu_total_aggregate_pairs_capacity: 262144

learner:
  name: rl_games
  horizon: 16
  minibatch_size: 8192
  layers: [256, 128, 64]
