"""The parts of `simadvisor measure`, which joins the engine to the estimate."""
