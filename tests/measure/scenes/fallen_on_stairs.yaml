# A robot dog is dropped on its side onto a flight of steps.
simadvisor_scene: 1
num_envs: 1024
layout: {spacing: 4.0}
actors:
  ground: {shape: plane}
  step1: {shape: box, size: [1.8, 2, 0.1], position: [0.15, 0, 0.05], motion: static}
  step2: {shape: box, size: [1.5, 2, 0.1], position: [0.3, 0, 0.15], motion: static}
  step3: {shape: box, size: [1.2, 2, 0.1], position: [0.45, 0, 0.25], motion: static}
  step4: {shape: box, size: [0.9, 2, 0.1], position: [0.6, 0, 0.35], motion: static}
  robot:
    file: ../../../assets/samples/quadruped/quadruped.urdf
    motion: free
    joints: {".*_thigh_joint": 0.8, ".*_calf_joint": -1.5}
    position: [-0.1, 0, 0.65]
    orientation: [0.7071, 0.7071, 0, 0]
    self_collision: true
