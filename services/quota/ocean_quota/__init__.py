"""Grants, quota requests, the queue, and who holds which GPU."""
