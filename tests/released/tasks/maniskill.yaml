simadvisor_scene: 1
framework: maniskill
num_envs: 512
sim_config:
  spacing: 4.0
  sim_freq: 120
  gpu_memory_config: {max_rigid_contact_count: 65536}
actors:
  ground: {shape: plane}
  walker: {file: walker.xml}
