# Four limp claws of 16 hulls each fold onto one another.
simadvisor_scene: 1
num_envs: 256
layout: {spacing: 1.0}
contact_offset: 0.01
actors:
  ground: {shape: plane}
  robot:
    file: folding/hanging_claws.xml
    motion: fixed
    self_collision: true
    position: [0, 0, 0.3]
    importer: {approximation: convex_decomposition, max_hulls: 16}
