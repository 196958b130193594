"""A whole game by mail on embedded servers. The worker never imports this."""
