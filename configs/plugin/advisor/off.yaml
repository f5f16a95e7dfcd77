# @package _global_
# The options without the callback, so that a command which sets some still works with `+advisor=off`.
defaults:
  - override /hydra/hydra_help: simadvisor
