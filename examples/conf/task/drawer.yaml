# @package _global_
name: drawer
layout: {spacing: 3.0}
actors:
  ground: {shape: plane}
  arm: {file: ../../assets/samples/arm/arm.urdf, motion: fixed, self_collision: false, position: [0, 0, 0]}
  cabinet: {file: ../../assets/samples/cabinet/cabinet.urdf, motion: fixed, self_collision: false, position: [0.95, 0, 0]}
  block: {shape: box, size: 0.06, position: [0.8, -0.13, 0.666], grid: {count: [2, 3], pitch: 0.065}}
