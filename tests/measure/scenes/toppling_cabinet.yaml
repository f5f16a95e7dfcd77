# A loose cabinet tips over onto a stack of bricks, and its drawers and doors fly open.
simadvisor_scene: 1
num_envs: 512
layout: {spacing: 4.0}
dt: 0.008333
actors:
  ground: {shape: plane}
  cabinet:
    file: ../../../assets/samples/cabinet/cabinet.urdf
    motion: free
    self_collision: false
    position: [0, 0, 0.25]
    orientation: [0.9397, 0, -0.342, 0]
  brick: {shape: box, size: 0.1, position: [-0.95, -0.153, 0.051], grid: {count: [2, 4, 3], pitch: 0.102}}
