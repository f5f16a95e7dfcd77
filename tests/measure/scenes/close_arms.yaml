# Arms stand within reach of one another, with nothing to keep them apart.
simadvisor_scene: 1
num_envs: 1024
layout: {spacing: 0.8, isolation: none}
actors:
  ground: {shape: plane}
  arm: {file: ../../../assets/samples/arm/arm.urdf, motion: fixed, self_collision: true, position: [0, 0, 0]}
  ball: {shape: sphere, radius: 0.05, position: [0.35, 0.1, 0.05]}
