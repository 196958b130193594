"""The process that fetches, judges and sends, and what is known of its health."""
