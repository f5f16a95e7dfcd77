# A chain of limp links, of 12 hulls each, folds up on the ground.
simadvisor_scene: 1
num_envs: 256
layout: {spacing: 1.0}
actors:
  ground: {shape: plane}
  robot:
    file: folding/folding_rule.xml
    motion: free
    self_collision: true
    position: [0, 0, 0.02]
    importer: {approximation: convex_decomposition, max_hulls: 12}
