"""What one env holds, what envs share, and how they are laid out and kept apart."""
