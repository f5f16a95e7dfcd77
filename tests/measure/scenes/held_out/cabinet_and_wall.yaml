# A loose cabinet tips over onto a wall of blocks.
simadvisor_scene: 1
num_envs: 256
layout: {spacing: 4.0}
actors:
  ground: {shape: plane}
  robot:
    file: ../../../../assets/samples/cabinet/cabinet.urdf
    motion: free
    self_collision: false
    position: [0, 0, 0.3]
    orientation: [0.9239, 0, -0.3827, 0]
  block: {shape: box, size: 0.08, position: [-0.9, -0.25, 0.041], grid: {count: [2, 6, 5], pitch: 0.088}}
