# Three hands fall on one another.
simadvisor_scene: 1
num_envs: 256
layout: {spacing: 4.0}
actors:
  ground: {shape: plane}
  robot:
    file: ../../../../assets/samples/hand/hand.urdf
    motion: free
    self_collision: true
    position: [0, 0, 0.15]
    grid: {count: [1, 1, 3], pitch: 0.25}
