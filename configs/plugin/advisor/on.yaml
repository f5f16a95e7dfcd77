# @package _global_
defaults:
  - "off"  # It declares the options.
  - _self_

hydra:
  callbacks:
    simadvisor:
      _target_: simadvisor.plugin.callback.Advisor
