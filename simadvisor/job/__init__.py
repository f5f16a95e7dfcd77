"""A training run as its config describes it, and what the user asks of the advisor."""
