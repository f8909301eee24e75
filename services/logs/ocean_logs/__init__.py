"""Captures each Job's output once, stores it, and serves it to many viewers."""
