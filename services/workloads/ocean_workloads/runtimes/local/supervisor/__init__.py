"""The process that stands beside each sandbox and outlives Ocean.

Each is a fork of one small process, which runs without `site` and imports neither Ocean nor the larger parts of the
standard library (`pathlib`, `json`, `subprocess`, `typing`).
"""
