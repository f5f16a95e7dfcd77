env_id: PickCube-v1
sim_backend: physx_cpu
num_envs: 1
