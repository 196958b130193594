"""Logs to static pages."""
