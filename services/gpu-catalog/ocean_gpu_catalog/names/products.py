"""Reads a product's name, as a driver, a label or a Slurm type has it. Whole words only, and never a guess."""

import re
from dataclasses import replace

from ocean_gpu_catalog.names import profiles, words
from ocean_gpu_catalog.names.catalog import DATA, Catalog, Kind
from ocean_gpu_catalog.names.readings import UNKNOWN, UNTYPED, Reading
from ocean_shared.contracts.gpu_names import Certainty

_SHARED = re.compile(r"[-_. ]shared$")
_SOME_SLICE = re.compile(r"(?<![^\W_])mig(?:[-_ ]invalid)?(?![^\W_])")
_VGPU = re.compile(r"(.+?)(?:[-_]([1-7]))?[-_]([0-9]{1,3})[abcq](?:me)?")
_CHIP = re.compile(r"(?:g[kmpva]|tu|ad)[12][0-9]{2}b?(?:gl)?|gh100|gb(?:1[01][0-9]|20[2-7b])(?:gl)?")
_SIZE_LAST = re.compile(r"(.+) ([0-9]{2,3})")
_SIZE_JOINED = [re.compile(rf"(.+)([1-9][0-9]{{{digits}}})gb?") for digits in (1, 2)]
_CUT_SHORT = re.compile(r"(?<!xnack)(?<!sramecc)(?:\+|\.\.\.)\s*$")  # as sacct and nvidia-smi end a full column
_MAX_LISTED = 12


def read(text: str, catalog: Catalog) -> Reading:
    mig, text = profiles.take(_SHARED.sub("", words.fold(text).strip()))
    text, sliced = _SOME_SLICE.subn(" ", text)
    reading = _named(text, catalog)
    if reading is UNKNOWN:
        reading = _vgpu(text.strip(), catalog) or _listed(text, catalog) or UNKNOWN
    if mig:
        return replace(reading, mig=mig)
    if sliced:
        return replace(reading, share=None) if reading.kinds else UNKNOWN
    return reading


def _named(text: str, catalog: Catalog) -> Reading:
    said = words.sort(text)
    key = words.key(said.naming)
    if _CUT_SHORT.search(text) and said.naming[-1:] == said.every[-1:]:
        return Reading("It is cut short, and may be the start of another name.", certainty=Certainty.UNKNOWN)
    if family := _family(key, text, said, catalog):
        return Reading("It names a family of cards.", family, Certainty.AMBIGUOUS)
    if not key:
        return UNTYPED if not said.sizes and set(said.every) <= {"gpu", "gpus", "nvidia", "amd", "intel"} else UNKNOWN
    if reading := _looked_up(key, said, catalog):
        return reading
    if len(said.naming) > 1 and _CHIP.fullmatch(said.naming[0]):
        return _looked_up(words.key(said.naming[1:]), said, catalog) or UNKNOWN
    for pattern in (_SIZE_LAST, *_SIZE_JOINED):  # v100-32, a10080gb
        if match := pattern.fullmatch(key):
            reading = _looked_up(match[1], replace(said, sizes=said.sizes | {int(match[2])}), catalog)
            if reading and reading.kinds:
                return reading
    return UNKNOWN


def _looked_up(key: str, said: words.Words, catalog: Catalog) -> Reading | None:
    how = "It has the card's name."
    if not (kinds := _described(catalog.in_full(key), said)):
        how = "It has a short form of the card's name."
        kinds = _described(catalog.in_short(key), said)
    if not kinds:
        return None
    if sizes := said.sizes - set(kinds[0].facts.get("other_sizes", [])):
        if not (kinds := [kind for kind in kinds if sizes == {kind.variant.memory_gb}]):
            return Reading("The catalog does not have that card in that size.", certainty=Certainty.UNKNOWN)
        return Reading(how, kinds, memory_gb=sizes.pop())
    implied = {size for word, size in kinds[0].facts.get("implies", {}).items() if word in said.every}
    return Reading(how, [kind for kind in kinds if implied == {kind.variant.memory_gb}] or kinds)


def _described(kinds: list[Kind], said: words.Words) -> list[Kind]:
    return [
        kind
        for kind in kinds
        if said.vendors <= {kind.card.vendor}
        and (not kind.card.architecture or said.architectures <= set(kind.card.architecture.lower().split()))
    ]


def _family(key: str, text: str, said: words.Words, catalog: Catalog) -> list[Kind]:
    if said.architectures and not key:
        return [kind for kind in _described(list(catalog.kinds.values()), said) if kind.card.architecture]
    members = DATA["families"].get(re.sub(r"^(gfx\w{3,4}?)(?:sramecc)?(?:xnack)?$", r"\1", key), [])
    for card in (kind.card for kind in catalog.in_full(key)) if members else ():
        # Sites call both the Maxwell and the Pascal card `titanx`.
        if card.model not in members or said.architectures or card.vendor in said.every or card.model.lower() in text:
            return []
    return [kind for model in members for kind in catalog.named(model)]


def _vgpu(text: str, catalog: Catalog) -> Reading | None:
    if not (match := _VGPU.fullmatch(text)):
        return None
    board = DATA["vgpu"].get(words.key(words.sort(match[1]).naming))
    size = int(match[3])
    kinds = catalog.named(board) if board else _named(match[1], catalog).kinds
    if not (kinds := [kind for kind in kinds if size <= kind.variant.memory_gb]):
        return None
    variant, share = kinds[0].variant, None
    if size and len(kinds) == 1:
        on_a_slice = match[2] and variant.mig_profiles
        share = profiles.Profile(int(match[2]), size).fraction_of(variant) if on_a_slice else size / variant.memory_gb
    return Reading("It is a vGPU profile of the card.", kinds, share=share)


def _listed(text: str, catalog: Catalog) -> Reading | None:
    """`A2 / A16`. In `Quadro RTX 6000/8000` and `GH200 120GB / 480GB`, the first lends its start to the others."""
    first, *others = re.split(r"[/|,]", text)
    if not 0 < len(others) < _MAX_LISTED:
        return None
    starts = [" ".join(first.split()[:end]) for end in range(len(first.split()) - 1, -1, -1)]
    each = [_named(first, catalog)]
    for other in others:
        tries = (_named(f"{start} {other}", catalog) for start in starts[-_MAX_LISTED:])
        each.append(next((reading for reading in tries if reading.kinds), UNKNOWN))
    if not (kinds := list(dict.fromkeys(kind for reading in each for kind in reading.kinds))):
        return None
    if all(reading.models == each[0].models and not reading.certainty for reading in each):
        return Reading(each[0].how, kinds)
    return Reading("It lists several cards.", kinds, Certainty.AMBIGUOUS)
