"""Reads a node's GPUs for its workloads, and for the admin."""

import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from ocean_monitor.agent.errors import NoDriver
from ocean_monitor.agent.gpus.attribution import Key, Meter, Occupants
from ocean_monitor.agent.gpus.device import Device, known
from ocean_monitor.agent.gpus.driver import Driver
from ocean_monitor.agent.gpus.health import Hardware, Strangers
from ocean_monitor.agent.gpus.watchdog import Watchdog
from ocean_shared.contracts.readings import GPU_METRICS, GpuReading, GpuState, Metric, Scope, Site, Trouble

_SETTLE_SECONDS = 30
_SIMULATED_SETTLE_SECONDS = 2
_MPS_SERVER = "nvidia-cuda-mps-server"
_SYSTEM_PROGRAMS = {_MPS_SERVER, "X", "Xorg", "Xwayland", "gnome-shell", "gnome-remote-desktop-daemon", "nv-hostengine"}
_SIMULATED = "Its GPUs are simulated, and have no readings."
_UNLISTED = "NVIDIA's driver does not list this workload's GPU."


@dataclass
class GpuSurvey:
    readings: dict[Key, list[GpuReading]] = field(default_factory=dict)
    """One for each of a site's GPUs, in their order, or none if nothing is known of any."""
    missing: dict[Key, dict[Metric, str]] = field(default_factory=dict)
    states: list[GpuState] = field(default_factory=list)
    no_gpus_because: str | None = None
    memory_by_pid: dict[int, int] = field(default_factory=dict)


class Gpus:
    def __init__(self, simulate: Path | None, clock: Callable[[], float] = time.monotonic) -> None:
        self._simulated = simulate is not None
        self._clock = clock
        self._driver = Driver(simulate, clock)
        self._hardware = Hardware(clock)
        self._strangers = Strangers(clock, _SIMULATED_SETTLE_SECONDS if simulate else _SETTLE_SECONDS)
        self._meters: dict[tuple[Key, str], Meter] = {}
        self._stamps: dict[str, int] = {}
        self._watchdog = Watchdog()

    def read(
        self,
        pids: Mapping[Key, Callable[[], set[int]]],
        sites: Mapping[Key, Site],
        allotted_elsewhere: set[str],
        due: Collection[Key] | None = None,
    ) -> GpuSurvey:
        """`pids` and `sites` are of all the node's workloads. Readings are taken of those that are `due`, or of all."""
        return self._watchdog.wait_for(lambda: self._read(pids, sites, allotted_elsewhere, due))

    def _read(
        self,
        pids: Mapping[Key, Callable[[], set[int]]],
        sites: Mapping[Key, Site],
        allotted_elsewhere: set[str],
        due: Collection[Key] | None,
    ) -> GpuSurvey:
        survey = GpuSurvey()
        try:
            devices = {device.uuid: device for device in self._driver.devices()}
            self._hardware.note(self._driver.new_xids())
        except NoDriver as error:
            devices, survey.no_gpus_because = {}, str(error)
        pids_of = cache(lambda key: pids[key]() if key in pids else set())
        occupants = {uuid: self._occupants(device, sites, pids_of) for uuid, device in devices.items()}
        elsewhere = set(map(_card, allotted_elsewhere))
        for uuid, device in devices.items():
            survey.states.append(self._state(device, occupants[uuid], uuid in elsewhere))
            for pid, size in (known(device.processes) or {}).items():
                if size is not None and pid in occupants[uuid].ours:
                    survey.memory_by_pid[pid] = survey.memory_by_pid.get(pid, 0) + size
        self._meters = {at: meter for at, meter in self._meters.items() if at[0] in sites}
        for key, site in sites.items():
            if site.gpus and (due is None or key in due):
                self._read_site(survey, key, site, devices, occupants)
        return survey

    def _occupants(self, device: Device, sites: Mapping[Key, Site], pids_of: Callable[[Key], set[int]]) -> Occupants:
        holders = [key for key, site in sites.items() if device.uuid in map(_card, site.gpus)]
        if not self._driver.shares_our_pids():
            return Occupants({key: set() for key in holders})
        running = set(known(device.processes) or ())
        occupants = Occupants({key: pids_of(key) for key in holders})
        others = running.difference(*occupants.holders.values())
        outside = others.difference(*map(pids_of, sites)) if others else set()
        programs = {pid: device.program_of(pid) for pid in outside}
        occupants.ours = running - outside
        occupants.outside = {pid for pid, program in programs.items() if program not in _SYSTEM_PROGRAMS}
        occupants.mps = _MPS_SERVER in programs.values()
        return occupants

    def _read_site(
        self, survey: GpuSurvey, key: Key, site: Site, devices: dict[str, Device], occupants: dict[str, Occupants]
    ) -> None:
        readings, found = [], False
        missing: dict[Metric, str] = {}
        for uuid in dict.fromkeys(map(_card, site.gpus)):
            device = devices.get(uuid)
            if devices and uuid.startswith("MIG-"):
                device = self._driver.mig_instance(uuid)
            if device is None:
                reading = GpuReading(uuid, Scope.DEVICE, site.simulated, None, None, None, None, None)
                causes = dict.fromkeys(
                    GPU_METRICS, _SIMULATED if site.simulated else survey.no_gpus_because or _UNLISTED
                )
            else:
                meter, found = self._meters.setdefault((key, uuid), Meter(self._simulated)), True
                reading, causes = meter.read(device, occupants.get(uuid, Occupants({key: set()})), key, self._clock())
            readings.append(reading)
            missing |= causes
        survey.readings[key], survey.missing[key] = readings if found else [], missing

    def _state(self, device: Device, occupants: Occupants, elsewhere: bool) -> GpuState:
        use, self._stamps[device.uuid] = device.use_since(self._stamps.get(device.uuid, 0))
        used, total = known(device.memory) or (None, None)
        # MIG instances are allotted one by one, so a process on their card may well have a right to be there.
        outside = set() if elsewhere or device.mig or not all(occupants.holders.values()) else occupants.outside
        strangers = self._strangers.settled(device.uuid, occupants.ours, outside)
        trouble, detail = None, ""
        if fault := self._hardware.fault(device):
            trouble, detail = Trouble.HARDWARE, fault
        elif strangers:
            pid, name = strangers[0], device.program_of(strangers[0])[:60] or "?"
            trouble, detail = (
                Trouble.FOREIGN,
                f"Process {pid} ({name}) uses it from outside Ocean. End it to free the GPU.",
            )
        return GpuState(
            uuid=device.uuid,
            index=device.index,
            product=device.product,
            simulated=self._simulated,
            workloads=sorted({workload for workload, _, _ in occupants.holders}),
            allotted_elsewhere=elsewhere,
            use=known(use),
            memory_bytes=used,
            total_memory_bytes=total,
            watts=known(device.watts),
            celsius=known(device.celsius),
            trouble=trouble,
            detail=detail,
        )


def _card(device_id: str) -> str:
    """The device plugin numbers the replicas of a time-sliced GPU as `UUID::N`."""
    return device_id.partition("::")[0]
