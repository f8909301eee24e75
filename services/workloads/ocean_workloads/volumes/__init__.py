"""Volumes: the data that outlives workloads."""
