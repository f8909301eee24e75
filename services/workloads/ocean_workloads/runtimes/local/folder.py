"""An attempt's folder, which is the whole truth about it. Everything here blocks."""

import contextlib
import marshal
import os
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from ocean_shared.contracts.readings import Totals

from ..port import Cause, Ended, Unplaceable
from . import host
from .nursery import Nursery
from .supervisor import cgroup, files, processes
from .supervisor.plan import Plan

_RECORD = "record.json"
_TOTALS = TypeAdapter(Totals)
_UNPLACEABLE = "unplaceable"


class Record(BaseModel):
    """What a later Ocean must know in order to take the attempt up, or to clear it away."""

    boot: str = ""
    gpus: list[str] = []
    cgroups: list[str] = []
    instance: bool = False


class AttemptFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def has(self, name: str) -> bool:
        return (self.path / name).exists()

    def record(self) -> Record:
        try:
            return Record.model_validate_json(self._text(_RECORD))
        except ValidationError:  # not written yet, or lost with the power
            return Record()

    def supervise(self, nursery: Nursery, plan: Plan, record: Record) -> None:
        """Ocean opens the supervisor's ends of the FIFOs for it, so there is no moment at which it looks dead."""
        files.publish(str(self.path / _RECORD), record.model_dump_json())
        (self.path / files.OUTPUT).touch(0o600)
        with contextlib.ExitStack() as stack:
            fifos = []
            for name in (files.ORDERS, files.EVENTS):
                os.mkfifo(self.path / name, 0o600)
                fifos.append(os.open(self.path / name, os.O_RDWR | os.O_NONBLOCK))
                stack.callback(os.close, fifos[-1])
            orders, events = fifos
            described = stack.enter_context(os.fdopen(os.memfd_create("plan"), "w+b"))
            marshal.dump(dict(plan), described)
            described.flush()
            stack.callback(os.close, here := os.open(self.path, os.O_RDONLY))
            diagnostics = stack.enter_context((self.path / files.DIAGNOSTICS).open("ab"))
            nursery.fork([here, described.fileno(), diagnostics.fileno(), events, orders])
        if not self.has(files.CLAIMED):
            raise OSError(files.last_line(str(self.path / files.DIAGNOSTICS)) or "its supervisor was interrupted")

    def open_events(self) -> int | None:
        try:
            return os.open(self.path / files.EVENTS, os.O_RDONLY | os.O_NONBLOCK)
        except FileNotFoundError:
            return None

    def first_process(self) -> int | None:
        """None unless the sandbox stands."""
        known_as = self._text(files.INIT)
        pid = int(known_as.split()[0]) if known_as else None
        return pid if pid and processes.identity(pid) == known_as else None

    def set_up_cpu_seconds(self) -> float:
        return float(self._text(files.RUNNING) or 0)

    def order_stop(self, grace_seconds: int) -> None:
        """Fails, harmlessly, when there is no supervisor left to listen."""
        with contextlib.suppress(OSError):
            orders = os.open(self.path / files.ORDERS, os.O_WRONLY | os.O_NONBLOCK)
            try:
                os.write(orders, b"%d\n" % grace_seconds)
            finally:
                os.close(orders)

    def end(self, ending: Ended | Unplaceable) -> None:
        if isinstance(ending, Unplaceable):
            text = f"{_UNPLACEABLE}\n\n{ending.reason}"
        else:
            text = f"{ending.cause}\n{'' if ending.exit_code is None else ending.exit_code}\n{ending.detail}"
        files.publish(str(self.path / files.ENDED), text)

    def settle(self) -> Ended | Unplaceable | None:
        """How it ended, now that it has no supervisor. None when it was only half started, and nothing has run."""
        if text := self._text(files.ENDED):
            cause, code, detail = text.split("\n", 2)
            if cause == _UNPLACEABLE:
                return Unplaceable(detail)
            unprompted = cause == files.UNPROMPTED
            ended = Ended(Cause.EXITED if unprompted else Cause(cause), int(code) if code else None, detail)
            return replace(ended, totals=self._totals(), unprompted=unprompted)
        record = self.record()
        if record.boot == host.boot_id():
            if not self.has(files.CLAIMED):
                return None
            processes.kill_and_wait(self._text(files.INIT))
            ending = Ended(Cause.REMOVED, detail="Its supervisor was killed from outside Ocean.")
        elif record.boot or self.has(files.CLAIMED):
            ending = Ended(Cause.NODE_LOST, detail="The machine restarted.")
        else:
            return None
        for path in record.cgroups:
            cgroup.remove(path)
        with contextlib.suppress(OSError):  # a later Ocean would come to the same conclusion
            self.end(ending)
        return ending

    def _totals(self) -> Totals | None:
        lines = [line.partition(" ")[::2] for line in self._text(files.TOTALS).splitlines()]
        try:
            return _TOTALS.validate_python(dict(lines)) if lines else None
        except ValidationError:  # cut short with the power
            return None

    def _text(self, name: str) -> str:
        try:
            return (self.path / name).read_text("utf-8")
        except FileNotFoundError:
            return ""
