"""HTTP to NATS, with no state of its own."""
