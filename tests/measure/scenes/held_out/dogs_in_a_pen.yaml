# Two robot dogs share a small pen, whose floor is strewn with planks and balls.
simadvisor_scene: 1
num_envs: 512
layout: {spacing: 3.0}
actors:
  ground: {shape: plane}
  long_wall: {shape: box, size: [1.7, 0.05, 0.6], position: [0, -0.7, 0.3], motion: static, grid: {count: [1, 2], pitch: 1.4}}
  end_wall: {shape: box, size: [0.05, 1.35, 0.6], position: [-0.825, 0, 0.3], motion: static, grid: {count: [2, 1], pitch: 1.65}}
  plank: {shape: box, size: [0.12, 1.0, 0.03], position: [-0.5, 0, 0.02], grid: {count: [5, 1], pitch: 0.25}}
  ball: {shape: sphere, radius: 0.06, position: [-0.375, 0, 0.065], grid: {count: [4, 1], pitch: 0.25}}
  dog:
    file: ../../../../assets/samples/quadruped/quadruped.urdf
    motion: free
    self_collision: true
    joints: {".*_thigh_joint": 0.8, ".*_calf_joint": -1.5}
    position: [0, -0.3, 0.48]
    grid: {count: [1, 2], pitch: 0.6}
