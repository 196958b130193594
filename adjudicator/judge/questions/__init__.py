"""What waits for a yes: proposals, confirmations and cooling moves."""
