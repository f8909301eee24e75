"""How many GPUs a user may hold. A grant is a total, and the largest that covers a day counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from ocean_shared.contracts.quota import Grant


@dataclass(frozen=True)
class Allowance:
    default_gpus: int
    grants: Sequence[Grant]
    today: date

    @property
    def gpus(self) -> int:
        return max([self.default_gpus, *(each.gpus for each in self.grants if each.start <= self.today <= each.end)])

    @property
    def most_to_come(self) -> int:
        return max([self.default_gpus, *(each.gpus for each in self.grants if self.today <= each.end)])

    def next_day_with(self, gpus: int) -> date | None:
        return min((each.start for each in self.grants if each.gpus >= gpus and each.start > self.today), default=None)
