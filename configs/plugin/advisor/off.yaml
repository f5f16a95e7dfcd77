# @package _global_
# The options without the callback, so that a command which sets some still works with `+advisor=off`.
# Each is the flag of `simadvisor check` with the same name. null means: as the config says.
advisor:
  mode: apply  # apply, report, strict or check
  report_dir: null  # Default: `simadvisor` under Hydra's output folder.
  num_envs: null
  gpu: null
  physx_version: null
  lower: true
  cap: true
  assets: {}  # +advisor.assets.NAME=PATH
  asset_root: null
  download: false
  scene: null
  capacities: {}  # +advisor.capacities.KEY=VALUE
  spacing: null
  spawn_points: null
  spawn_jitter: null
  isolation: null
  env_id_bits: null
  host_memory: null
  camera_memory: null
  learner_memory: null
  calibration: null
  silence: []
