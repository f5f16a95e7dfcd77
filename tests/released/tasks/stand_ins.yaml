# One actor is known by its stock profile, and one is a guess.
simadvisor_scene: 1
num_envs: 1024
actors:
  ground: {shape: plane}
  arm: {file: out_of_reach/arm.usd, profile: franka}
  part: {articulated: false, position: [0.5, 0, 0.1]}
