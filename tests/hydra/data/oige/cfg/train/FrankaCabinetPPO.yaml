params:
  network:
    mlp: {units: [256, 128, 64]}
  config:
    num_actors: ${....task.env.numEnvs}
    horizon_length: 16
    minibatch_size: 8192
