"""`simadvisor measure`: runs a task on real PhysX, and holds the result against the estimate."""
