"""The parts of `simadvisor measure`, which joins the engine to the estimate."""

import simadvisor.findings  # noqa: F401  (First, or its imports and those of `analysis` form a loop.)
