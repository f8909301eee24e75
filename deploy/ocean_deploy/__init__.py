"""Starts Ocean, and builds the images that it needs."""
