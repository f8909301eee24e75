"""Every message that crosses the bus, one module per owning service."""
