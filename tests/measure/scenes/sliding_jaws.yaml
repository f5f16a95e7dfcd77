# Two driven jaws of 32 hulls each meet now and then.
simadvisor_scene: 1
num_envs: 256
layout: {spacing: 1.0}
contact_offset: 0.01
actors:
  ground: {shape: plane}
  robot:
    file: folding/sliding_jaws.xml
    motion: fixed
    self_collision: true
    position: [0, 0, 0.2]
    importer: {approximation: convex_decomposition, max_hulls: 32}
