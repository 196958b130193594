"""The computer player, which decides from one seat's view."""
