"""Numbers that were chosen, not fitted. We measured nothing beside PhysX itself."""

# The worst of many envs has about this many times the patches of a busy one, and sets the lists' length for all.
WORST_ENV = 2.0
