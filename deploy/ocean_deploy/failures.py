"""Why Ocean cannot start."""


class CannotStart(Exception):
    """The text names the cause and the way out."""
