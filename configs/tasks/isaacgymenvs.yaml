# The scenes that IsaacGymEnvs 1.5.1 builds in Python, by `task.name`. The format is that of oige.yaml, with `file`
# under the repository's `assets` folder. `aggregate` marks a task that always puts an env's actors in one aggregate.
# A URDF that holds a single box is given as that box, and a goal as a body that touches nothing.
version: 1
parts:
  merged: &merged {merge_fixed_joints: true}
  anymal: &anymal
    position: ${oc.select:task.env.baseInitState.pos}
    joints: ${oc.select:task.env.defaultJointAngles}
    motion: ${if:${oc.select:task.env.urdfAsset.fixBaseLink},fixed,free}
    importer: {merge_fixed_joints: true, cylinders_to_capsules: true}
  goal: &goal {shape: box, size: 0.05, position: [-0.2, -0.3, 0.7], collides: false, gravity: false}
  hand_object: &hand_object
    articulated: false
    file: >-
      ${if:${eq:${oc.select:task.env.objectType,block},block},
      ${oc.select:task.env.asset.assetFileNameBlock,urdf/objects/cube_multicolor.urdf},
      ${if:${eq:${oc.select:task.env.objectType},egg},
      ${oc.select:task.env.asset.assetFileNameEgg,mjcf/open_ai_assets/hand/egg.xml},
      ${oc.select:task.env.asset.assetFileNamePen,mjcf/open_ai_assets/hand/pen.xml}}}
  allegro: &allegro
    file: ${oc.select:task.env.asset.assetFileName,urdf/kuka_allegro_description/allegro.urdf}
    position: [0, 0, 0.5]
    orientation: [0.257551, 0.283045, 0.68333, -0.621782]
    motion: fixed
    self_collision: true  # The task leaves it to the URDF, which cannot turn it off.
  kuka: &kuka
    file: ${oc.select:task.env.asset.kukaAllegro,urdf/kuka_allegro_description/kuka_allegro_touch_sensor.urdf}
    motion: fixed
    self_collision: true
    gravity: false
    importer: *merged
    joints: {iiwa7_joint_1: -1.571, iiwa7_joint_2: 1.571, iiwa7_joint_4: 1.376, iiwa7_joint_6: 1.485, iiwa7_joint_7: 2.358}
  cuboid: &cuboid {shape: box, size: "${oc.select:task.env.objectBaseSize,0.05}", position: [0, 0, 0.63]}
  assembler: &assembler
    motion: fixed
    gravity: false
    self_collision: true
    joints:
      panda_joint1: ${oc.select:task.randomize.franka_arm_initial_dof_pos.0}
      panda_joint2: ${oc.select:task.randomize.franka_arm_initial_dof_pos.1}
      panda_joint3: ${oc.select:task.randomize.franka_arm_initial_dof_pos.2}
      panda_joint4: ${oc.select:task.randomize.franka_arm_initial_dof_pos.3}
      panda_joint5: ${oc.select:task.randomize.franka_arm_initial_dof_pos.4}
      panda_joint6: ${oc.select:task.randomize.franka_arm_initial_dof_pos.5}
      panda_joint7: ${oc.select:task.randomize.franka_arm_initial_dof_pos.6}
  factory: &factory
    franka: {<<: *assembler, file: factory/urdf/factory_franka.urdf, position: [0.5, 0, 0], orientation: [0, 0, 0, 1]}
    table: {shape: box, size: [0.6, 1.0, 0.4], position: [0, 0, 0.2], motion: static}
  industreal: &industreal
    franka: {<<: *assembler, file: industreal/urdf/industreal_franka.urdf, position: [-0.37, 0, 1.04]}
    table: {shape: box, size: [1.28, 0.91, 1.04], position: [0, 0, 0.52], motion: static}
  # Parts stand assembled, where they touch the most. Of several sizes, the largest stands for all.
  factory_part: &factory_part {articulated: false, position: [0, 0, 0.4]}
  industreal_part: &industreal_part {articulated: false, position: [0, 0, 1.04]}
  nut: &nut {file: factory/urdf/factory_nut_m16_loose.urdf, articulated: false}
  bolt: &bolt {<<: *factory_part, file: factory/urdf/factory_bolt_m16_loose.urdf, motion: fixed}

