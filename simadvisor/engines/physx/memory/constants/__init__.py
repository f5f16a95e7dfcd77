"""The memory model's own numbers, in one file per kind. The engine's facts are in `simadvisor.engines.physx`."""
