"""Names a card from a driver's or a Kubernetes label's spelling. Whole words only, and never a guess."""

import re
import tomllib
from dataclasses import dataclass
from importlib.resources import files

CARDS: dict[str, list[int]] = tomllib.loads(files("ocean_gpu_catalog").joinpath("cards.toml").read_text())
_BY_WORDS = {model.lower(): model for model in CARDS}
_SAYS_NOTHING = re.compile(
    r"nvidia|tesla|geforce|sxm\d?|pcie?|nvl|dgxs|sff|hbm\de?|generation|blackwell|server|workstation|edition"
)
_MEMORY = re.compile(r"(\d{1,3})gb?")
_REPORTED_WITHIN = 0.13  # a driver reports less than the card has; with ECC, an eighth less


@dataclass(frozen=True)
class Card:
    model: str
    memory_gb: int | None

    @property
    def name(self) -> str:
        return f"{self.model}-{self.memory_gb}GB" if self.memory_gb and len(CARDS[self.model]) > 1 else self.model


def resolve(product: str, memory_mib: int | None = None) -> Card | None:
    words = [word for word in re.split(r"[\s_-]+", product.lower()) if word and not _SAYS_NOTHING.fullmatch(word)]
    model = _BY_WORDS.get(" ".join(word for word in words if not _MEMORY.fullmatch(word)))
    if not model:
        return None
    sizes = CARDS[model]
    stated = [int(match[1]) for word in words if (match := _MEMORY.fullmatch(word)) and int(match[1]) in sizes]
    if stated:
        sizes = stated
    elif memory_mib:
        reported = memory_mib / 1024
        sizes = sorted(size for size in sizes if size * (1 - _REPORTED_WITHIN) <= reported <= size * 1.01)[:1]
    return Card(model, sizes[0] if len(sizes) == 1 else None)
