"""Volumes, Instances, Jobs, images and instance types."""
