"""Ocean's Python SDK."""
