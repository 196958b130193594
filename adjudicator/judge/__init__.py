"""Commands, seats and keys: all that happens between a stored mail and its answers."""
