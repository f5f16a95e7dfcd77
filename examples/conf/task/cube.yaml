# @package _global_
name: cube
layout: {spacing: 0.75}
actors:
  ground: {shape: plane}
  hand: {file: ../../assets/samples/hand/hand.urdf, motion: fixed, self_collision: true, position: [0, 0, 0.5]}
  cube: {shape: box, size: 0.065, position: [0.03, 0, 0.55]}
