"""The Hydra callback behind `+advisor=on`."""
