# A decomposed arm with a free base falls over and writhes on the ground.
simadvisor_scene: 1
num_envs: 256
layout: {spacing: 4.0}
actors:
  ground: {shape: plane}
  robot:
    file: ../../../../assets/samples/decomposed_arm/decomposed_arm.urdf
    motion: free
    self_collision: true
    position: [0, 0, 0.2]
    orientation: [0.9239, 0, 0.3827, 0]
