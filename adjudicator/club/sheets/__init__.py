"""Spreadsheets of members and of results: reading them as people save them, and writing them."""
