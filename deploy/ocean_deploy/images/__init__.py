"""Ocean's container images, built and pushed with no Docker daemon."""

KIT_REPOSITORY = "ocean/kit"


class ImageError(Exception):
    """An image cannot be built or pushed. The text names the cause and the way out."""


def kit_name() -> str:
    from importlib.metadata import version  # slow to import, and most importers never ask

    return f"{KIT_REPOSITORY}:{version('ocean')}"


def kit_image(registry: str) -> str:
    """The name by which a cluster pulls the kit from this registry."""
    return f"{registry.rstrip('/')}/{kit_name()}"
