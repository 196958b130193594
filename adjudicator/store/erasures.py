"""What is kept of an erasure, so that restoring an older backup does not bring the person back.

It is a short salted digest of each address, and the fingerprints of the mails that came from it.
"""

import secrets
from collections.abc import Sequence
from datetime import UTC, datetime
from hashlib import sha256
from typing import NamedTuple

from sqlmodel import Session, col, func, select, update

from adjudicator.store import mails, people
from adjudicator.store.tables import InboundRow, Json, OutboundRow, PersonRow, Progress

GONE = "[erased]"
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
_NOTE = "erasures"


class Known(NamedTuple):
    """`digests` are by the salt of each erasure. `asked` are the addresses yet to be erased."""

    digests: Json
    asked: Sequence[str]
    fingerprints: Sequence[str | None]


def _digest(salt: str, address: str) -> str:
    return sha256(f"{salt} {address}".encode()).hexdigest()[:8]


def note(session: Session, addresses: Sequence[str]) -> None:
    salt, earlier = secrets.token_hex(8), mails.cursor(session, _NOTE) or {}
    mails.move_cursor(session, _NOTE, earlier | {salt: [_digest(salt, one) for one in addresses]})


def known(session: Session) -> Known:
    asked = select(PersonRow.address).where(col(PersonRow.erase_at).is_not(None))
    theirs = select(InboundRow.fingerprint).where(InboundRow.outcome == GONE)
    return Known(
        mails.cursor(session, _NOTE) or {},
        session.exec(asked.where(~col(PersonRow.is_erased))).all(),
        session.exec(theirs).all(),
    )


def repeat(session: Session, before: Known) -> int | None:
    """Mark for erasure whoever was erased after the restored backup was taken.

    If there was anyone, return the id of the last mail so far, for `forget_mail_after`.
    """
    own = mails.cursor(session, _NOTE) or {}
    later = {salt: digests for salt, digests in before.digests.items() if salt not in own}
    if not (later or before.asked):
        return None
    columns = (PersonRow.address, InboundRow.sender, OutboundRow.recipient)
    addresses = {
        one for column in columns for one in session.exec(select(column).distinct()) if one
    }
    for address in sorted(addresses):
        is_gone = any(_digest(salt, address) in digests for salt, digests in later.items())
        if is_gone or address in before.asked:
            (person := people.person(session, address)).erase_at = LONG_AGO
            session.add(person)
    for fingerprint in filter(None, before.fingerprints):
        # The mailbox is read again, and these must count as repeats.
        if not mails.judged_before(session, fingerprint):
            row = InboundRow(raw=b"", received_at=LONG_AGO, fingerprint=fingerprint, outcome=GONE)
            row.state = Progress.DONE
            session.add(row)
    mails.move_cursor(session, _NOTE, own | later)
    if before.asked:
        note(session, before.asked)
    return session.exec(select(func.max(InboundRow.id))).one() or 0


def forget_mail_after(session: Session, mail_id: int) -> None:
    """Drop the text of mail that was read again, which may quote an erased person's press."""
    judged = (col(InboundRow.id) > mail_id) & (col(InboundRow.state) != Progress.WAITING)
    session.exec(update(InboundRow).where(judged).values(raw=b"", unread=[]))
    # That has the database's files rewritten once more.
    for person in session.exec(select(PersonRow).where(col(PersonRow.is_erased)).limit(1)):
        person.erase_at = LONG_AGO


def unfinished(session: Session) -> Sequence[PersonRow]:
    """Return the erased people whose data may still lie in the database's files."""
    query = select(PersonRow).where(col(PersonRow.erase_at).is_not(None))
    return session.exec(query.where(col(PersonRow.is_erased))).all()
