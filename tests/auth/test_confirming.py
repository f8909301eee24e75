"""What the gateway and the other services learn of many users with one request."""

from datetime import timedelta

from ocean_auth import tokens, users
from ocean_auth.tables import TokenRow, UserRow
from ocean_shared.clock import now
from ocean_shared.contracts.auth import TokenKind, UserStatus
from ocean_shared.contracts.messages import SERVICE, Caller, Ids, Nothing, Ref


def add(tx, id, status=UserStatus.ACTIVE, days=None):
    tx.add(UserRow(id=id, email=f"{id}@example.org", name=id, password_hash="", status=status))
    tx.flush()
    until = days and now() + timedelta(days)
    tx.add(TokenRow(id=id, user_id=id, digest=id, name="", kind=TokenKind.SESSION, expires_at=until))


async def test_only_tokens_that_would_be_let_in_are_confirmed(db):
    states = {"valid": {"days": 1}, "lasting": {}, "expired": {"days": -1}, "unasked": {}}
    states |= {status.value: {"status": status} for status in UserStatus}
    for id, state in states.items():
        await db.write(lambda tx, id=id, state=state: add(tx, id, **state))

    confirmed = await db.read(tokens.confirm, SERVICE, Ids(ids=[*states.keys() - {"unasked"}, "unknown"]))

    approved = {caller.token_id: caller.approved for caller in confirmed.items}
    assert approved == {"valid": True, "lasting": True, "active": True, "pending": False, "rejected": False}


async def test_the_checksum_differs_after_each_change_and_not_otherwise(db):
    admin, sums = Caller(id="admin", approved=True, admin=True), []
    for change in (
        lambda tx: None,
        lambda tx: add(tx, "b", UserStatus.PENDING),
        lambda tx: add(tx, "a"),
        lambda tx: users.approve(tx, admin, Ref(id="b")),
    ):
        await db.write(change)
        checksum = await db.read(users.checksum, SERVICE, Nothing())
        assert checksum not in sums
        assert checksum == await db.read(users.checksum, SERVICE, Nothing())
        sums.append(checksum)
