"""The files of output in a backup, and after a restore."""

import filecmp
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from sqlmodel import select

from ocean_logs.store import layout
from ocean_logs.store.layout import Key
from ocean_logs.tables import LogRow, PartRow
from ocean_shared.ids import new_id
from ocean_shared.store.transaction import Transaction


def files(output: Path) -> Iterator[Path]:
    """Journals before their segments, as a writer removes one once its bytes are in a segment."""
    for job in sorted(layout.names(output)):
        yield from (output / job / name for name in layout.names(output / job) if name.endswith(".journal"))
        yield from (output / job / name for name in layout.names(output / job) if not name.endswith(".journal"))


def place(output: Path, tx: Transaction, staged: Path) -> None:
    """What is here of an output that was still growing is newer than the backup's, and stays.

    Attempts that the restored database does not know will be numbered again, so their files are set aside.
    """
    admitted = dict(tx.exec(select(LogRow.id, LogRow.admitted)).all())
    sealed = set(tx.exec(select(PartRow.id, PartRow.attempt, PartRow.rank).filter_by(sealed=True)))
    aside = output.with_name("set-aside") / new_id("bak")
    for job in {*layout.names(output), *layout.names(staged / "output")}:
        here, saved = _by_part(output / job), _by_part(staged / "output" / job)
        for key in here.keys() | saved.keys():
            if key[0] > admitted.get(job, 0):
                _move(here[key], output / job, aside / job)
            elif saved[key] and (not here[key] or (job, *key) in sealed):
                same = filecmp.cmpfiles(output / job, staged / "output" / job, saved[key], shallow=False)[0]
                _move(here[key].difference(same), output / job, aside / job)
                _move(saved[key].difference(same), staged / "output" / job, output / job)
        with suppress(OSError):
            (output / job).rmdir()


def _by_part(folder: Path) -> defaultdict[Key, set[str]]:
    parts: defaultdict[Key, set[str]] = defaultdict(set)
    for name in layout.names(folder):
        if found := re.match(r"([0-9]+)-([0-9]+)\.", name):
            parts[int(found[1]), int(found[2])].add(name)
    return parts


def _move(names: Iterable[str], source: Path, target: Path) -> None:
    for name in names:
        target.mkdir(parents=True, exist_ok=True)
        (source / name).rename(target / name)
