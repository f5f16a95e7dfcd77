# Cylinders roll on a fine mesh.
simadvisor_scene: 1
num_envs: 1024
layout: {spacing: 3.0, spawn_points: 25, spawn_jitter: 0.5}
actors:
  ground:
    terrain: {size: [20, 20], cell: 0.08, roughness: 0.008}
  can:
    shape: cylinder
    radius: 0.05
    height: 0.16
    position: [0, 0, 0.1]
    orientation: [0.7071, 0.7071, 0, 0]
    grid: {count: [2, 2], pitch: 0.22}
