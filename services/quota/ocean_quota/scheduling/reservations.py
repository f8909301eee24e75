"""Keeps nodes and limits for a blocked claim, so that those after it cannot starve it."""

from collections.abc import Hashable, Iterator
from heapq import heappop, heappush
from itertools import islice
from operator import itemgetter

from ocean_quota.scheduling.capacity import Room, Shape
from ocean_quota.scheduling.caps import Charges
from ocean_quota.scheduling.holds import UNKNOWN, Hold
from ocean_quota.scheduling.lending import Lending
from ocean_quota.scheduling.model import Claim
from ocean_quota.scheduling.sites import Option, Reservation, Site, Sites, choose

MAX_RESERVATIONS = 8
"""Of nodes, for work within quota. Borrowers have one more."""
SHORT_SECONDS = 3600
"""The longest time limit that backfills a reservation whose start is not known."""


class Reservations:
    def __init__(self, sites: Sites, lending: Lending, now: float) -> None:
        self._sites, self._lending, self._now = sites, lending, now
        self._left = {True: MAX_RESERVATIONS, False: 1}
        self._possible: dict[Hashable, bool] = {}
        self._soonest: dict[Shape, Site] = {}
        """As last found. It often still comes free soon enough, which spares a look at all the others."""
        self._futures: dict[tuple[Site, bool], tuple[int, list[tuple[float, int, Room]]]] = {}

    def could_start(self, claim: Claim, shape: Shape) -> bool:
        """Whether enough nodes come free without an Instance being stopped."""
        key = (shape, claim.required_node, claim.avoid_nodes)
        if key not in self._possible:
            able = (site for site in self._sites.suitable(claim, shape).values() if _at_best(site).fits(shape))
            self._possible[key] = len(list(islice(able, shape.ranks))) == shape.ranks
        return self._possible[key]

    def make(self, claim: Claim, shape: Shape, run: float, charges: Charges, firm: bool, overdue: bool) -> None:
        """No node is kept while its own limits are what it will wait for longest."""
        now = self._now
        start = max((account.free_at(amount, now) for account, amount in charges), default=now)
        chosen = self._nodes(claim, shape, run, firm, start) if self._left[firm] and start < UNKNOWN else None
        if chosen and (nodes_free := max(option.cost[0] for option in chosen)) >= start:
            start = nodes_free
            self._left[firm] -= 1
            for option in chosen:
                spare = self._room_at(option.site, start, firm)
                spare.add(shape, option.product, -1)
                option.site.reservation = Reservation(self._backfill_until(start), spare, firm)
        for account, amount in charges:
            # Backfill under its own limits may go on for ever if the nodes keep coming free earlier than foreseen.
            account.keep(amount, start, now if overdue else self._backfill_until(start))

    def _backfill_until(self, start: float) -> float:
        return self._now + SHORT_SECONDS if start == UNKNOWN else start

    def _nodes(self, claim: Claim, shape: Shape, run: float, firm: bool, needed_at: float) -> list[Option] | None:
        """Those that have room soonest, or just one that has it before it is needed."""
        suitable = self._sites.suitable(claim, shape)

        def allowed(option: Option) -> bool:
            site, at = option.site, option.cost[0]
            if site.reservation or site.name not in suitable:
                return False
            return not site.window_against(claim, self._now if at == UNKNOWN else at, run)

        alike = shape.gpus_alone()
        if shape.ranks == 1 and (site := self._soonest.get(alike)):
            option = self._earliest(site, shape, firm)
            if option and option.cost[0] < needed_at and allowed(option):
                return [option]
        if chosen := choose(filter(allowed, self._by_start(shape, firm)), shape.ranks):
            self._soonest[alike] = chosen[0].site
        return chosen

    def _by_start(self, shape: Shape, firm: bool) -> Iterator[Option]:
        """No node has room before it has the GPUs, so those whose GPUs come later need not be judged."""
        judged: list[Option] = []
        for bound in self._sites.ranked(self._taking_back if firm else self._waiting_out, shape.gpus_alone()):
            while judged and judged[0][:2] < bound[:2]:
                yield heappop(judged)
            if option := self._earliest(bound.site, shape, firm):
                heappush(judged, option)
        yield from sorted(judged)

    def _taking_back(self, site: Site, shape: Shape) -> Option | None:
        return self._earliest(site, shape, firm=True)

    def _waiting_out(self, site: Site, shape: Shape) -> Option | None:
        return self._earliest(site, shape, firm=False)

    def _earliest(self, site: Site, shape: Shape, firm: bool) -> Option | None:
        """Among nodes that come free at an unknown time, the one with the fewest Jobs to wait for is best."""
        for at, awaited, room in self._future(site, firm):
            if room.millicpus >= shape.millicpus and room.memory_bytes >= shape.memory:
                pool = room.pool_for(shape) if shape.gpus else None
                if pool or not shape.gpus:
                    return Option((at, awaited), site.name, site, pool)
        return None

    def _future(self, site: Site, firm: bool) -> list[tuple[float, int, Room]]:
        """The room after each hold has gone, with when that is and how many were waited for."""
        version, steps = self._futures.get((site, firm), (-1, []))
        if version != site.version:
            room, awaited = site.soon.copy(), 0
            steps = [(self._now, awaited, room)]
            leaving = [(self._gone_at(h, firm), h, product) for h, product in site.holds if not (h.ending or h.endless)]
            for at, hold, product in sorted(leaving, key=itemgetter(0)):
                room, awaited = room.copy(), awaited + (at > self._now)
                room.add(hold.shape, product)
                steps.append((at, awaited, room))
            self._futures[site, firm] = (site.version, steps)
        return steps

    def _gone_at(self, hold: Hold, firm: bool) -> float:
        if not firm:
            return hold.end
        return self._now if self._lending.is_lent(hold) else max(self._now, min(hold.end, hold.yields_from))

    def _room_at(self, site: Site, at: float, firm: bool) -> Room:
        return next(room for since, _, room in reversed(self._future(site, firm)) if since <= at).copy()


def _at_best(site: Site) -> Room:
    room = Room.of(site.free.node)
    for hold, product in site.holds:
        if hold.endless:
            room.add(hold.shape, product, -1)
    return room
