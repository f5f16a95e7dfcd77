# A robot dog learns to walk on rough ground. The capacities are large, except for the patches, which suited flat ground.
simadvisor_scene: 1
name: quadruped
num_envs: 8192
layout: {spacing: 4.0, spawn_points: 64, spawn_jitter: 0.5}
contact_offset: 0.02
capacities:
  gpu_max_rigid_contact_count: 8388608
  gpu_max_rigid_patch_count: 81920
  gpu_found_lost_pairs_capacity: 2097152
  gpu_found_lost_aggregate_pairs_capacity: 33554432
  gpu_total_aggregate_pairs_capacity: 2097152
actors:
  ground:
    terrain: {size: [36, 36], cell: 0.15, roughness: 0.025}
  robot:
    file: ../../assets/samples/quadruped/quadruped.urdf
    motion: free
    self_collision: false
    position: [0, 0, 0.42]
    joints: {".*_thigh_joint": 0.8, ".*_calf_joint": -1.5}
    importer: {cylinders_to_capsules: true}
learner: {name: rsl_rl, horizon: 24, minibatches: 4, layers: [512, 256, 128, 512, 256, 128], observations: 235, actions: 12}
