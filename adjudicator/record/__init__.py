"""A game's record: reading it, and folding its log into a position."""
