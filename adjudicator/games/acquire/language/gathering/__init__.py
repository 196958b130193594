"""Gathers what a player said into a turn, by what the board and their hand allow."""
