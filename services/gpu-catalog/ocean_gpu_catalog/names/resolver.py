"""Tells which style a spelling is in, has it read, and remembers the answer."""

from dataclasses import replace
from functools import lru_cache

from ocean_gpu_catalog.names import clouds, gres, labels, lspci, products, words
from ocean_gpu_catalog.names.catalog import BUILT_IN, Catalog
from ocean_gpu_catalog.names.readings import NOT_A_GPU, UNKNOWN, Reading
from ocean_gpu_catalog.names.verdicts import verdict
from ocean_shared.contracts.gpu_names import Certainty, Resolution, Resolved

MAX_LENGTH = 2000
_REMEMBERED = 8192
_MAX_COLONS = 8  # each may bring a part, and a remembered answer must be small
_REPORTED_WITHIN = 0.13  # a driver reports less than the card has; with ECC, an eighth less


def resolve(raw: str, catalog: Catalog = BUILT_IN, memory_mib: int | None = None) -> Resolution:
    """`memory_mib` is what the driver reports. Answers are shared between callers, so do not change one."""
    if len(raw) > MAX_LENGTH:
        return Resolution(**vars(verdict(UNKNOWN, catalog)), raw=raw, parts=[])
    return (_resolve if raw.count(":") > _MAX_COLONS else _remembered)(raw, catalog, memory_mib)


def _resolve(raw: str, catalog: Catalog, memory_mib: int | None) -> Resolution:
    readings = _readings(words.fold(raw).strip().strip("\"'"), catalog)
    if len(readings) == 1:
        return Resolution(**vars(verdict(_measured(readings[0], memory_mib), catalog)), raw=raw, parts=[])
    parts = [verdict(reading, catalog) for reading in readings]
    return Resolution(**vars(_together(parts)), raw=raw, parts=parts)


_remembered = lru_cache(maxsize=_REMEMBERED)(_resolve)


def _readings(text: str, catalog: Catalog) -> list[Reading]:
    if reading := labels.read(text, catalog):
        return [reading]
    if not gres.is_gres(text):
        return [lspci.read(text, catalog) or _type(text, catalog)]
    return (
        [replace(_type(name, catalog), count=count) for name, count in gres.entries(text)]
        or [replace(_type(name, catalog), share=None) for name in gres.shared_types(text)]
        or [NOT_A_GPU]
    )


@lru_cache(maxsize=_REMEMBERED)
def _type(text: str, catalog: Catalog) -> Reading:
    reading = products.read(text, catalog)
    # After a colon comes a count: `V100:16` is not a V100 of 16 GB.
    return reading if reading.kinds and ":" not in text else clouds.read(text, catalog) or reading


def _measured(reading: Reading, memory_mib: int | None) -> Reading:
    """A slice's or a vGPU's memory is not its card's."""
    if not memory_mib or reading.memory_gb or reading.mig or reading.share != 1 or len(reading.models) != 1:
        return reading
    for kind in sorted(reading.kinds, key=lambda kind: kind.variant.memory_gb):
        size = kind.variant.memory_gb
        if is_about(memory_mib, size):
            return replace(reading, kinds=[kind], memory_gb=size)
        for parts in kind.facts.get("partitions", []):
            if is_about(memory_mib * parts, size):
                return replace(reading, how="Its memory is that of a partition of the card.", share=1 / parts)
    return reading


def is_about(memory_mib: int, size_gb: int) -> bool:
    """Whether a driver may report that much of a card of that size."""
    return size_gb * (1 - _REPORTED_WITHIN) <= memory_mib / 1024 <= size_gb * 1.01


def _together(parts: list[Resolved]) -> Resolved:
    """Of several types, only what they have in common can be said."""
    counts = [part.count for part in parts if part.count is not None]
    count = sum(counts) if len(counts) == len(parts) else None
    common = {field: value for field, value in parts[0] if all(getattr(part, field) == value for part in parts)}
    if common.get("name") and "fraction" in common:
        return parts[0].model_copy(update={"count": count, "memory_gb": common.get("memory_gb")})
    names = [name for part in parts for name in part.candidates or [part.name or ""] if name]
    return Resolved(
        model=common.get("model"),
        memory_gb=common.get("memory_gb"),
        mig=common.get("mig"),
        count=count,
        name=None,
        fraction=None,
        weight=None,
        certainty=Certainty.AMBIGUOUS,
        candidates=list(dict.fromkeys(names)),
        how="It lists several types of GPU.",
    )
