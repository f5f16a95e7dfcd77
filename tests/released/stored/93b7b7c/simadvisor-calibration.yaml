# What PhysX asked for in real runs. simadvisor uses these figures as a floor; commit this file.
version: 1
observations:
- {framework: generic, task: arm_cabinet, scene: 033dc720041b964c-b5d978f22e183c1c, buffer: patches, num_envs: 1536, value: 3000000, origin: log train.log}
- {framework: generic, task: decomposed_arm, scene: b41bf11177bfd1cd-10a46c803f00262d, buffer: patches, num_envs: 1536, value: 3000000, origin: log train.log}
- {framework: generic, task: hand, scene: d96046e1b9104f2c-78e46c5fa8845979, buffer: patches, num_envs: 1536, value: 3000000, origin: log train.log}
- {framework: generic, task: quadruped, scene: f794e8e91cdbf250-bbd8fa3b8c967df5, buffer: patches, num_envs: 1536, value: 3000000, origin: log train.log}
- {framework: generic, task: every_key, scene: 8747b7a3a0c793ca-7286f276eb01aa0f, buffer: patches, num_envs: 1536, value: 3000000, origin: log train.log}
- {framework: maniskill, task: maniskill, scene: 18370b2cfe7f8d8c-fd1725b7e3d88eb2, buffer: patches, num_envs: 1536, value: 3000000, origin: log train.log}
- {framework: generic, task: stage, scene: ef0bd2b9d0997634-e3bf655a0ee52625, buffer: patches, num_envs: 1536, value: 3000000, origin: log train.log}
- {framework: generic, task: stand_ins, scene: 55b1858d47e57c7c-ce6e1e6a1b3b01aa, buffer: patches, num_envs: 1536, value: 3000000, origin: log train.log}
- {framework: isaaclab, task: lab, scene: 93e4f318a4d15a6a-b73bd0a886678cfb, buffer: patches, num_envs: 1536, value: 3000000, origin: log train.log}
- {framework: generic, task: probe, scene: 479420298e9e8073-e146b2150fbcd144, buffer: patches, num_envs: 1536, value: 3000000, origin: log train.log}
