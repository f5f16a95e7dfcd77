# Two arms face each other across a table, and sweep mixed objects off it.
simadvisor_scene: 1
num_envs: 512
layout: {spacing: 3.0}
actors:
  ground: {shape: plane}
  table: {shape: box, size: [0.6, 0.9, 0.2], position: [0, 0, 0.1], motion: static}
  left: {file: ../../../../assets/samples/arm/arm.urdf, motion: fixed, self_collision: true, position: [-0.5, 0, 0]}
  right:
    file: ../../../../assets/samples/arm/arm.urdf
    motion: fixed
    self_collision: true
    position: [0.5, 0, 0]
    orientation: [0, 0, 0, 1]
  cone: {shape: cone, radius: 0.04, height: 0.1, position: [-0.15, -0.2, 0.255], grid: {count: [1, 3], pitch: 0.2}}
  bottle: {shape: cylinder, radius: 0.03, height: 0.2, position: [0, -0.2, 0.305], grid: {count: [1, 3], pitch: 0.2}}
  book: {shape: box, size: [0.12, 0.2, 0.03], position: [0.17, 0, 0.22], grid: {count: [1, 1, 3], pitch: 0.035}}
