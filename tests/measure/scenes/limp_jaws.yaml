# A limp jaw of 32 hulls falls shut on another, and a reset opens it again.
simadvisor_scene: 1
num_envs: 256
layout: {spacing: 1.0}
contact_offset: 0.015
actors:
  ground: {shape: plane}
  robot:
    file: folding/limp_jaws.xml
    motion: fixed
    self_collision: true
    position: [0, 0, 0]
    importer: {approximation: convex_decomposition, max_hulls: 32}
