"""Turns the lines that someone typed into commands and orders. It needs no database."""
