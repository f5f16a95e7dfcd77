# Robot dogs with no env IDs stray over one another's cells.
simadvisor_scene: 1
num_envs: 1024
layout: {spacing: 2.5, isolation: groups, wander: 6}
actors:
  ground: {shape: plane}
  robot:
    file: ../../../assets/samples/quadruped/quadruped.urdf
    motion: free
    joints: {".*_thigh_joint": 0.8, ".*_calf_joint": -1.5}
    position: [0, 0, 0.4]
    self_collision: false
    importer: {cylinders_to_capsules: true}
