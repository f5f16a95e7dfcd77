# @package _global_
# The plugin's options. They come in through one of Hydra's own groups, which are merged before the app's config,
# because a config whose root is a dataclass refuses a new key afterwards. This group only holds Hydra's help text.
defaults:
  - /hydra/hydra_help/default@hydra.hydra_help
  - _self_

# Each is the flag of `simadvisor check` with the same name. null means: as the config says.
advisor:
  mode: apply  # apply, report, strict or check
  report_dir: null  # Default: `simadvisor` under Hydra's output folder.
  live: true  # Size again from the scene that the simulator builds.
  capture: null  # Save that scene in this file, and stop.
  guard: null  # What an overflow during the run leads to: grow, stop, warn or off. Default: grow, or warn in report mode.
  verbose: false  # Print the whole report, also for a healthy run.
  num_envs: null
  gpu: null
  physx_version: null
  backend: null
  lower: true
  cap: true
  multiple_of: null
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
  fail_on: []  # As `--fail-on`. With `unadvised`, a run that cannot be advised exits 2.
  remember: true
