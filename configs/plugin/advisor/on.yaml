# @package _global_
defaults:
  - override /hydra/hydra_help: simadvisor  # It declares the `advisor.*` options.

hydra:
  callbacks:
    simadvisor:
      _target_: simadvisor.plugin.callback.Advisor
