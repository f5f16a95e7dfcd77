"""The Hydra callback behind `+advisor=on`."""

VARIABLE = "SIMADVISOR"  # In the environment, it turns the plugin on with no Hydra argument.
