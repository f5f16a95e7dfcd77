"""What a scene needs of the broadphase, the narrowphase and the solver, as a function of the env count."""
