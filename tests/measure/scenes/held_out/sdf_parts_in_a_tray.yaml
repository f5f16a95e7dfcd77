# Coils with SDF colliders are dropped into a narrow tray, where they tangle.
simadvisor_scene: 1
num_envs: 256
layout: {spacing: 1.0}
contact_offset: 0.002
dt: 0.008333
actors:
  ground: {shape: plane}
  floor: {shape: box, size: [0.14, 0.15, 0.02], position: [0, 0, 0.01], motion: static}
  side: {shape: box, size: [0.14, 0.02, 0.12], position: [0, -0.065, 0.08], motion: static, grid: {count: [1, 2], pitch: 0.13}}
  end: {shape: box, size: [0.02, 0.11, 0.12], position: [-0.06, 0, 0.08], motion: static, grid: {count: [2, 1], pitch: 0.12}}
  coil:
    file: ../folding/jaw.obj
    motion: free
    importer: {approximation: sdf}
    position: [-0.03, -0.032, 0.04]
    orientation: [0.766, 0, 0.6428, 0]
    grid: {count: [1, 3, 2], pitch: 0.032}
