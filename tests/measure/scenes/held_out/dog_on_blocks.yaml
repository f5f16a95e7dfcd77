# A quadruped is dropped onto two layers of blocks.
simadvisor_scene: 1
num_envs: 256
layout: {spacing: 4.0}
actors:
  ground: {shape: plane}
  robot:
    file: ../../../../assets/samples/quadruped/quadruped.urdf
    motion: free
    self_collision: false
    position: [0, 0, 1.0]
  block: {shape: box, size: 0.08, position: [-0.3, -0.2, 0.041], grid: {count: [7, 5, 2], pitch: 0.088}}
