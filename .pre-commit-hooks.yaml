- id: simadvisor-check
  name: simadvisor check
  description: Fails if the task that `args` names would overflow PhysX's GPU buffers or not fit the GPU.
  entry: simadvisor check
  language: python
  additional_dependencies: [usd-core] # The hook has an environment of its own, where Isaac Sim never looks.
  pass_filenames: false
  files: (?i)\.(ya?ml|py|urdf|xml|mjcf|usd[acz]?|obj|stl|dae|ply|glb|gltf|capture)$
