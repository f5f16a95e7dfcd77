name: FrankaCabinet
env:
  numEnvs: ${resolve_default:4096,${...num_envs}}
  envSpacing: 3.0
  numProps: 4
sim:
  dt: 0.0083
  use_gpu_pipeline: ${eq:${...pipeline},"gpu"}
  physx:
    use_gpu: ${eq:${....sim_device},"gpu"}
    contact_offset: 0.005
    gpu_max_rigid_contact_count: 524288
    gpu_max_rigid_patch_count: 33554432
    gpu_found_lost_pairs_capacity: 524288
    gpu_found_lost_aggregate_pairs_capacity: 262144
    gpu_total_aggregate_pairs_capacity: 1048576
  franka: {enable_self_collisions: false}
  cabinet: {enable_self_collisions: false}
