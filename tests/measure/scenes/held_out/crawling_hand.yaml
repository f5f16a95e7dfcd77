# A loose hand lies palm down on a fine, rough mesh, among twigs.
simadvisor_scene: 1
num_envs: 512
layout: {spacing: 1.5, spawn_points: 36, spawn_jitter: 0.4}
contact_offset: 0.004
actors:
  ground:
    terrain: {size: [12, 12], cell: 0.04, roughness: 0.004}
  hand:
    file: ../../../../assets/samples/hand/hand.urdf
    motion: free
    self_collision: true
    position: [0, 0, 0.16]
    orientation: [0, 1, 0, 0]
  twig:
    shape: capsule
    radius: 0.012
    height: 0.12
    position: [-0.04, 0, 0.04]
    orientation: [0.7071, 0.7071, 0, 0]
    grid: {count: [4, 1], pitch: 0.06}
