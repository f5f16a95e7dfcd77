# Limp claws with a free base land at a tilt.
simadvisor_scene: 1
num_envs: 256
layout: {spacing: 4.0}
actors:
  ground: {shape: plane}
  robot:
    file: ../folding/hanging_claws.xml
    motion: free
    self_collision: true
    position: [0, 0, 0.3]
    orientation: [0.9239, 0, 0.3827, 0]
    importer: {approximation: convex_decomposition, max_hulls: 16}
