name: FrankaCabinet
physics_engine: ${..physics_engine}
env:
  numEnvs: ${resolve_default:4096,${...num_envs}}
  envSpacing: 1.5
  numProps: 4
  aggregateMode: 3
sim:
  dt: 0.02
  substeps: 2
  up_axis: z
  use_gpu_pipeline: ${eq:${...pipeline},"gpu"}
  physx:
    use_gpu: ${contains:"cuda",${....sim_device}}
    contact_offset: 0.005
    max_gpu_contact_pairs: 1048576
    default_buffer_size_multiplier: 5.0