tasks:
  Ant:
    observations: 60
    actions: 8
    wander: 10
    actors:
      ant:
        file: ${oc.select:task.env.asset.assetFileName,mjcf/nv_ant.xml}
        position: [0, 0, 0.44]
        self_collision: false
  Humanoid:
    observations: 108
    actions: 21
    wander: 10
    actors:
      humanoid:
        file: ${oc.select:task.env.asset.assetFileName,mjcf/nv_humanoid.xml}
        position: [0, 0, 1.34]
        self_collision: true
  HumanoidAMP:
    observations: 105
    actions: 28
    wander: 10
    actors:
      humanoid:
        file: ${oc.select:task.env.asset.assetFileName,mjcf/amp_humanoid.xml}
        position: [0, 0, 0.89]
        self_collision: true
  Anymal:
    observations: 48
    actions: 12
    wander: 10
    actors:
      anymal: {<<: *anymal, file: urdf/anymal_c/urdf/anymal.urdf, self_collision: false}
  AnymalTerrain:
    wander: 4
    actors:
      anymal:
        <<: *anymal
        file: ${oc.select:task.env.urdfAsset.file,urdf/anymal_c/urdf/anymal_minimal.urdf}
        self_collision: true

  # These three write their robot's MJCF into the working directory when they start.
  BallBalance:
    observations: 24
    actions: 3
    actors:
      table: {file: balance_bot.xml, position: [0, 0, 0.56], self_collision: true}
      ball: {shape: sphere, radius: 0.1, position: [0.2, 0, 2]}
  Ingenuity:
    observations: 13
    actions: 6
    wander: 5
    actors:
      ingenuity: {file: ingenuity.xml, position: [0, 0, 1], self_collision: false}
      marker: {shape: sphere, radius: 0.1, position: [0, 0, 1], motion: kinematic, collides: false}
  Quadcopter:
    observations: 21
    actions: 12
    wander: 3
    actors:
      copter: {file: quadcopter.xml, position: [0, 0, 1], self_collision: false}

  Cartpole:
    observations: 4
    actions: 1
    actors:
      cartpole:
        file: ${oc.select:task.env.asset.assetFileName,urdf/cartpole.urdf}
        position: [0, 0, 2]
        motion: fixed
        self_collision: false

  FrankaCabinet:
    observations: 23
    actions: 9
    actors:
      franka:
        file: ${oc.select:task.env.asset.assetFileNameFranka,urdf/franka_description/robots/franka_panda.urdf}
        position: [1, 0, 0]
        orientation: [0, 0, 0, 1]
        motion: fixed
        gravity: false
        self_collision: false
        importer: *merged
      cabinet:
        file: ${oc.select:task.env.asset.assetFileNameCabinet,urdf/sektion_cabinet_model/urdf/sektion_cabinet_2.urdf}
        position: [0, 0, 0.4]
        motion: fixed
        self_collision: false
        importer: *merged
      prop: {shape: box, size: 0.08, position: [0.0515, 0, 0.7172], square: {count_key: task.env.numProps, pitch: 0.09}}
  FrankaCubeStack:
    observations: 19
    actions: 7
    actors:
      franka:
        file: ${oc.select:task.env.asset.assetFileNameFranka,urdf/franka_description/robots/franka_panda_gripper.urdf}
        position: [-0.45, 0, 1.125]
        motion: fixed
        gravity: false
        self_collision: true
        joints: {panda_joint2: 0.1963, panda_joint4: -2.618, panda_joint6: 2.9416, panda_joint7: 0.7854}
      table: {shape: box, size: [1.2, 1.2, 0.05], position: [0, 0, 1], motion: static}
      stand: {shape: box, size: [0.2, 0.2, 0.1], position: [-0.5, 0, 1.075], motion: static}
      cube_a: {shape: box, size: 0.05, position: [0, -0.1, 1.05]}
      cube_b: {shape: box, size: 0.07, position: [0, 0.1, 1.06]}

  ShadowHand:
    observations: 211
    actions: 20
    actors:
      hand:
        file: ${oc.select:task.env.asset.assetFileName,mjcf/open_ai_assets/hand/shadow_hand.xml}
        position: [0, 0, 0.5]
        motion: fixed
        gravity: false
        importer: *merged
      object: {<<: *hand_object, position: [0, -0.39, 0.6]}
      goal: *goal
  AllegroHand:
    observations: 88
    actions: 16
    actors:
      hand: {<<: *allegro, gravity: false, importer: *merged}
      object: {<<: *hand_object, position: [0, -0.2, 0.56]}
      goal: *goal
  AllegroHandADR: &dextreme
    actions: 16
    actors:
      hand: *allegro
      object:
        <<: *hand_object
        position:
          - 0
          - ${oc.select:task.env.startObjectPoseDY,-0.15}
          - 0.56
      goal: *goal
  AllegroHandManualDR: *dextreme

  AllegroKuka:
    actions: 23
    aggregate: true
    actors:
      arm: {<<: *kuka, position: [0, 0.8, 0]}
      table: {shape: box, size: [0.475, 0.4, 0.3], position: [0, 0, 0.38], motion: static}
      object: *cuboid
      goal: {<<: *goal, when: "${if:${eq:${oc.select:task.env.subtask},throw},false,true}"}
      bucket:
        when: ${eq:${oc.select:task.env.subtask},throw}
        file: urdf/objects/bucket.urdf
        articulated: false
        position: [-0.6, -0.2, 0.45]
        motion: fixed
        importer: {merge_fixed_joints: true, approximation: convex_decomposition}
  AllegroKukaTwoArms:
    actions: 46
    aggregate: true
    actors:
      left_arm: {<<: *kuka, position: [-1.1, 0, 0], orientation: [1, 0, 0, 1]}
      right_arm: {<<: *kuka, position: [1.1, 0, 0], orientation: [1, 0, 0, -1]}
      table: {shape: box, size: [1.1, 0.4, 0.3], position: [0, 0, 0.38], motion: static}
      object: *cuboid
      goal: *goal

  Trifinger:
    observations: 41
    actions: 9
    actors:
      robot:
        file: trifinger/robot_properties_fingers/urdf/pro/trifingerpro.urdf
        position: [0, 0, 0]
        motion: fixed
        self_collision: true
        importer: {approximation: convex_decomposition}
      table:
        file: trifinger/robot_properties_fingers/urdf/table_without_border.urdf
        articulated: false
        position: [0, 0, 0]
        motion: fixed
      boundary:
        file: trifinger/robot_properties_fingers/urdf/high_table_boundary.urdf
        articulated: false
        position: [0, 0, 0]
        motion: fixed
        importer: {approximation: convex_decomposition}
      object: {shape: box, size: 0.065, position: [0, 0, 0.0325]}
      goal: {<<: *goal, size: 0.065, position: [0, 0, 0.1]}

  FactoryTaskNutBoltPick:
    actors: {<<: *factory, bolt: *bolt, nut: {<<: *nut, position: [0, -0.3, 0.4]}}
  FactoryTaskNutBoltPlace: &nut_on_bolt
    actors: {<<: *factory, bolt: *bolt, nut: {<<: *nut, position: [0, 0, 0.42]}}
  FactoryTaskNutBoltScrew: *nut_on_bolt
  FactoryTaskInsertion:
    actors:
      <<: *factory
      plug: {<<: *factory_part, file: factory/urdf/factory_round_peg_16mm_loose.urdf}
      socket: {<<: *factory_part, file: factory/urdf/factory_round_hole_16mm.urdf, motion: fixed}
  FactoryTaskGears:
    actors:
      <<: *factory
      gear_small: {<<: *factory_part, file: factory/urdf/factory_gear_small.urdf}
      gear_medium: {<<: *factory_part, file: factory/urdf/factory_gear_medium.urdf}
      gear_large: {<<: *factory_part, file: factory/urdf/factory_gear_large.urdf}
      base: {<<: *factory_part, file: factory/urdf/factory_gear_base_loose.urdf, motion: fixed}
  IndustRealTaskPegsInsert:
    actors:
      <<: *industreal
      plug: {<<: *industreal_part, file: industreal/urdf/industreal_round_peg_16mm.urdf}
      socket: {<<: *industreal_part, file: industreal/urdf/industreal_round_hole_16mm.urdf, motion: fixed}
  IndustRealTaskGearsInsert:
    actors:
      <<: *industreal
      gear_small: {<<: *industreal_part, file: industreal/urdf/industreal_gear_small.urdf}
      gear_medium: {<<: *industreal_part, file: industreal/urdf/industreal_gear_medium.urdf}
      gear_large: {<<: *industreal_part, file: industreal/urdf/industreal_gear_large.urdf}
      base: {<<: *industreal_part, file: industreal/urdf/industreal_gear_base.urdf, motion: fixed}
