# An arm swings through a wall of blocks.
simadvisor_scene: 1
num_envs: 256
layout: {spacing: 4.0}
actors:
  ground: {shape: plane}
  robot:
    file: ../../../../assets/samples/arm/arm.urdf
    motion: fixed
    self_collision: false
  block: {shape: box, size: 0.08, position: [0.35, -0.3, 0.041], grid: {count: [2, 7, 4], pitch: 0.088}}
