# A chain of limp links swings from one end.
simadvisor_scene: 1
num_envs: 256
layout: {spacing: 4.0}
actors:
  ground: {shape: plane}
  robot:
    file: ../folding/folding_rule.xml
    motion: fixed
    self_collision: true
    position: [0, 0, 0.5]
    importer: {approximation: convex_decomposition, max_hulls: 12}
