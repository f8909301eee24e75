"""Leads perf to a workload's programs and libraries, where it may not enter their mount namespace itself."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path

_MAY_ENTER_MOUNTS = 1 << 21 | 1 << 18  # CAP_SYS_ADMIN and CAP_SYS_CHROOT
_MAX_FILES = 200


def may_enter_mounts() -> bool:
    capabilities = Path("/proc/self/status").read_text().partition("CapEff:")[2].split()[0]
    return int(capabilities, 16) & _MAY_ENTER_MOUNTS == _MAY_ENTER_MOUNTS


@contextmanager
def linked(pids: list[int], files: Iterable[str], tree: Path) -> Iterator[None]:
    """Meanwhile `tree` has a link to each of the files, as these processes see them, at the same path."""
    tree.mkdir()
    root = next((root for pid in pids if os.access(root := f"/proc/{pid}/root", os.F_OK)), "")
    with ExitStack() as held:
        for file in islice(files, _MAX_FILES if root else 0):
            names = Path(file).parts[1:]
            with suppress(OSError):
                descriptor = _open_beneath(root, names)
                held.callback(os.close, descriptor)
                if stat.S_ISREG(os.fstat(descriptor).st_mode):
                    link = tree.joinpath(*names)
                    link.parent.mkdir(parents=True, exist_ok=True)
                    link.symlink_to(f"/proc/{os.getpid()}/fd/{descriptor}")
        yield


def _open_beneath(root: str, names: tuple[str, ...]) -> int:
    """No link is followed: the workload's would be read from the agent's root, and so could lead to others' files."""
    if ".." in names:
        raise FileNotFoundError(names)
    descriptor = os.open(root, os.O_PATH)
    for name in names:
        folder = descriptor
        try:
            descriptor = os.open(name, os.O_PATH | os.O_NOFOLLOW, dir_fd=folder)
        finally:
            os.close(folder)
    return descriptor
