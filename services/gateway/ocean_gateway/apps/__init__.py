"""What an Instance serves over HTTP, in its owner's browser. Never at Ocean's own origin: it is not Ocean's code."""
