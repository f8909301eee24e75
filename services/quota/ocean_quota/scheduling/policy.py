"""Who starts now, who gives way, and why each of the others waits. `docs/scheduling.md` states the rules."""

import gc
from collections.abc import Hashable, Set

from ocean_quota.scheduling import packing, reasons
from ocean_quota.scheduling.board import Board
from ocean_quota.scheduling.capacity import Shape, placement_on
from ocean_quota.scheduling.caps import Charges, Limit
from ocean_quota.scheduling.holds import NOBODY, UNKNOWN, Hold, longest_run
from ocean_quota.scheduling.model import INSTANCE, Claim, Plan, Snapshot
from ocean_quota.scheduling.order import Order
from ocean_quota.scheduling.preemption import Preemption
from ocean_quota.scheduling.reservations import Reservations
from ocean_quota.scheduling.sites import Option
from ocean_shared.contracts.workloads import Kind

MAX_PREEMPTING = 64
"""Claims that evict in one pass. The others do in the next, a second later."""


def decide(snapshot: Snapshot) -> Plan:
    # A pass leaves no cycles, yet a large one allocates enough to have the collector walk the whole process.
    collecting = gc.isenabled()
    gc.disable()
    try:
        return Pass(snapshot).run()
    finally:
        if collecting:
            gc.enable()


