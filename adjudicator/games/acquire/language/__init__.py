"""The words and forms in which orders and conditions are written."""
