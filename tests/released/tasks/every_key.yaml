# Uses each key of a scene file, but for those in stage.yaml and maniskill.yaml.
simadvisor_scene: 1
name: every_key
framework: generic
num_envs: 2048
dt: 0.01
contact_offset: 0.004
complete: true
one_aggregate: false
viewer: true
layout: {spacing: 3.0, spawn_points: 1024, spawn_jitter: 0.1, wander: 1.0, isolation: env_ids, env_id_bits: 4}
capacities:
  gpu_max_rigid_contact_count: "2**12"
  gpu_max_rigid_patch_count: 81920
learner:
  name: rl_games
  multiple_of: 3
  minimum: 96
  horizon: 16
  minibatch_size: 512
  minibatches: 4
  layers: [64, 32]
  recurrent_units: 16
  observations: 20
  actions: 4
  replay_size: 1000
cameras:
  wrist: {width: 32, height: 24, outputs: 2}
actors:
  ground:
    terrain: {size: [100, 100], cell: 2.0, roughness: 0.01, relief: 0.1, kind: height_field}
    shared: true
  arm:
    file: ../../../assets/samples/arm/arm.urdf
    motion: fixed
    position: [0, 0, 0.2]
    orientation: [0, 0, 0, 1]
    joints: {"link4.*": 1.2}
    self_collision: false
    importer: {merge_fixed_joints: true, cylinders_to_capsules: true, approximation: convex_hull, max_hulls: 4}
  cube:
    shape: box
    size: 0.05
    scale: [1, 2, 1]
    position: [0.6, -0.1, 0.2]
    grid: {count: [2, 1], pitch: 0.2}
    contact_offset: 0.002
  tool:
    position: [-0.6, 0, 0.3]
    choices:
      - {shape: capsule, radius: 0.02, height: 0.1}
      - {shape: box, size: [0.1, 0.02, 0.02]}
      - file: ../../../assets/samples/hand/meshes/tip.obj
        importer: {approximation: convex_hull}
  goal: {shape: sphere, radius: 0.03, position: [0, 0.6, 0.5], gravity: false, collides: false, motion: kinematic}
  sponge: {shape: cylinder, radius: 0.05, height: 0.1, position: [0, -0.6, 0.3], deformable: volume, articulated: false}
  dropped: null
