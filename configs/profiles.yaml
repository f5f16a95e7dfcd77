# Figures that stand in for an asset whose file is out of reach. simadvisor/scene/profiles.py explains the fields.
# Demand is our own estimate for the source file, but for the cabinet's and one SDF figure, which are from GPU runs.
# scripts/remake_profiles.py writes all but the two guesses, from scripts/profile_sources.yaml.
version: 1
profiles:
  unknown_robot:
    source: a guess, on the heavy side of the public robots that have profiles
    checked: false
    articulated: true
    motion: free
    self_collision: true
    bodies: 30
    dofs: 24
    shapes: {convex_hull: 36}
    collision_shapes: 36
    bounds:
    - [-0.5, -0.4, 0.0]
    - [0.5, 0.4, 1.0]
    shape_size: 0.12
    twin_pairs: 180
    on_ground: {contacts: 12, patches: 5, pairs: 10, shape_pairs: 8}
    on_self: {contacts: 12, patches: 5, pairs: 25, shape_pairs: 40}
    on_object: {contacts: 8, patches: 3, pairs: 8, shape_pairs: 6}
  unknown_object:
    source: a guess at a hand-sized object of a few hulls
    checked: false
    motion: free
    bodies: 1
    shapes: {convex_hull: 4}
    collision_shapes: 1
    bounds:
    - [-0.05, -0.05, -0.05]
    - [0.05, 0.05, 0.05]
    on_object: {contacts: 6, patches: 2, pairs: 4, shape_pairs: 4}
  franka:
    files: [franka_instanceable.usd, panda_instanceable.usd]
    source: Franka/franka_instanceable.usd of huangyan28/Chemistry3D at 865b405 (a copy of Isaac Sim's file)
    checked: true
    articulated: true
    motion: fixed
    self_collision: false
    bodies: 11
    dofs: 9
    shapes: {convex_hull: 11}
    collision_shapes: 11
    collision_triangles: 2364
    geometry_bytes: 33792
    bounds:
    - [-0.154, -0.129, -0.0]
    - [0.171, 0.13, 1.115]
    shape_size: 0.142
    twin_pairs: 39
    on_ground: {contacts: 1.1, patches: 0.3, pairs: 0.3, shape_pairs: 1.0}
    on_self: {contacts: 12.1, patches: 3.7, pairs: 4.3, shape_pairs: 14.0}
    on_object: {contacts: 6.1, patches: 1.8, pairs: 2.0, shape_pairs: 0.5}
  franka_other:
    files: [Franka/franka.usd, FrankaPanda/franka.usd, franka_panda.usda, franka_mimic.usd, automate_franka.usd]
    source: Franka/franka_instanceable.usd of huangyan28/Chemistry3D at 865b405 (the same arm, but these files can have
      other fingers)
    checked: false
    articulated: true
    motion: fixed
    self_collision: false
    bodies: 11
    dofs: 9
    shapes: {convex_hull: 11}
    collision_shapes: 11
    collision_triangles: 2364
    geometry_bytes: 33792
    bounds:
    - [-0.154, -0.129, -0.0]
    - [0.171, 0.13, 1.115]
    shape_size: 0.142
    twin_pairs: 39
    on_ground: {contacts: 1.1, patches: 0.3, pairs: 0.3, shape_pairs: 1.0}
    on_self: {contacts: 12.1, patches: 3.7, pairs: 4.3, shape_pairs: 14.0}
    on_object: {contacts: 6.1, patches: 1.8, pairs: 2.0, shape_pairs: 0.5}
  gym_franka:
    files: [franka_panda.urdf]
    source: assets/urdf/franka_description/robots/franka_panda.urdf of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: true
    motion: fixed
    self_collision: false
    bodies: 10
    dofs: 9
    shapes: {convex_hull: 11}
    collision_shapes: 11
    collision_triangles: 2364
    geometry_bytes: 33792
    bounds:
    - [-0.154, -0.129, -0.0]
    - [0.19, 0.13, 1.115]
    shape_size: 0.144
    twin_pairs: 39
    on_ground: {contacts: 1.6, patches: 0.5, pairs: 0.5, shape_pairs: 1.0}
    on_self: {contacts: 11.6, patches: 3.5, pairs: 3.5, shape_pairs: 13.0}
    on_object: {contacts: 6.6, patches: 2.0, pairs: 2.5, shape_pairs: 0.5}
  gym_franka_gripper:
    files: [franka_panda_gripper.urdf]
    source: assets/urdf/franka_description/robots/franka_panda_gripper.urdf of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: true
    motion: fixed
    self_collision: false
    bodies: 16
    dofs: 9
    shapes: {convex_hull: 11, box: 2}
    collision_shapes: 13
    collision_triangles: 2364
    geometry_bytes: 33792
    bounds:
    - [-0.154, -0.129, -0.0]
    - [0.487, 0.13, 0.682]
    shape_size: 0.124
    twin_pairs: 49
    on_ground: {contacts: 1.6, patches: 0.5, pairs: 0.5, shape_pairs: 1.0}
    on_self: {contacts: 11.9, patches: 3.5, pairs: 7.3, shape_pairs: 18.0}
    on_object: {contacts: 8.4, patches: 2.5, pairs: 2.5, shape_pairs: 0.5}
  factory_franka:
    files: [factory_franka.urdf, factory_franka.usd]
    source: assets/factory/urdf/factory_franka.urdf of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: true
    motion: fixed
    self_collision: false
    bodies: 12
    dofs: 9
    shapes: {convex_hull: 11}
    collision_shapes: 11
    collision_triangles: 18704
    geometry_bytes: 33024
    bounds:
    - [-0.154, -0.129, -0.0]
    - [0.544, 0.13, 0.775]
    shape_size: 0.142
    twin_pairs: 35
    on_ground: {contacts: 1.3, patches: 0.4, pairs: 0.4, shape_pairs: 1.0}
    on_self: {contacts: 2.0, patches: 0.6, pairs: 4.6, shape_pairs: 12.0}
    on_object: {contacts: 5.1, patches: 1.5, pairs: 1.6, shape_pairs: 0.5}
  industreal_franka:
    files: [industreal_franka.urdf]
    source: assets/industreal/urdf/industreal_franka.urdf of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: true
    motion: fixed
    self_collision: false
    bodies: 12
    dofs: 9
    shapes: {convex_hull: 9, box: 4}
    collision_shapes: 13
    collision_triangles: 2300
    geometry_bytes: 32256
    bounds:
    - [-0.154, -0.129, -0.0]
    - [0.544, 0.13, 0.775]
    shape_size: 0.123
    twin_pairs: 51
    on_ground: {contacts: 1.5, patches: 0.4, pairs: 0.4, shape_pairs: 1.0}
    on_self: {contacts: 12.9, patches: 3.6, pairs: 6.3, shape_pairs: 17.0}
    on_object: {contacts: 8.8, patches: 2.5, pairs: 2.5, shape_pairs: 0.5}
  ur10:
    files: [ur10_instanceable.usd]
    source: robots/ur_description/urdf/ur10_robot.urdf of Gepetto/example-robot-data at 39aa943 (ROS-Industrial's model,
      not Isaac's USD)
    checked: true
    articulated: true
    motion: fixed
    self_collision: true
    bodies: 7
    dofs: 6
    shapes: {convex_hull: 7, box: 1}
    collision_shapes: 8
    collision_triangles: 5862
    geometry_bytes: 25088
    bounds:
    - [-0.147, -0.092, 0.0]
    - [0.533, 0.263, 0.795]
    shape_size: 0.158
    twin_pairs: 24
    on_ground: {contacts: 6.2, patches: 1.6, pairs: 1.6, shape_pairs: 1.6}
    on_self: {contacts: 2.8, patches: 0.8, pairs: 3.2, shape_pairs: 6.4}
    on_object: {contacts: 5.1, patches: 1.5, pairs: 2.0, shape_pairs: 0.5}
  ur10_other:
    files: [ur10.usd, ur10e.usd]
    source: robots/ur_description/urdf/ur10_robot.urdf of Gepetto/example-robot-data at 39aa943 (a UR10 with no gripper)
    checked: false
    articulated: true
    motion: fixed
    self_collision: true
    bodies: 7
    dofs: 6
    shapes: {convex_hull: 7, box: 1}
    collision_shapes: 8
    collision_triangles: 5862
    geometry_bytes: 25088
    bounds:
    - [-0.147, -0.092, 0.0]
    - [0.533, 0.263, 0.795]
    shape_size: 0.158
    twin_pairs: 24
    on_ground: {contacts: 6.2, patches: 1.6, pairs: 1.6, shape_pairs: 1.6}
    on_self: {contacts: 2.8, patches: 0.8, pairs: 3.2, shape_pairs: 6.4}
    on_object: {contacts: 5.1, patches: 1.5, pairs: 2.0, shape_pairs: 0.5}
  kinova_gen3:
    files: [gen3n7_instanceable.usd]
    source: kortex_description/arms/gen3/7dof/urdf/GEN3-7DOF-VISION_ARM_URDF_V12.urdf of Kinovarobotics/ros_kortex at
      6cd75d4 (the maker's model, not Isaac's USD)
    checked: true
    articulated: true
    motion: fixed
    self_collision: false
    bodies: 8
    dofs: 7
    shapes: {convex_hull: 8}
    collision_shapes: 8
    collision_triangles: 86948
    geometry_bytes: 28672
    bounds:
    - [-0.046, -0.078, 0.0]
    - [0.046, 0.05, 1.19]
    shape_size: 0.122
    twin_pairs: 22
    on_ground: {contacts: 1.0, patches: 0.3, pairs: 0.3, shape_pairs: 1.0}
    on_self: {contacts: 0.0, patches: 0.0, pairs: 0.6, shape_pairs: 7.0}
    on_object: {contacts: 3.3, patches: 1.0, pairs: 1.0, shape_pairs: 0.5}
  kinova_jaco_6:
    files: [j2n6s300_instanceable.usd]
    source: kinova_description/urdf/j2n6s300.urdf of Kinovarobotics/kinova-ros at 924781d (the maker's model, expanded
      from xacro, not Isaac's USD)
    checked: true
    articulated: true
    motion: fixed
    self_collision: false
    bodies: 13
    dofs: 12
    shapes: {convex_hull: 13}
    collision_shapes: 13
    collision_triangles: 89728
    geometry_bytes: 28672
    bounds:
    - [-0.041, -0.178, 0.0]
    - [0.406, 0.045, 1.031]
    shape_size: 0.088
    twin_pairs: 45
    on_ground: {contacts: 0.9, patches: 0.2, pairs: 0.2, shape_pairs: 1.0}
    on_self: {contacts: 3.6, patches: 1.1, pairs: 7.4, shape_pairs: 16.0}
    on_object: {contacts: 8.5, patches: 2.6, pairs: 3.5, shape_pairs: 1.5}
  kinova_jaco_7:
    files: [j2n7s300_instanceable.usd]
    source: kinova_description/urdf/j2n7s300.urdf of Kinovarobotics/kinova-ros at 924781d (the maker's model, expanded
      from xacro, not Isaac's USD)
    checked: true
    articulated: true
    motion: fixed
    self_collision: false
    bodies: 14
    dofs: 13
    shapes: {convex_hull: 14}
    collision_shapes: 14
    collision_triangles: 94352
    geometry_bytes: 32256
    bounds:
    - [-0.041, -0.042, 0.0]
    - [0.652, 0.125, 0.855]
    shape_size: 0.087
    twin_pairs: 50
    on_ground: {contacts: 3.6, patches: 0.9, pairs: 0.9, shape_pairs: 1.0}
    on_self: {contacts: 3.2, patches: 1.0, pairs: 7.1, shape_pairs: 18.0}
    on_object: {contacts: 8.4, patches: 2.6, pairs: 3.2, shape_pairs: 1.4}
  sawyer:
    files: [sawyer_instanceable.usd]
    source: sawyer_description/urdf/sawyer.urdf of RethinkRobotics/sawyer_robot at d1ef3d0 (the maker's model, expanded
      from xacro, not Isaac's USD)
    checked: true
    articulated: true
    motion: fixed
    self_collision: false
    bodies: 9
    dofs: 8
    shapes: {cylinder: 6, sphere: 8}
    collision_shapes: 14
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.18, -0.18, 0.0]
    - [0.81, 0.253, 0.66]
    shape_size: 0.146
    twin_pairs: 44
    on_ground: {contacts: 1.7, patches: 1.4, pairs: 1.4, shape_pairs: 1.5}
    on_self: {contacts: 3.9, patches: 3.0, pairs: 5.1, shape_pairs: 10.5}
    on_object: {contacts: 3.2, patches: 1.0, pairs: 1.3, shape_pairs: 0.5}
  kuka_allegro:
    files: [kuka_allegro_touch_sensor.urdf]
    source: assets/urdf/kuka_allegro_description/kuka_allegro_touch_sensor.urdf of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: true
    motion: fixed
    self_collision: true
    bodies: 24
    dofs: 23
    shapes: {convex_hull: 26}
    collision_shapes: 26
    collision_triangles: 86663
    geometry_bytes: 59904
    bounds:
    - [-0.151, -0.891, 0.0]
    - [0.115, 0.104, 0.799]
    shape_size: 0.089
    twin_pairs: 134
    on_ground: {contacts: 1.3, patches: 0.4, pairs: 0.4, shape_pairs: 1.0}
    on_self: {contacts: 14.9, patches: 4.4, pairs: 24.6, shape_pairs: 49.0}
    on_object: {contacts: 6.3, patches: 1.9, pairs: 4.1, shape_pairs: 1.9}
  kuka_allegro_other:
    files: [KukaAllegro/kuka.usd, kuka_allegro_v2.urdf]
    source: assets/urdf/kuka_allegro_description/kuka_allegro_touch_sensor.urdf of isaac-sim/IsaacGymEnvs at aeed298 (another
      model of the same arm and hand)
    checked: false
    articulated: true
    motion: fixed
    self_collision: true
    bodies: 24
    dofs: 23
    shapes: {convex_hull: 26}
    collision_shapes: 26
    collision_triangles: 86663
    geometry_bytes: 59904
    bounds:
    - [-0.151, -0.891, 0.0]
    - [0.115, 0.104, 0.799]
    shape_size: 0.089
    twin_pairs: 134
    on_ground: {contacts: 1.3, patches: 0.4, pairs: 0.4, shape_pairs: 1.0}
    on_self: {contacts: 14.9, patches: 4.4, pairs: 24.6, shape_pairs: 49.0}
    on_object: {contacts: 6.3, patches: 1.9, pairs: 4.1, shape_pairs: 1.9}
  shadow_hand:
    files: [hand/shadow_hand.xml]
    source: assets/mjcf/open_ai_assets/hand/shadow_hand.xml of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: true
    motion: fixed
    self_collision: true
    bodies: 25
    dofs: 24
    shapes: {convex_hull: 1, capsule: 16, box: 5}
    collision_shapes: 22
    collision_triangles: 906
    geometry_bytes: 3584
    bounds:
    - [-0.111, -0.49, -0.088]
    - [0.068, -0.04, 0.048]
    shape_size: 0.035
    twin_pairs: 142
    on_ground: {contacts: 0.0, patches: 0.0, pairs: 0.0, shape_pairs: 0.0}
    on_self: {contacts: 6.0, patches: 5.6, pairs: 7.5, shape_pairs: 31.0}
    on_object: {contacts: 11.6, patches: 4.5, pairs: 9.1, shape_pairs: 9.1}
  shadow_hand_usd:
    files: [shadow_hand_instanceable.usd]
    source: assets/mjcf/open_ai_assets/hand/shadow_hand.xml of isaac-sim/IsaacGymEnvs at aeed298 (Isaac Gym's file, not
      the USD of it)
    checked: true
    articulated: true
    motion: fixed
    self_collision: true
    bodies: 25
    dofs: 24
    shapes: {convex_hull: 1, capsule: 16, box: 5}
    collision_shapes: 22
    collision_triangles: 906
    geometry_bytes: 3584
    bounds:
    - [-0.111, -0.49, -0.088]
    - [0.068, -0.04, 0.048]
    shape_size: 0.035
    twin_pairs: 142
    on_ground: {contacts: 0.0, patches: 0.0, pairs: 0.0, shape_pairs: 0.0}
    on_self: {contacts: 6.0, patches: 5.6, pairs: 7.5, shape_pairs: 31.0}
    on_object: {contacts: 11.6, patches: 4.5, pairs: 9.1, shape_pairs: 9.1}
  allegro_hand:
    files: [allegro_touch_sensor.urdf]
    source: assets/urdf/kuka_allegro_description/allegro_touch_sensor.urdf of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: true
    motion: fixed
    self_collision: true
    bodies: 17
    dofs: 16
    shapes: {convex_hull: 22}
    collision_shapes: 22
    collision_triangles: 18232
    geometry_bytes: 37376
    bounds:
    - [-0.061, -0.171, 0.0]
    - [0.107, 0.094, 0.289]
    shape_size: 0.043
    twin_pairs: 122
    on_ground: {contacts: 0.0, patches: 0.0, pairs: 0.0, shape_pairs: 0.0}
    on_self: {contacts: 21.8, patches: 6.6, pairs: 26.8, shape_pairs: 40.0}
    on_object: {contacts: 25.2, patches: 7.6, pairs: 13.3, shape_pairs: 13.3}
  allegro_hand_usd:
    files: [allegro_hand_instanceable.usd]
    source: assets/urdf/kuka_allegro_description/allegro_touch_sensor.urdf of isaac-sim/IsaacGymEnvs at aeed298 (Isaac
      Gym's file, not the USD of it)
    checked: true
    articulated: true
    motion: fixed
    self_collision: true
    bodies: 17
    dofs: 16
    shapes: {convex_hull: 22}
    collision_shapes: 22
    collision_triangles: 18232
    geometry_bytes: 37376
    bounds:
    - [-0.061, -0.171, 0.0]
    - [0.107, 0.094, 0.289]
    shape_size: 0.043
    twin_pairs: 122
    on_ground: {contacts: 0.0, patches: 0.0, pairs: 0.0, shape_pairs: 0.0}
    on_self: {contacts: 21.8, patches: 6.6, pairs: 26.8, shape_pairs: 40.0}
    on_object: {contacts: 25.2, patches: 7.6, pairs: 13.3, shape_pairs: 13.3}
  allegro_hand_other:
    files: [kuka_allegro_description/allegro.urdf]
    source: assets/urdf/kuka_allegro_description/allegro_touch_sensor.urdf of isaac-sim/IsaacGymEnvs at aeed298 (the same
      hand with other fingertips)
    checked: false
    articulated: true
    motion: fixed
    self_collision: true
    bodies: 17
    dofs: 16
    shapes: {convex_hull: 22}
    collision_shapes: 22
    collision_triangles: 18232
    geometry_bytes: 37376
    bounds:
    - [-0.061, -0.171, 0.0]
    - [0.107, 0.094, 0.289]
    shape_size: 0.043
    twin_pairs: 122
    on_ground: {contacts: 0.0, patches: 0.0, pairs: 0.0, shape_pairs: 0.0}
    on_self: {contacts: 21.8, patches: 6.6, pairs: 26.8, shape_pairs: 40.0}
    on_object: {contacts: 25.2, patches: 7.6, pairs: 13.3, shape_pairs: 13.3}
  leap_hand:
    files: [leap_hand_right.usd]
    source: source/LEAP_Isaaclab/LEAP_Isaaclab/assets/leap_hand_v1_right/leap_hand_right.usd of leap-hand/LEAP_Hand_Isaac_Lab
      at 9536520
    checked: true
    articulated: true
    motion: fixed
    self_collision: false
    bodies: 17
    dofs: 16
    shapes: {box: 55, convex_hull: 4}
    collision_shapes: 71
    collision_triangles: 50096
    geometry_bytes: 7168
    bounds:
    - [-0.025, -0.063, -0.003]
    - [0.046, 0.177, 0.23]
    shape_size: 0.023
    twin_pairs: 407
    on_ground: {contacts: 0.0, patches: 0.0, pairs: 0.0, shape_pairs: 0.0}
    on_self: {contacts: 182.2, patches: 51.0, pairs: 97.3, shape_pairs: 94.1}
    on_object: {contacts: 75.6, patches: 21.0, pairs: 34.0, shape_pairs: 21.0}
  trifinger:
    files: [trifingerpro.urdf]
    source: assets/trifinger/robot_properties_fingers/urdf/pro/trifingerpro.urdf of isaac-sim/IsaacGymEnvs at aeed298
      (split as Omniverse would, not by Isaac Gym's VHACD)
    checked: false
    articulated: true
    motion: fixed
    self_collision: false
    bodies: 23
    dofs: 9
    shapes: {convex_hull: 228}
    collision_shapes: 12
    collision_triangles: 41370
    geometry_bytes: 109056
    bounds:
    - [-0.222, -0.142, -0.04]
    - [0.221, 0.242, 0.317]
    shape_size: 0.017
    twin_pairs: 2848
    on_ground: {contacts: 24.0, patches: 6.0, pairs: 6.0, shape_pairs: 6.0}
    on_self: {contacts: 0.0, patches: 0.0, pairs: 0.0, shape_pairs: 81.0}
    on_object: {contacts: 2.0, patches: 0.5, pairs: 0.5, shape_pairs: 0.5}
  anymal_b:
    files: [anymal_b.usd]
    source: resources/robots/anymal_b/urdf/anymal_b.urdf of leggedrobotics/legged_gym at 8fa29ac (the URDF, not Isaac's
      USD)
    checked: true
    articulated: true
    motion: free
    self_collision: false
    bodies: 13
    dofs: 12
    shapes: {box: 1, cylinder: 8, sphere: 4}
    collision_shapes: 13
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.482, -0.286, -0.497]
    - [0.482, 0.286, 0.2]
    shape_size: 0.123
    twin_pairs: 21
    on_ground: {contacts: 4.0, patches: 3.2, pairs: 3.2, shape_pairs: 3.2}
    on_self: {contacts: 3.6, patches: 2.7, pairs: 6.2, shape_pairs: 8.9}
    on_object: {contacts: 2.0, patches: 0.5, pairs: 0.5, shape_pairs: 0.0}
  anymal_c:
    files: [anymal_c.usd]
    source: assets/urdf/anymal_c/urdf/anymal.urdf of isaac-sim/IsaacGymEnvs at aeed298 (Isaac Gym's file, not the USD
      of it)
    checked: true
    articulated: true
    motion: free
    self_collision: false
    bodies: 13
    dofs: 12
    shapes: {box: 8, cylinder: 25, sphere: 4}
    collision_shapes: 37
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.525, -0.331, -0.549]
    - [0.525, 0.331, 0.193]
    shape_size: 0.134
    twin_pairs: 135
    on_ground: {contacts: 12.5, patches: 7.8, pairs: 7.8, shape_pairs: 7.8}
    on_self: {contacts: 0.0, patches: 0.0, pairs: 13.8, shape_pairs: 30.8}
    on_object: {contacts: 1.8, patches: 0.3, pairs: 0.3, shape_pairs: 0.0}
  anymal_d:
    files: [anymal_d.usd]
    source: anybotics_anymal_d/usd/anymal_d.usda of johnnynunez-nv/newton-assets at 9f12fa7 (a copy of Isaac Lab's file)
    checked: true
    articulated: true
    motion: free
    self_collision: true
    bodies: 17
    dofs: 12
    shapes: {capsule: 1, box: 4, cylinder: 8, sphere: 4}
    collision_shapes: 17
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.527, -0.341, -0.589]
    - [0.527, 0.341, 0.12]
    shape_size: 0.168
    twin_pairs: 41
    on_ground: {contacts: 17.1, patches: 12.5, pairs: 12.5, shape_pairs: 12.5}
    on_self: {contacts: 0.7, patches: 0.5, pairs: 4.4, shape_pairs: 6.0}
    on_object: {contacts: 2.0, patches: 0.5, pairs: 0.5, shape_pairs: 0.0}
  anymal_d_minimal:
    files: [anymal_d_minimal.usd]
    source: anybotics_anymal_d/usd/anymal_d.usda of johnnynunez-nv/newton-assets at 9f12fa7 (the full model)
    checked: false
    articulated: true
    motion: free
    self_collision: true
    bodies: 17
    dofs: 12
    shapes: {capsule: 1, box: 4, cylinder: 8, sphere: 4}
    collision_shapes: 17
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.527, -0.341, -0.589]
    - [0.527, 0.341, 0.12]
    shape_size: 0.168
    twin_pairs: 41
    on_ground: {contacts: 17.1, patches: 12.5, pairs: 12.5, shape_pairs: 12.5}
    on_self: {contacts: 0.7, patches: 0.5, pairs: 4.4, shape_pairs: 6.0}
    on_object: {contacts: 2.0, patches: 0.5, pairs: 0.5, shape_pairs: 0.0}
  gym_anymal:
    files: [anymal_c/urdf/anymal.urdf, anymal_instanceable.usd]
    source: assets/urdf/anymal_c/urdf/anymal.urdf of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: true
    motion: free
    self_collision: false
    bodies: 13
    dofs: 12
    shapes: {box: 8, capsule: 25, sphere: 4}
    collision_shapes: 37
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.615, -0.338, -0.549]
    - [0.615, 0.338, 0.263]
    shape_size: 0.161
    twin_pairs: 199
    on_ground: {contacts: 17.6, patches: 10.5, pairs: 10.5, shape_pairs: 10.5}
    on_self: {contacts: 20.5, patches: 18.8, pairs: 39.7, shape_pairs: 49.5}
    on_object: {contacts: 2.0, patches: 0.0, pairs: 0.0, shape_pairs: 0.0}
  gym_anymal_minimal:
    files: [anymal_minimal.urdf]
    source: assets/urdf/anymal_c/urdf/anymal_minimal.urdf of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: true
    motion: free
    self_collision: false
    bodies: 13
    dofs: 12
    shapes: {capsule: 5, sphere: 4}
    collision_shapes: 9
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.483, -0.358, -0.549]
    - [0.483, 0.358, 0.1]
    shape_size: 0.148
    twin_pairs: 9
    on_ground: {contacts: 4.7, patches: 4.2, pairs: 4.2, shape_pairs: 4.2}
    on_self: {contacts: 0.9, patches: 1.0, pairs: 3.4, shape_pairs: 3.4}
    on_object: {contacts: 2.0, patches: 0.1, pairs: 0.1, shape_pairs: 0.0}
  unitree_a1:
    files: [a1.usd]
    source: robots/a1_description/urdf/a1.urdf of unitreerobotics/unitree_ros at d6f13aa (the maker's model, not Isaac's
      USD)
    checked: true
    articulated: true
    motion: free
    self_collision: false
    bodies: 13
    dofs: 12
    shapes: {box: 10, cylinder: 8, sphere: 4}
    collision_shapes: 22
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.348, -0.179, -0.3]
    - [0.226, 0.179, 0.057]
    shape_size: 0.086
    twin_pairs: 64
    on_ground: {contacts: 12.3, patches: 7.0, pairs: 7.0, shape_pairs: 7.0}
    on_self: {contacts: 5.1, patches: 1.0, pairs: 6.3, shape_pairs: 9.0}
    on_object: {contacts: 2.3, patches: 0.5, pairs: 0.5, shape_pairs: 0.0}
  unitree_go1:
    files: [go1.usd]
    source: robots/go1_description/urdf/go1.urdf of unitreerobotics/unitree_ros at d6f13aa (the maker's model, not Isaac's
      USD)
    checked: true
    articulated: true
    motion: free
    self_collision: false
    bodies: 13
    dofs: 12
    shapes: {box: 18, cylinder: 16, sphere: 4}
    collision_shapes: 38
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.366, -0.177, -0.319]
    - [0.279, 0.177, 0.057]
    shape_size: 0.061
    twin_pairs: 96
    on_ground: {contacts: 14.3, patches: 6.6, pairs: 6.6, shape_pairs: 6.6}
    on_self: {contacts: 1.9, patches: 1.3, pairs: 14.1, shape_pairs: 25.4}
    on_object: {contacts: 2.0, patches: 0.5, pairs: 0.5, shape_pairs: 0.0}
  unitree_go2:
    files: [go2.usd]
    source: robots/go2_description/urdf/go2_description.urdf of unitreerobotics/unitree_ros at d6f13aa (the maker's model,
      not Isaac's USD)
    checked: true
    articulated: true
    motion: free
    self_collision: false
    bodies: 13
    dofs: 12
    shapes: {box: 5, cylinder: 17, sphere: 5}
    collision_shapes: 27
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.371, -0.194, -0.32]
    - [0.34, 0.194, 0.057]
    shape_size: 0.076
    twin_pairs: 77
    on_ground: {contacts: 13.6, patches: 7.5, pairs: 7.5, shape_pairs: 7.5}
    on_self: {contacts: 1.1, patches: 0.5, pairs: 6.2, shape_pairs: 11.5}
    on_object: {contacts: 0.0, patches: 0.0, pairs: 0.0, shape_pairs: 0.0}
  spot:
    files: [spot.usd]
    source: spot_description/urdf/spot.urdf of bdaiinstitute/spot_description at 079c78d (the maker's model, expanded
      from xacro, not Isaac's USD)
    checked: true
    articulated: true
    motion: free
    self_collision: false
    bodies: 13
    dofs: 12
    shapes: {convex_hull: 9, sphere: 4}
    collision_shapes: 13
    collision_triangles: 2836
    geometry_bytes: 17920
    bounds:
    - [-0.594, -0.233, -0.526]
    - [0.452, 0.233, 0.103]
    shape_size: 0.206
    twin_pairs: 37
    on_ground: {contacts: 14.6, patches: 5.2, pairs: 5.2, shape_pairs: 4.0}
    on_self: {contacts: 13.5, patches: 4.8, pairs: 8.5, shape_pairs: 8.0}
    on_object: {contacts: 3.0, patches: 1.0, pairs: 1.0, shape_pairs: 0.5}
  unitree_h1:
    files: [h1.usd]
    source: robots/h1_description/urdf/h1.urdf of unitreerobotics/unitree_ros at d6f13aa (the maker's model, not Isaac's
      USD)
    checked: true
    articulated: true
    motion: free
    self_collision: false
    bodies: 20
    dofs: 19
    shapes: {sphere: 4, cylinder: 16, box: 3}
    collision_shapes: 23
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.135, -0.254, -0.971]
    - [0.189, 0.254, 0.694]
    shape_size: 0.074
    twin_pairs: 23
    on_ground: {contacts: 7.3, patches: 4.3, pairs: 4.3, shape_pairs: 4.3}
    on_self: {contacts: 0.0, patches: 0.0, pairs: 0.1, shape_pairs: 1.6}
    on_object: {contacts: 2.0, patches: 0.5, pairs: 0.5, shape_pairs: 0.0}
  unitree_h1_minimal:
    files: [h1_minimal.usd]
    source: robots/h1_description/urdf/h1.urdf of unitreerobotics/unitree_ros at d6f13aa (the full model)
    checked: false
    articulated: true
    motion: free
    self_collision: false
    bodies: 20
    dofs: 19
    shapes: {sphere: 4, cylinder: 16, box: 3}
    collision_shapes: 23
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.135, -0.254, -0.971]
    - [0.189, 0.254, 0.694]
    shape_size: 0.074
    twin_pairs: 23
    on_ground: {contacts: 7.3, patches: 4.3, pairs: 4.3, shape_pairs: 4.3}
    on_self: {contacts: 0.0, patches: 0.0, pairs: 0.1, shape_pairs: 1.6}
    on_object: {contacts: 2.0, patches: 0.5, pairs: 0.5, shape_pairs: 0.0}
  unitree_g1:
    files: [g1_29dof_rev_1_0.usd]
    source: robots/g1_description/g1_29dof_rev_1_0.urdf of unitreerobotics/unitree_ros at d6f13aa (the maker's model,
      not Isaac's USD)
    checked: true
    articulated: true
    motion: free
    self_collision: false
    bodies: 30
    dofs: 29
    shapes: {convex_hull: 24, sphere: 8, cylinder: 4}
    collision_shapes: 36
    collision_triangles: 219092
    geometry_bytes: 85760
    bounds:
    - [-0.073, -0.182, -0.778]
    - [0.241, 0.182, 0.531]
    shape_size: 0.081
    twin_pairs: 108
    on_ground: {contacts: 23.7, patches: 8.0, pairs: 8.0, shape_pairs: 8.0}
    on_self: {contacts: 20.8, patches: 8.0, pairs: 17.0, shape_pairs: 34.0}
    on_object: {contacts: 1.1, patches: 0.4, pairs: 0.4, shape_pairs: 0.0}
  unitree_g1_hands:
    files: [g1.usd, g1_minimal.usd, g1_29dof_with_dex3_base_fix.usd]
    source: robots/g1_description/g1_29dof_with_hand_rev_1_0.urdf of unitreerobotics/unitree_ros at d6f13aa (the G1 with
      three-fingered hands, since several models go by these names)
    checked: false
    articulated: true
    motion: free
    self_collision: false
    bodies: 44
    dofs: 43
    shapes: {convex_hull: 38, sphere: 8, cylinder: 4, box: 2}
    collision_shapes: 52
    collision_triangles: 525724
    geometry_bytes: 121600
    bounds:
    - [-0.073, -0.182, -0.778]
    - [0.417, 0.182, 0.531]
    shape_size: 0.067
    twin_pairs: 156
    on_ground: {contacts: 29.8, patches: 9.4, pairs: 9.4, shape_pairs: 9.6}
    on_self: {contacts: 25.9, patches: 7.9, pairs: 33.9, shape_pairs: 46.4}
    on_object: {contacts: 4.4, patches: 0.6, pairs: 0.6, shape_pairs: 0.1}
  unitree_g1_inspire:
    files: [g1_29dof_inspire_hand.usd]
    source: robots/g1_description/g1_29dof_rev_1_0_with_inspire_hand_FTP.urdf of unitreerobotics/unitree_ros at d6f13aa
      (the maker's model, less the mesh of one palm)
    checked: false
    articulated: true
    motion: free
    self_collision: false
    bodies: 54
    dofs: 53
    shapes: {convex_hull: 83, sphere: 8, cylinder: 4}
    collision_shapes: 95
    collision_triangles: 757150
    geometry_bytes: 273408
    bounds:
    - [-0.073, -0.182, -0.778]
    - [0.488, 0.184, 0.531]
    shape_size: 0.043
    twin_pairs: 489
    on_ground: {contacts: 82.9, patches: 23.6, pairs: 23.6, shape_pairs: 21.4}
    on_self: {contacts: 241.8, patches: 72.4, pairs: 166.1, shape_pairs: 137.7}
    on_object: {contacts: 0.0, patches: 0.0, pairs: 0.0, shape_pairs: 0.0}
  cassie:
    files: [cassie.usd]
    source: resources/robots/cassie/urdf/cassie.urdf of leggedrobotics/legged_gym at 8fa29ac (a model with colliders only
      on the pelvis and toes)
    checked: false
    articulated: true
    motion: free
    self_collision: false
    bodies: 13
    dofs: 12
    shapes: {sphere: 1, cylinder: 2}
    collision_shapes: 3
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.25, -0.25, -0.858]
    - [0.25, 0.25, 0.25]
    shape_size: 0.214
    twin_pairs: 3
    on_ground: {contacts: 2.1, patches: 1.6, pairs: 1.6, shape_pairs: 1.6}
    on_self: {contacts: 0.0, patches: 0.0, pairs: 0.0, shape_pairs: 0.0}
    on_object: {contacts: 1.9, patches: 0.5, pairs: 0.5, shape_pairs: 0.0}
  digit:
    files: [digit_v4.usd]
    source: urdf/digit_model.urdf of adubredu/DigitRobot.jl at bd3b99e (an earlier Digit)
    checked: false
    articulated: true
    motion: free
    self_collision: true
    bodies: 23
    dofs: 22
    shapes: {convex_hull: 29}
    collision_shapes: 29
    collision_triangles: 111882
    geometry_bytes: 96768
    bounds:
    - [-0.309, -0.467, -0.873]
    - [0.56, 0.467, 0.527]
    shape_size: 0.169
    twin_pairs: 137
    on_ground: {contacts: 50.5, patches: 13.1, pairs: 13.1, shape_pairs: 12.0}
    on_self: {contacts: 44.5, patches: 13.4, pairs: 39.3, shape_pairs: 38.0}
    on_object: {contacts: 2.5, patches: 0.5, pairs: 0.5, shape_pairs: 0.0}
  humanoid:
    files: [nv_humanoid.xml]
    source: assets/mjcf/nv_humanoid.xml of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: true
    motion: free
    self_collision: true
    bodies: 16
    dofs: 21
    shapes: {capsule: 16, sphere: 3}
    collision_shapes: 19
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.119, -0.371, -1.286]
    - [0.4, 0.371, 0.28]
    shape_size: 0.179
    twin_pairs: 49
    on_ground: {contacts: 8.1, patches: 7.0, pairs: 7.0, shape_pairs: 7.0}
    on_self: {contacts: 0.0, patches: 0.6, pairs: 6.6, shape_pairs: 14.0}
    on_object: {contacts: 2.4, patches: 0.5, pairs: 0.5, shape_pairs: 0.0}
  humanoid_usd:
    files: [humanoid_instanceable.usd]
    source: newton/examples/assets/humanoid.usda of newton-physics/newton at 41a5392 (another USD of the same model)
    checked: true
    articulated: true
    motion: free
    self_collision: true
    bodies: 16
    dofs: 21
    shapes: {capsule: 16, sphere: 3}
    collision_shapes: 19
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.119, -0.371, -1.286]
    - [0.4, 0.371, 0.28]
    shape_size: 0.179
    twin_pairs: 49
    on_ground: {contacts: 8.6, patches: 6.7, pairs: 6.7, shape_pairs: 6.7}
    on_self: {contacts: 3.8, patches: 3.9, pairs: 14.4, shape_pairs: 14.3}
    on_object: {contacts: 2.5, patches: 0.8, pairs: 0.8, shape_pairs: 0.3}
  humanoid_28:
    files: [amp_humanoid.xml, humanoid_28.usd]
    source: assets/mjcf/amp_humanoid.xml of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: true
    motion: free
    self_collision: true
    bodies: 15
    dofs: 28
    shapes: {sphere: 6, capsule: 10, box: 2}
    collision_shapes: 18
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.11, -0.228, -0.881]
    - [0.134, 0.228, 0.73]
    shape_size: 0.152
    twin_pairs: 56
    on_ground: {contacts: 8.0, patches: 5.5, pairs: 5.5, shape_pairs: 5.0}
    on_self: {contacts: 6.0, patches: 1.9, pairs: 6.3, shape_pairs: 18.0}
    on_object: {contacts: 2.7, patches: 1.0, pairs: 1.0, shape_pairs: 0.5}
  ant:
    files: [nv_ant.xml, ant_instanceable.usd]
    source: assets/mjcf/nv_ant.xml of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: true
    motion: free
    self_collision: true
    bodies: 9
    dofs: 8
    shapes: {sphere: 1, capsule: 12}
    collision_shapes: 13
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.88, -0.88, -0.25]
    - [0.88, 0.88, 0.25]
    shape_size: 0.35
    twin_pairs: 57
    on_ground: {contacts: 3.4, patches: 3.4, pairs: 3.4, shape_pairs: 3.4}
    on_self: {contacts: 0.0, patches: 0.0, pairs: 0.6, shape_pairs: 24.6}
    on_object: {contacts: 2.0, patches: 0.5, pairs: 0.5, shape_pairs: 0.0}
  cartpole:
    files: [urdf/cartpole.urdf, Cartpole/cartpole.usd]
    source: assets/urdf/cartpole.urdf of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: true
    motion: fixed
    self_collision: false
    bodies: 3
    dofs: 2
    shapes: {box: 3}
    collision_shapes: 3
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.1, -4.0, -0.1]
    - [0.14, 4.0, 0.97]
    shape_size: 1.09
    twin_pairs: 7
    on_ground: {contacts: 0.0, patches: 0.0, pairs: 0.0, shape_pairs: 0.0}
    on_self: {contacts: 0.0, patches: 0.0, pairs: 0.0, shape_pairs: 2.0}
    on_object: {contacts: 2.0, patches: 0.5, pairs: 0.5, shape_pairs: 0.5}
  cart_double_pendulum:
    files: [cart_double_pendulum.usd]
    source: scripts/stand_ins/cart_double_pendulum.xml (a rough model of ours)
    checked: false
    articulated: true
    motion: fixed
    self_collision: true
    bodies: 4
    dofs: 3
    shapes: {box: 4}
    collision_shapes: 4
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.1, -4.0, -0.1]
    - [0.2, 4.0, 1.91]
    shape_size: 0.909
    twin_pairs: 8
    on_ground: {contacts: 0.0, patches: 0.0, pairs: 0.0, shape_pairs: 0.0}
    on_self: {contacts: 0.0, patches: 0.0, pairs: 0.0, shape_pairs: 2.0}
    on_object: {contacts: 2.0, patches: 0.5, pairs: 0.5, shape_pairs: 0.5}
  balance_bot:
    files: [balance_bot.xml, balance_bot.usd]
    source: assets/mjcf/balance_bot.xml of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: true
    motion: free
    self_collision: true
    bodies: 7
    dofs: 6
    shapes: {cylinder: 1, capsule: 6}
    collision_shapes: 7
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.5, -0.5, -0.559]
    - [0.5, 0.5, 0.01]
    shape_size: 0.294
    twin_pairs: 19
    on_ground: {contacts: 3.0, patches: 3.0, pairs: 3.0, shape_pairs: 3.0}
    on_self: {contacts: 0.0, patches: 0.0, pairs: 2.6, shape_pairs: 6.0}
    on_object: {contacts: 2.0, patches: 0.5, pairs: 0.5, shape_pairs: 0.0}
  ingenuity:
    files: [ingenuity.xml, ingenuity.usd]
    source: scripts/stand_ins/ingenuity.xml (our model, with the sizes in IsaacGymEnvs' task)
    checked: false
    articulated: true
    motion: free
    self_collision: true
    bodies: 5
    dofs: 4
    shapes: {box: 1, cylinder: 2}
    collision_shapes: 3
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.15, -0.15, -0.06]
    - [0.15, 0.15, 0.06]
    shape_size: 0.176
    twin_pairs: 7
    on_ground: {contacts: 4.0, patches: 1.0, pairs: 1.0, shape_pairs: 1.0}
    on_self: {contacts: 3.3, patches: 1.0, pairs: 1.0, shape_pairs: 2.0}
    on_object: {contacts: 2.0, patches: 0.5, pairs: 0.5, shape_pairs: 0.0}
  quadcopter:
    files: [quadcopter.xml, Quadcopter/quadcopter.usd]
    source: scripts/stand_ins/quadcopter.xml (our model, with the sizes in IsaacGymEnvs' task)
    checked: false
    articulated: true
    motion: free
    self_collision: true
    bodies: 9
    dofs: 8
    shapes: {cylinder: 5, sphere: 4}
    collision_shapes: 9
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.143, -0.143, -0.015]
    - [0.143, 0.143, 0.015]
    shape_size: 0.05
    twin_pairs: 33
    on_ground: {contacts: 14.2, patches: 9.0, pairs: 9.0, shape_pairs: 9.0}
    on_self: {contacts: 6.7, patches: 4.0, pairs: 4.0, shape_pairs: 3.0}
    on_object: {contacts: 2.1, patches: 0.5, pairs: 0.5, shape_pairs: 0.0}
  crazyflie:
    files: [cf2x.usd]
    source: scripts/stand_ins/crazyflie.xml (a rough model of ours)
    checked: false
    articulated: true
    motion: free
    self_collision: true
    bodies: 5
    dofs: 4
    shapes: {box: 5}
    collision_shapes: 5
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.056, -0.038, -0.005]
    - [0.056, 0.038, 0.021]
    shape_size: 0.027
    twin_pairs: 13
    on_ground: {contacts: 20.0, patches: 5.0, pairs: 5.0, shape_pairs: 5.0}
    on_self: {contacts: 11.3, patches: 3.1, pairs: 5.4, shape_pairs: 3.7}
    on_object: {contacts: 2.0, patches: 0.5, pairs: 0.5, shape_pairs: 0.0}
  nova_carter:
    files: [nova_carter.usd]
    source: scripts/stand_ins/carter.xml (a rough model of ours)
    checked: false
    articulated: true
    motion: free
    self_collision: true
    bodies: 8
    dofs: 7
    shapes: {box: 5, cylinder: 5}
    collision_shapes: 10
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.57, -0.25, -0.0]
    - [0.14, 0.25, 0.56]
    shape_size: 0.178
    twin_pairs: 26
    on_ground: {contacts: 8.0, patches: 4.0, pairs: 4.0, shape_pairs: 4.0}
    on_self: {contacts: 4.0, patches: 2.0, pairs: 2.3, shape_pairs: 10.0}
    on_object: {contacts: 1.9, patches: 0.5, pairs: 0.5, shape_pairs: 0.0}
  sektion_cabinet:
    files: [sektion_cabinet_instanceable.usd, sektion_cabinet_2.urdf]
    source: assets/urdf/sektion_cabinet_model/urdf/sektion_cabinet_2.urdf of isaac-sim/IsaacGymEnvs at aeed298 (`on_ground`
      and `on_object` are set by GPU PhysX's runs of this cabinet with a Franka and four cubes)
    checked: true
    articulated: true
    motion: fixed
    self_collision: false
    bodies: 9
    dofs: 4
    shapes: {convex_hull: 21}
    collision_shapes: 21
    collision_triangles: 1646
    geometry_bytes: 25600
    bounds:
    - [-0.308, -0.384, -0.384]
    - [0.363, 0.386, 0.405]
    shape_size: 0.274
    twin_pairs: 133
    on_ground: {shape_pairs: 4.0}
    on_self: {contacts: 13.2, patches: 4.0, pairs: 5.0, shape_pairs: 27.0}
    on_object: {contacts: 3.3, patches: 1.0, pairs: 2.0, shape_pairs: 2.0}
    holds: 64
  lab_table:
    files: [SeattleLabTable/table_instanceable.usd]
    source: one box of a guessed size
    checked: false
    articulated: false
    motion: static
    self_collision: false
    bodies: 0
    dofs: 0
    shapes: {box: 1}
    collision_shapes: 1
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.46, -0.5, -1.04]
    - [0.46, 0.8, 0]
    shape_size: 1.087
    twin_pairs: 1
  stand:
    files: [Stand/stand_instanceable.usd]
    source: one box of a guessed size
    checked: false
    articulated: false
    motion: static
    self_collision: false
    bodies: 0
    dofs: 0
    shapes: {box: 1}
    collision_shapes: 1
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.15, -0.15, -0.52]
    - [0.15, 0.15, 0]
    shape_size: 0.373
    twin_pairs: 1
  packing_table:
    files: [packing_table.usd]
    source: one box of a guessed size
    checked: false
    articulated: false
    motion: static
    self_collision: false
    bodies: 0
    dofs: 0
    shapes: {box: 1}
    collision_shapes: 1
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-1.25, -0.38, 0]
    - [1.25, 0.38, 0.99]
    shape_size: 1.417
    twin_pairs: 1
  trifinger_table:
    files: [table_without_border.urdf]
    source: assets/trifinger/robot_properties_fingers/urdf/table_without_border.urdf of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: true
    motion: fixed
    self_collision: false
    bodies: 1
    dofs: 0
    shapes: {convex_hull: 1}
    collision_shapes: 1
    collision_triangles: 105
    geometry_bytes: 2816
    bounds:
    - [-0.355, -0.38, -0.01]
    - [0.355, 0.38, 0.0]
    shape_size: 0.493
    twin_pairs: 1
    on_ground: {contacts: 0.0, patches: 0.0, pairs: 0.0, shape_pairs: 1.0}
    on_self: {contacts: 0.0, patches: 0.0, pairs: 0.0, shape_pairs: 0.0}
    on_object: {contacts: 2.0, patches: 0.5, pairs: 0.5, shape_pairs: 0.0}
  trifinger_boundary:
    files: [high_table_boundary.urdf]
    source: assets/trifinger/robot_properties_fingers/urdf/high_table_boundary.urdf of isaac-sim/IsaacGymEnvs at aeed298
      (split as Omniverse would, not by Isaac Gym's VHACD)
    checked: false
    articulated: false
    motion: static
    self_collision: false
    bodies: 0
    dofs: 0
    shapes: {convex_hull: 32}
    collision_shapes: 1
    collision_triangles: 12700
    geometry_bytes: 69632
    bounds:
    - [-0.283, -0.283, 0.0]
    - [0.288, 0.288, 0.182]
    shape_size: 0.093
    twin_pairs: 182
  bucket:
    files: [objects/bucket.urdf]
    source: assets/urdf/objects/bucket.urdf of isaac-sim/IsaacGymEnvs at aeed298 (split as Omniverse would, not by Isaac
      Gym's VHACD)
    checked: false
    articulated: false
    motion: static
    self_collision: false
    bodies: 0
    dofs: 0
    shapes: {convex_hull: 32}
    collision_shapes: 1
    collision_triangles: 92
    geometry_bytes: 59392
    bounds:
    - [-0.12, -0.122, 0.0]
    - [0.122, 0.12, 0.199]
    shape_size: 0.059
    twin_pairs: 208
  block:
    files: [objects/cube_multicolor.urdf, Blocks/block_instanceable.usd]
    source: assets/urdf/objects/cube_multicolor.urdf of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: false
    motion: free
    self_collision: false
    bodies: 1
    dofs: 0
    shapes: {box: 1}
    collision_shapes: 1
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.025, -0.025, -0.025]
    - [0.025, 0.025, 0.025]
    shape_size: 0.05
    twin_pairs: 1
    on_object: {contacts: 0.0, patches: 0.0, pairs: 0.0, shape_pairs: 0.0}
  dex_cube:
    files: [cube_multicolor_allegro.urdf, cube_multicolor_dextreme.urdf, dex_cube_instanceable.usd]
    source: assets/urdf/objects/cube_multicolor_dextreme.urdf of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: false
    motion: free
    self_collision: false
    bodies: 1
    dofs: 0
    shapes: {box: 1}
    collision_shapes: 1
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.033, -0.033, -0.033]
    - [0.033, 0.033, 0.033]
    shape_size: 0.065
    twin_pairs: 1
    on_object: {contacts: 0.0, patches: 0.0, pairs: 0.0, shape_pairs: 0.0}
  small_block:
    files: [nvidia_cube.usd, blue_block.usd, green_block.usd, red_block.usd, yellow_block.usd]
    source: one box of a guessed size
    checked: false
    articulated: false
    motion: free
    self_collision: false
    bodies: 1
    dofs: 0
    shapes: {box: 1}
    collision_shapes: 1
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.023, -0.023, -0.023]
    - [0.023, 0.023, 0.023]
    shape_size: 0.046
    twin_pairs: 1
    on_object: {contacts: 0.0, patches: 0.0, pairs: 0.0, shape_pairs: 0.0}
  egg:
    files: [hand/egg.xml]
    source: assets/mjcf/open_ai_assets/hand/egg.xml of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: false
    motion: free
    self_collision: false
    bodies: 1
    dofs: 0
    shapes: {convex_hull: 1}
    collision_shapes: 1
    collision_triangles: 96
    geometry_bytes: 3072
    bounds:
    - [-0.03, -0.03, -0.04]
    - [0.03, 0.03, 0.04]
    shape_size: 0.067
    twin_pairs: 1
    on_object: {contacts: 0.0, patches: 0.0, pairs: 0.0, shape_pairs: 0.0}
  pen:
    files: [hand/pen.xml]
    source: assets/mjcf/open_ai_assets/hand/pen.xml of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: false
    motion: free
    self_collision: false
    bodies: 1
    dofs: 0
    shapes: {capsule: 1}
    collision_shapes: 1
    collision_triangles: 0
    geometry_bytes: 0
    bounds:
    - [-0.092, -0.053, -0.037]
    - [0.092, 0.053, 0.037]
    shape_size: 0.122
    twin_pairs: 1
    on_object: {contacts: 0.0, patches: 0.0, pairs: 0.0, shape_pairs: 0.0}
  beaker:
    files: [beaker_500ml.usd]
    source: assets/urdf/ycb/025_mug/025_mug.urdf of isaac-sim/IsaacGymEnvs at aeed298 (a mug in place of the beaker)
    checked: false
    articulated: false
    motion: free
    self_collision: false
    bodies: 1
    dofs: 0
    shapes: {convex_hull: 32}
    collision_shapes: 1
    collision_triangles: 800
    geometry_bytes: 65792
    bounds:
    - [-0.05, -0.045, -0.039]
    - [0.067, 0.048, 0.044]
    shape_size: 0.024
    twin_pairs: 270
    on_object: {contacts: 44.0, patches: 11.0, pairs: 11.0, shape_pairs: 0.0}
  factory_nut:
    files: [factory_nut_m16_loose.urdf, factory_nut_m16_tight.urdf, factory_nut_m16_tight.usd, factory_nut_m16.usd]
    source: assets/factory/urdf/factory_nut_m16_tight.urdf of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: false
    motion: free
    self_collision: false
    bodies: 1
    dofs: 0
    shapes: {sdf: 1}
    collision_shapes: 1
    collision_triangles: 15078
    geometry_bytes: 13278001
    bounds:
    - [-0.012, -0.014, 0.016]
    - [0.012, 0.014, 0.029]
    shape_size: 0.022
    twin_pairs: 1
    on_object: {contacts: 110.0, patches: 28.0, pairs: 2.0}
  factory_bolt:
    files: [factory_bolt_m16_loose.urdf, factory_bolt_m16_tight.urdf, factory_bolt_m16_tight.usd, factory_bolt_m16.usd]
    source: assets/factory/urdf/factory_bolt_m16_tight.urdf of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: false
    motion: static
    self_collision: false
    bodies: 0
    dofs: 0
    shapes: {sdf: 1}
    collision_shapes: 1
    collision_triangles: 25672
    geometry_bytes: 49280770
    bounds:
    - [-0.012, -0.012, 0.0]
    - [0.012, 0.012, 0.041]
    shape_size: 0.03
    twin_pairs: 1
    on_object: {contacts: 110.0, patches: 28.0, pairs: 2.0}
  factory_peg_8mm:
    files: [factory_round_peg_8mm_loose.urdf, factory_peg_8mm.usd]
    source: assets/factory/urdf/factory_round_peg_8mm_loose.urdf of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: false
    motion: free
    self_collision: false
    bodies: 1
    dofs: 0
    shapes: {sdf: 1}
    collision_shapes: 1
    collision_triangles: 1152
    geometry_bytes: 1698671
    bounds:
    - [-0.004, -0.004, 0.0]
    - [0.004, 0.004, 0.05]
    shape_size: 0.022
    twin_pairs: 1
    on_object: {contacts: 110.0, patches: 28.0, pairs: 2.0}
  factory_hole_8mm:
    files: [factory_round_hole_8mm.urdf, factory_hole_8mm.usd]
    source: assets/factory/urdf/factory_round_hole_8mm.urdf of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: false
    motion: static
    self_collision: false
    bodies: 0
    dofs: 0
    shapes: {sdf: 1}
    collision_shapes: 1
    collision_triangles: 900
    geometry_bytes: 12819956
    bounds:
    - [-0.013, -0.013, 0.0]
    - [0.013, 0.013, 0.009]
    shape_size: 0.02
    twin_pairs: 1
    on_object: {contacts: 110.0, patches: 28.0, pairs: 2.0}
  factory_peg_16mm:
    files: [factory_round_peg_16mm_loose.urdf]
    source: assets/factory/urdf/factory_round_peg_16mm_loose.urdf of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: false
    motion: free
    self_collision: false
    bodies: 1
    dofs: 0
    shapes: {sdf: 1}
    collision_shapes: 1
    collision_triangles: 1152
    geometry_bytes: 3676944
    bounds:
    - [-0.008, -0.008, 0.0]
    - [0.008, 0.008, 0.05]
    shape_size: 0.027
    twin_pairs: 1
    on_object: {contacts: 110.0, patches: 28.0, pairs: 2.0}
  factory_hole_16mm:
    files: [factory_round_hole_16mm.urdf]
    source: assets/factory/urdf/factory_round_hole_16mm.urdf of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: false
    motion: static
    self_collision: false
    bodies: 0
    dofs: 0
    shapes: {sdf: 1}
    collision_shapes: 1
    collision_triangles: 900
    geometry_bytes: 12341546
    bounds:
    - [-0.013, -0.013, 0.0]
    - [0.013, 0.013, 0.009]
    shape_size: 0.02
    twin_pairs: 1
    on_object: {contacts: 110.0, patches: 28.0, pairs: 2.0}
  factory_gear_small:
    files: [factory_gear_small.urdf, factory_gear_small.usd]
    source: assets/factory/urdf/factory_gear_small.urdf of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: false
    motion: free
    self_collision: false
    bodies: 1
    dofs: 0
    shapes: {sdf: 1}
    collision_shapes: 1
    collision_triangles: 20532
    geometry_bytes: 23460281
    bounds:
    - [0.039, -0.011, 0.005]
    - [0.061, 0.011, 0.025]
    shape_size: 0.021
    twin_pairs: 1
    on_object: {contacts: 110.0, patches: 28.0, pairs: 2.0}
  factory_gear_medium:
    files: [factory_gear_medium.urdf, factory_gear_medium.usd]
    source: assets/factory/urdf/factory_gear_medium.urdf of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: false
    motion: free
    self_collision: false
    bodies: 1
    dofs: 0
    shapes: {sdf: 1}
    collision_shapes: 1
    collision_triangles: 35212
    geometry_bytes: 15568783
    bounds:
    - [-0.001, -0.021, 0.005]
    - [0.041, 0.021, 0.025]
    shape_size: 0.035
    twin_pairs: 1
    on_object: {contacts: 110.0, patches: 28.0, pairs: 2.0}
  factory_gear_large:
    files: [factory_gear_large.urdf, factory_gear_large.usd]
    source: assets/industreal/urdf/industreal_gear_large.urdf of isaac-sim/IsaacGymEnvs at aeed298 (IndustReal's gear
      in place of Factory's)
    checked: false
    articulated: false
    motion: free
    self_collision: false
    bodies: 1
    dofs: 0
    shapes: {sdf: 1}
    collision_shapes: 1
    collision_triangles: 50566
    geometry_bytes: 13186886
    bounds:
    - [-0.061, -0.031, 0.005]
    - [0.001, 0.031, 0.025]
    shape_size: 0.048
    twin_pairs: 1
    on_object: {contacts: 110.0, patches: 28.0, pairs: 2.0}
  factory_gear_base:
    files: [factory_gear_base_loose.urdf, factory_gear_base.usd]
    source: assets/factory/urdf/factory_gear_base_loose.urdf of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: false
    motion: static
    self_collision: false
    bodies: 0
    dofs: 0
    shapes: {sdf: 1}
    collision_shapes: 1
    collision_triangles: 9630
    geometry_bytes: 4914316
    bounds:
    - [-0.06, -0.03, 0.0]
    - [0.06, 0.03, 0.025]
    shape_size: 0.068
    twin_pairs: 1
    on_object: {contacts: 110.0, patches: 28.0, pairs: 2.0}
  industreal_peg_16mm:
    files: [industreal_round_peg_16mm.urdf]
    source: assets/industreal/urdf/industreal_round_peg_16mm.urdf of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: false
    motion: free
    self_collision: false
    bodies: 1
    dofs: 0
    shapes: {sdf: 1}
    collision_shapes: 1
    collision_triangles: 24768
    geometry_bytes: 5142681
    bounds:
    - [-0.008, -0.008, 0.003]
    - [0.008, 0.008, 0.053]
    shape_size: 0.027
    twin_pairs: 1
    on_object: {contacts: 110.0, patches: 28.0, pairs: 2.0}
  industreal_hole_16mm:
    files: [industreal_round_hole_16mm.urdf]
    source: assets/industreal/urdf/industreal_round_hole_16mm.urdf of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: false
    motion: static
    self_collision: false
    bodies: 0
    dofs: 0
    shapes: {sdf: 1}
    collision_shapes: 1
    collision_triangles: 29388
    geometry_bytes: 18408010
    bounds:
    - [-0.02, -0.02, 0.0]
    - [0.02, 0.02, 0.028]
    shape_size: 0.036
    twin_pairs: 1
    on_object: {contacts: 110.0, patches: 28.0, pairs: 2.0}
  industreal_gear_small:
    files: [industreal_gear_small.urdf]
    source: assets/industreal/urdf/industreal_gear_small.urdf of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: false
    motion: free
    self_collision: false
    bodies: 1
    dofs: 0
    shapes: {sdf: 1}
    collision_shapes: 1
    collision_triangles: 20532
    geometry_bytes: 23243021
    bounds:
    - [0.04, -0.011, 0.005]
    - [0.062, 0.011, 0.025]
    shape_size: 0.021
    twin_pairs: 1
    on_object: {contacts: 110.0, patches: 28.0, pairs: 2.0}
  industreal_gear_medium:
    files: [industreal_gear_medium.urdf]
    source: assets/industreal/urdf/industreal_gear_medium.urdf of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: false
    motion: free
    self_collision: false
    bodies: 1
    dofs: 0
    shapes: {sdf: 1}
    collision_shapes: 1
    collision_triangles: 35212
    geometry_bytes: 15193744
    bounds:
    - [-0.001, -0.021, 0.005]
    - [0.041, 0.021, 0.025]
    shape_size: 0.035
    twin_pairs: 1
    on_object: {contacts: 110.0, patches: 28.0, pairs: 2.0}
  industreal_gear_large:
    files: [industreal_gear_large.urdf]
    source: assets/industreal/urdf/industreal_gear_large.urdf of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: false
    motion: free
    self_collision: false
    bodies: 1
    dofs: 0
    shapes: {sdf: 1}
    collision_shapes: 1
    collision_triangles: 50566
    geometry_bytes: 13186886
    bounds:
    - [-0.061, -0.031, 0.005]
    - [0.001, 0.031, 0.025]
    shape_size: 0.048
    twin_pairs: 1
    on_object: {contacts: 110.0, patches: 28.0, pairs: 2.0}
  industreal_gear_base:
    files: [industreal_gear_base.urdf]
    source: assets/industreal/urdf/industreal_gear_base.urdf of isaac-sim/IsaacGymEnvs at aeed298
    checked: true
    articulated: false
    motion: static
    self_collision: false
    bodies: 0
    dofs: 0
    shapes: {sdf: 1}
    collision_shapes: 1
    collision_triangles: 4992
    geometry_bytes: 4022633
    bounds:
    - [-0.075, -0.038, 0.0]
    - [0.075, 0.038, 0.025]
    shape_size: 0.083
    twin_pairs: 1
    on_object: {contacts: 110.0, patches: 28.0, pairs: 2.0}
