# The task of arm_cabinet, with its capacities, for an arm whose links were each cut into 18 hulls.
simadvisor_scene: 1
name: decomposed_arm
num_envs: 1024
layout: {spacing: 3.0}
contact_offset: 0.005
capacities:
  gpu_max_rigid_contact_count: 262144
  gpu_max_rigid_patch_count: 16777216
  gpu_found_lost_pairs_capacity: 1048576
  gpu_found_lost_aggregate_pairs_capacity: 131072
  gpu_total_aggregate_pairs_capacity: 1048576
actors:
  ground: {shape: plane}
  arm:
    file: ../../assets/samples/decomposed_arm/decomposed_arm.urdf
    motion: fixed
    self_collision: true
    position: [0, 0, 0]
    joints: {link2_joint: -0.5, link4_joint: 1.7, link6_joint: 0.4}
  cabinet:
    file: ../../assets/samples/cabinet/cabinet.urdf
    motion: fixed
    self_collision: false
    position: [0.95, 0, 0]
  block:
    shape: box
    size: 0.06
    position: [0.8, -0.13, 0.666]
    grid: {count: [3, 3], pitch: 0.065}
learner: {name: rl_games, horizon: 16, minibatch_size: 8192, layers: [256, 128, 64], observations: 23, actions: 9}
