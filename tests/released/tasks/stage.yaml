simadvisor_scene: 1
stage: stage.usda
num_envs: 256
