# A hand starts with its fingers closed around a bar.
simadvisor_scene: 1
num_envs: 1024
layout: {spacing: 0.75}
actors:
  ground: {shape: plane}
  hand:
    file: ../../../assets/samples/hand/hand.urdf
    motion: fixed
    self_collision: true
    position: [0, 0, 0.5]
    joints: {"(index|middle|ring)_(proximal|middle|tip)_joint": 0.9}
  bar: {shape: capsule, radius: 0.025, height: 0.1, position: [0.07, 0, 0.545], orientation: [0.7071, 0.7071, 0, 0]}
