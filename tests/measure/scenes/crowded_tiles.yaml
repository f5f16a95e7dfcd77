# Robot dogs with no env IDs share a few spawn points, so their pairs grow with the square of their number.
simadvisor_scene: 1
num_envs: 1024
layout: {spacing: 6.0, spawn_points: 16, spawn_jitter: 0.5, isolation: groups}
actors:
  ground:
    terrain: {size: [26, 26], cell: 0.25, roughness: 0.03}
  robot:
    file: ../../../assets/samples/quadruped/quadruped.urdf
    motion: free
    joints: {".*_thigh_joint": 0.8, ".*_calf_joint": -1.5}
    position: [0, 0, 0.45]
    self_collision: false
    importer: {cylinders_to_capsules: true}
