"""Bytes to typed lines and back, and the transports. Nothing here knows a game."""
