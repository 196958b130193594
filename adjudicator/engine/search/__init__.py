"""One search for every game, which makes the strong bot and the review."""
