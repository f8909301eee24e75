"""The kit, built once, and Jobs that run it on this machine."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import pytest

from ocean_deploy.images.assembly import assemble_kit
from tests.images.job import Job


@pytest.fixture(scope="session")
def kit(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("kit")
    assemble_kit(folder)
    return folder / "ocean-kit"


@pytest.fixture
def job(kit: Path, tmp_path: Path) -> Iterator[Job]:
    with ExitStack() as cleanup:
        yield Job(kit, tmp_path, cleanup)
