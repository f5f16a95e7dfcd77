# What PhysX asked for in real runs. simadvisor uses these figures as a floor; commit this file.
version: 1
observations:
- {framework: generic, task: arm_cabinet, scene: 033dc720041b964c, buffer: patches, num_envs: 1536, value: 3000000, origin: log train.log}
- {framework: generic, task: decomposed_arm, scene: b41bf11177bfd1cd, buffer: patches, num_envs: 1536, value: 3000000, origin: log train.log}
- {framework: generic, task: hand, scene: d96046e1b9104f2c, buffer: patches, num_envs: 1536, value: 3000000, origin: log train.log}
- {framework: generic, task: quadruped, scene: f794e8e91cdbf250, buffer: patches, num_envs: 1536, value: 3000000, origin: log train.log}
- {framework: generic, task: every_key, scene: 8747b7a3a0c793ca, buffer: patches, num_envs: 1536, value: 3000000, origin: log train.log}
- {framework: maniskill, task: maniskill, scene: 18370b2cfe7f8d8c, buffer: patches, num_envs: 1536, value: 3000000, origin: log train.log}
- {framework: generic, task: stage, scene: ef0bd2b9d0997634, buffer: patches, num_envs: 1536, value: 3000000, origin: log train.log}
- {framework: generic, task: stand_ins, scene: 55b1858d47e57c7c, buffer: patches, num_envs: 1536, value: 3000000, origin: log train.log}
- {framework: isaaclab, task: lab, scene: 93e4f318a4d15a6a, buffer: patches, num_envs: 1536, value: 3000000, origin: log train.log}
- {framework: generic, task: probe, scene: 479420298e9e8073, buffer: patches, num_envs: 1536, value: 3000000, origin: log train.log}
