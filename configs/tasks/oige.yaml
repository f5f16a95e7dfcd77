# The scenes that OmniIsaacGymEnvs 4.0.0 builds in Python, by `task.name`. `${...}` refers to the job's own config.
#
# A task:   actors, observations, actions, wander (metres), isolation (default: groups),
#           spacing and collision_stack (where Python sets them and no config can).
# An actor: the keys of a scene file, with `file` under Isaac Sim's asset root, and
#           block (its settings under `task.sim`; default: its name), when (false leaves it out),
#           square (copies on a grid, counted by a config key).
version: 1
parts:
  franka: &franka {file: Robots/Franka/franka_instanceable.usd, motion: fixed}
  anymal: &anymal
    file: Robots/ANYbotics/anymal_instanceable.usd
    position: [0, 0, 0.62]
    joints: ${oc.select:task.env.defaultJointAngles}
  cartpole: &cartpole {file: Robots/Cartpole/cartpole.usd, position: [0, 0, 2], motion: fixed, block: Cartpole}
  block: &block {file: Props/Blocks/block_instanceable.usd, articulated: false}
  target: &target {shape: sphere, position: [0, 0, 1], collides: false, gravity: false}
  nut: &nut {file: Props/Factory/factory_nut_m16_tight/factory_nut_m16_tight.usd, articulated: false}
  factory: &factory
    franka:
      file: Robots/FactoryFranka/factory_franka.usd
      position: [0.5, 0, 0]
      orientation: [0, 0, 0, 1]
      motion: fixed
      gravity: false
      joints:
        panda_joint1: ${oc.select:task.randomize.franka_arm_initial_dof_pos.0}
        panda_joint2: ${oc.select:task.randomize.franka_arm_initial_dof_pos.1}
        panda_joint3: ${oc.select:task.randomize.franka_arm_initial_dof_pos.2}
        panda_joint4: ${oc.select:task.randomize.franka_arm_initial_dof_pos.3}
        panda_joint5: ${oc.select:task.randomize.franka_arm_initial_dof_pos.4}
        panda_joint6: ${oc.select:task.randomize.franka_arm_initial_dof_pos.5}
        panda_joint7: ${oc.select:task.randomize.franka_arm_initial_dof_pos.6}
    table: {shape: box, size: [0.6, 1.0, 0.4], position: [0, 0, 0.2], motion: static}
    bolt:
      file: Props/Factory/factory_bolt_m16_tight/factory_bolt_m16_tight.usd
      articulated: false
      position: [0, 0, 0.4]
      motion: fixed

tasks:
  AllegroHand:
    observations: 72
    actions: 16
    isolation: none
    actors:
      allegro_hand:
        file: Robots/AllegroHand/allegro_hand_instanceable.usd
        position: [0, 0, 0.5]
        orientation: [0.257551, 0.283045, 0.68333, -0.621782]
        motion: fixed
      object: {<<: *block, position: [0, -0.2, 0.56]}
      goal: {<<: *block, position: [-0.2, -0.26, 0.64], block: goal_object}
  ShadowHand:
    observations: 157
    actions: 20
    isolation: none
    actors:
      shadow_hand: {file: Robots/ShadowHand/shadow_hand_instanceable.usd, position: [0, 0, 0.5], motion: fixed}
      object: {<<: *block, position: [0, -0.39, 0.6]}
      goal: {<<: *block, position: [-0.2, -0.45, 0.68], block: goal_object}

  Ant:
    observations: 60
    actions: 8
    wander: 10
    actors:
      ant: {file: Robots/Ant/ant_instanceable.usd, position: [0, 0, 0.5], block: Ant}
  Humanoid:
    observations: 87
    actions: 21
    wander: 10
    actors:
      humanoid: {file: Robots/Humanoid/humanoid_instanceable.usd, position: [0, 0, 1.34], block: Humanoid}
  Anymal:
    observations: 48
    actions: 12
    wander: 10
    actors:
      anymal: {<<: *anymal, block: Anymal}
  AnymalTerrain:
    wander: 4
    actors:
      anymal: *anymal

  BallBalance:
    observations: 24
    actions: 3
    actors:
      table: {file: Robots/BalanceBot/balance_bot.usd, position: [0, 0, 0.56]}
      ball: {shape: sphere, radius: 0.1, position: [0, 0, 1]}
  Cartpole:
    observations: 4
    actions: 1
    actors: {cartpole: *cartpole}
  CartpoleCamera:
    actions: 1
    actors: {cartpole: *cartpole}

  Crazyflie:
    observations: 18
    actions: 4
    wander: 5
    actors:
      crazyflie: {file: Robots/Crazyflie/cf2x.usd, position: [0, 0, 1], scale: 5}
      ball: {<<: *target, radius: 0.2}
  Ingenuity:
    observations: 13
    actions: 6
    wander: 5
    actors:
      ingenuity: {file: Robots/Ingenuity/ingenuity.usd, position: [0, 0, 1]}
      ball: {<<: *target, radius: 0.1}
  Quadcopter:
    observations: 21
    actions: 12
    wander: 3
    actors:
      copter: {file: Robots/Quadcopter/quadcopter.usd, position: [0, 0, 1]}
      ball: {<<: *target, radius: 0.05}

  FrankaCabinet:
    observations: 23
    actions: 9
    isolation: none
    actors:
      franka: {<<: *franka, position: [1, 0, 0], orientation: [0, 0, 0, 1]}
      cabinet: {file: Props/Sektion_Cabinet/sektion_cabinet_instanceable.usd, position: [0, 0, 0.4], motion: fixed}
      prop: {shape: box, size: 0.08, position: [0.0515, 0, 0.7172], square: {count_key: task.env.numProps, pitch: 0.09}}
  FrankaDeformable:
    observations: 39
    actions: 9
    actors:
      franka:
        <<: *franka
        position: [0, 0, 0]
        joints: {panda_joint2: 0.63, panda_joint4: -2.15, panda_joint6: 2.76, panda_joint7: 0.75}
      beaker: {file: Props/Beaker/beaker_500ml.usd, articulated: false, position: [0.5, 0.2, 0.095]}
      tube: {file: Props/DeformableTube/tube.usd, articulated: false, position: [0.6, 0, 0.005], deformable: volume}

  FactoryTaskNutBoltPick:
    spacing: 1.5
    collision_stack: 268435456
    actors: {<<: *factory, nut: {<<: *nut, position: [0, -0.3, 0.4]}}
  FactoryTaskNutBoltPlace: &nut_on_bolt
    spacing: 1.5
    collision_stack: 268435456
    actors: {<<: *factory, nut: {<<: *nut, position: [0, 0, 0.42]}}
  FactoryTaskNutBoltScrew: *nut_on_bolt

  TargetFollowing:
    actions: 2
    wander: 10
    actors:
      carter: {file: Robots/Carter/nova_carter.usd, position: [0, 0, 0.25], block: CarterV2}
      cube: {file: Props/Blocks/nvidia_cube.usd, articulated: false, position: [4, 0, 0.025], scale: 5}
