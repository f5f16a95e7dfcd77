defaults: [FrankaCabinet, _self_]
name: OwnArm
sim:
  my_arm: {enable_self_collisions: true, contact_offset: -1}
