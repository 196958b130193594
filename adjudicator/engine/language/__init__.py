"""Reads what people write. `reader` says what makes a move final."""
