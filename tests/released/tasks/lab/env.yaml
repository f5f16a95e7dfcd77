# A task for Isaac Lab 3 in which every actor is read otherwise than the release read it.
sim:
  dt: 0.01
  device: cuda:0
  physics:
    class_type: isaaclab_ov.physics:OvPhysxManager
    gpu_max_rigid_patch_count: 163840
scene:
  num_envs: 4096
  env_spacing: 3.0
  replicate_physics: true
  filter_collisions: true
  terrain:
    prim_path: /World/ground
    terrain_type: generator
    terrain_generator: {size: [4.0, 4.0], num_rows: 2, num_cols: 3, horizontal_scale: 0.25}
  probe:
    class_type: isaaclab.assets:Articulation
    prim_path: "{ENV_REGEX_NS}/Probe"
    init_state: {pos: [0, 1, 0.3]}
    spawn: {func: "isaaclab.sim:spawn_from_usd", usd_path: probe.usda, variants: {Tip: padded}}
  lifter:
    class_type: isaaclab.assets:Articulation
    prim_path: "{ENV_REGEX_NS}/Lifter"
    init_state: {pos: [0, -1, 0.3]}
    spawn:
      func: isaaclab.sim:spawn_from_urdf
      asset_path: lifter.urdf
      fix_base: false
      self_collision: false
      replace_cylinders_with_capsules: true
      collision_from_visuals: false
      collision_type: Convex Decomposition
      articulation_props: [{enabled_self_collisions: null, solver_position_iteration_count: 8}]
  walker:
    class_type: isaaclab.assets:Articulation
    prim_path: "{ENV_REGEX_NS}/Walker"
    init_state: {pos: [1, 0, 0.6]}
    spawn: {func: "isaaclab.sim:spawn_from_mjcf", asset_path: ../walker.xml, fix_base: false, self_collision: true}
actions: {}
observations: {}
