# A hand turns a cube on its palm. The broadphase capacities were raised until it started; the rest are PhysX's defaults.
simadvisor_scene: 1
name: hand
num_envs: 6144
layout: {spacing: 0.75}
contact_offset: 0.01
capacities:
  gpu_found_lost_aggregate_pairs_capacity: 33554432
  gpu_total_aggregate_pairs_capacity: 1048576
actors:
  ground: {shape: plane}
  hand:
    file: ../../assets/samples/hand/hand.urdf
    motion: fixed
    self_collision: true
    position: [0, 0, 0.5]
  cube:
    shape: box
    size: 0.065
    position: [0.03, 0, 0.55]
learner: {name: rl_games, horizon: 16, minibatch_size: 16384, layers: [512, 256, 128], observations: 72, actions: 16}
