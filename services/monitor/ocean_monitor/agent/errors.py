"""The agent's errors."""


class Unanswerable(Exception):
    """The text is a sentence for whoever asked."""


class NoDriver(Exception):
    """No GPU can be read. The text is a sentence on why."""
