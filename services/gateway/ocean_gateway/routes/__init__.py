"""The routes under /api/v1. Each hands its request to the service that owns it."""
