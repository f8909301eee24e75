"""Message contracts, and the bus, database and telemetry plumbing that every service uses."""