class Pass:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._now = snapshot, snapshot.now
        self.board = board = Board(snapshot)
        self._preemption = Preemption(board.sites, board.lending)
        self._reservations = Reservations(board.sites, board.lending, snapshot.now)
        self.order = Order(snapshot, board.holds, self._could_start)
        self.standings = self.order.standings()
        self._yielding = [hold for hold in board.holds if hold.yields_from <= snapshot.now]
        self._reserving: set[tuple[str, Kind, bool]] = set()
        self._preempting = 0
        self._reasons: dict[str, str] = {}
        self._over_limit: dict[Hashable, str] = {}
        self._no_room: dict[Hashable, str] = {}
        self.borrowers: list[Claim] = []

    def run(self) -> Plan:
        self.move()
        board, plan = self.board, self.board.plan
        plan.waiting = {claim.id: self._reasons[claim.id] for claim in self._queue()}
        plan.lent = board.lent()
        times = [*board.times, *self.order.next_overdue, self._now + (self._preempting > MAX_PREEMPTING)]
        plan.look_again_at = min((time for time in times if self._now < time < UNKNOWN), default=None)
        return plan

    def move(self) -> None:
        board, order = self.board, self.order
        promised, asked = self._snapshot.promised, self._snapshot.asked
        waiting = [claim for claim in order.waiting if not (claim.id in promised and self._keeps_promise(claim))]
        behind_borrower = set()
        for claim in order.turns(waiting, self.standings):
            parts = asked[claim.shape] if claim.preemptible else 0
            if parts and (claim.owner_id in behind_borrower or not board.lending.covers(claim, parts)):
                self.borrowers.append(claim)
                if claim.id in order.overdue:
                    behind_borrower.add(claim.owner_id)  # or its owner's later Jobs would pass its reservation
            else:
                self._consider(claim, firm=True)
        for claim in order.turns(self.borrowers, self.standings):
            self._consider(claim, firm=False)

    def _queue(self) -> list[Claim]:
        """Those that still wait, by place."""
        firm, lent, borrowing = list[Claim](), list[Claim](), {claim.id for claim in self.borrowers}
        for claim in self.order.waiting:
            if claim.id in self._reasons:
                (lent if claim.id in borrowing else firm).append(claim)
        standings = self.standings.copy()
        return self.order.places(firm, standings) + self.order.places(lent, standings)

    def _consider(self, claim: Claim, firm: bool) -> None:
        """Room only shrinks in a pass, so what was refused once is refused again for the same reason."""
        shape, run = claim.shape, longest_run(claim, self._snapshot)
        charges = self.board.caps.charges(claim, shape)
        if (reason := self._why_limited(charges, self._now + run) if charges else None) is None:
            where = (shape, claim.required_node, claim.avoid_nodes, claim.kind, claim.preemptible, run, firm)
            also = self._also_giving_way(claim, shape) if firm else NOBODY
            if also or (reason := self._no_room.get(where)) is None:
                if (reason := self._try(claim, shape, run, firm, also)) is None:
                    return
                if not also:
                    self._no_room[where] = reason
        self._reasons[claim.id] = reason
        settled = (claim.owner_id, claim.kind, firm) in self._reserving or not (firm or claim.id in self.order.overdue)
        if not settled or claim.bumped_at is not None or claim.kind is INSTANCE:
            self._reserve(claim, shape, run, charges, firm)

    def _why_limited(self, charges: Charges, end: float) -> str | None:
        for account, amount in charges:
            if account.used + amount > account.cap:
                if (reason := self._over_limit.get((account, amount))) is None:
                    reason = self._over_limit[account, amount] = reasons.over_limit(self._snapshot, account, amount)
                return reason
        for account, amount in charges:
            if account.is_kept_from(amount, end):
                return reasons.limit_kept(self._snapshot, account)
        return None

    def _try(self, claim: Claim, shape: Shape, run: float, firm: bool, also: Set[Hold]) -> str | None:
        """Starts it, now or as soon as others have stopped, or says why not."""
        if chosen := packing.place(self.board.sites, claim, shape, self._now, run):
            self._take(claim, chosen, at_once=True)
        elif firm and (chosen := self._room_to_take_back(claim, shape, run, also)):
            if any(option.victims for option in chosen):
                self._preempting += 1
                if self._preempting > MAX_PREEMPTING:
                    return reasons.NEXT_TO_PREEMPT
            self._take(claim, chosen, at_once=False)
        else:
            return self._why_no_room(claim, shape, run)
        return None

    def _take(self, claim: Claim, chosen: list[Option], at_once: bool) -> None:
        hold = Hold.of(claim, self._snapshot, tuple([placement_on(option.name, option.pool) for option in chosen]))
        if at_once:
            self.board.admit(hold, chosen)
        else:
            self.board.promise(hold, chosen)
            self._reasons[claim.id] = reasons.MAKING_ROOM
        self.standings.charge(claim, hold.placements)

    def _also_giving_way(self, claim: Claim, shape: Shape) -> Set[Hold]:
        """Those that are not lent, yet give way to it: whom it would make lent, and who passed it."""
        also = NOBODY if claim.preemptible else self.board.lending.displaced_by(claim, self._snapshot.asked[shape])
        if self._yielding and (claim.owner_id, claim.kind, True) not in self._reserving:
            return also | {hold for hold in self._yielding if hold.age[0] >= claim.queued_at}
        return also

    def _room_to_take_back(self, claim: Claim, shape: Shape, run: float, also: Set[Hold]) -> list[Option] | None:
        suitable = self.board.sites.suitable(claim, shape)

        def allowed(option: Option) -> bool:
            site = option.site  # nobody is evicted for a claim that would only backfill
            if site.name not in suitable or packing.backfills(option, shape):
                return False
            return not site.window_against(claim, self._now, run + self._snapshot.rules.checkpoint_time)

        return self._preemption.find(shape, also, allowed)

    def _keeps_promise(self, claim: Claim) -> bool:
        """Whoever others were evicted for gets that room, however the order has shifted since."""
        board, shape, run = self.board, claim.shape, longest_run(claim, self._snapshot)
        if self._why_limited(board.caps.charges(claim, shape), self._now + run):
            return False
        if claim.preemptible and not board.lending.covers(claim, self._snapshot.asked[shape]):
            return False
        chosen = []
        for placement in self._snapshot.promised[claim.id]:
            if not (site := board.sites.suitable(claim, shape).get(placement.node)):
                return False
            pool = next((pool for pool in site.free.node.gpus if pool.product == placement.gpu_product), None)
            if (
                (shape.gpus and not (pool and pool.serves(shape.gpu_model, shape.gpus)))
                or not site.soon.fits_in(shape, pool)
                or site.window_against(claim, self._now, run)
            ):
                return False
            chosen.append(Option((), site.name, site, pool))
        if len(chosen) != shape.ranks:
            return False
        self._take(claim, chosen, at_once=all(option.site.free.fits_in(shape, option.pool) for option in chosen))
        return True

    def _why_no_room(self, claim: Claim, shape: Shape, run: float) -> str:
        sites = self.board.sites
        suitable = sites.suitable(claim, shape)
        fitting = [option.site for option in packing.fitting(sites, shape) if option.name in suitable]
        if len(fitting) < shape.ranks:
            key = (shape, claim.required_node, claim.avoid_nodes)
            self._no_room[key] = self._no_room.get(key) or reasons.no_room(sites, claim, shape)
            return self._no_room[key]
        if sum(not site.window_against(claim, self._now, run) for site in fitting) < shape.ranks:
            return reasons.BEFORE_MAINTENANCE
        return reasons.RESERVED_FOR_BORROWER if claim.preemptible else reasons.RESERVED

    def _reserve(self, claim: Claim, shape: Shape, run: float, charges: Charges, firm: bool) -> None:
        """For an owner's first Instance and first Job that could start, bumped Jobs, and an overdue borrower."""
        overdue = claim.id in self.order.overdue
        first = (claim.owner_id, claim.kind, firm) not in self._reserving or claim.bumped_at is not None
        if (first if firm else overdue) and self._could_start(claim):
            self._reserving.add((claim.owner_id, claim.kind, firm))
            self._reservations.make(claim, shape, run, charges, firm, overdue)
        if claim.kind is INSTANCE and all(amount <= account.most for account, amount in charges):
            for account, amount in charges:
                if account.limit is Limit.QUOTA:
                    account.awaited += amount  # it was accepted within the quota, so its part stays its own

    def _could_start(self, claim: Claim) -> bool:
        """Without a new grant, a node's return, or someone's stopping an Instance."""
        shape = claim.shape
        within = all(amount <= account.most for account, amount in self.board.caps.charges(claim, shape))
        return within and self._reservations.could_start(claim, shape)
