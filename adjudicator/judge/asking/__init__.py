"""Understands questions and requests in everyday words, by the examples that are nearest."""
