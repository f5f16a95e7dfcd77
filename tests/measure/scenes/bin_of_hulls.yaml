# Convex parts are poured into a bin.
simadvisor_scene: 1
num_envs: 1024
layout: {spacing: 1.0}
actors:
  ground: {shape: plane}
  north: {shape: box, size: [0.44, 0.02, 0.4], position: [0, 0.21, 0.2], motion: static}
  south: {shape: box, size: [0.44, 0.02, 0.4], position: [0, -0.21, 0.2], motion: static}
  east: {shape: box, size: [0.02, 0.4, 0.4], position: [0.21, 0, 0.2], motion: static}
  west: {shape: box, size: [0.02, 0.4, 0.4], position: [-0.21, 0, 0.2], motion: static}
  part:
    file: ../../../assets/samples/arm/meshes/link7.obj
    motion: free
    position: [-0.13, -0.09, 0.05]
    orientation: [0.94, 0.3, 0.16, 0]
    grid: {count: [3, 3, 3], pitch: 0.12}
