"""The process that stands beside each sandbox and outlives Ocean.

Every Job waits for it to load, so it runs without `site` and imports neither Ocean nor the slower parts of the
standard library (`pathlib`, `json`, `subprocess`, `typing`).
"""
