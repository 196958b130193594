"""What an operator, a club and a table can set."""
