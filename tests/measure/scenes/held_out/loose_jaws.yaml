# Limp jaws of 32 hulls each, with a free base, fall to the ground.
simadvisor_scene: 1
num_envs: 256
layout: {spacing: 4.0}
actors:
  ground: {shape: plane}
  robot:
    file: ../folding/limp_jaws.xml
    motion: free
    self_collision: true
    position: [0, 0, 0.2]
    importer: {approximation: convex_decomposition, max_hulls: 32}
