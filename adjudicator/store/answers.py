"""Queries about the answers that one person has got."""

from typing import NamedTuple

from sqlalchemy import LargeBinary, bindparam, func, select
from sqlmodel import Session, col

from adjudicator.store.tables import InboundRow, Json, Kind, OutboundRow

MOST, HEAD_BYTES = 20, 65_536


class Answer(NamedTuple):
    """`head` is the beginning of the mail that was answered."""

    game_id: int | None
    letter: Json | None
    head: bytes


_HEAD = func.substr(InboundRow.raw, 1, HEAD_BYTES, type_=LargeBinary)
_SINCE = (
    select(col(OutboundRow.game_id), col(OutboundRow.letter), _HEAD)
    .join(InboundRow, col(InboundRow.id) == OutboundRow.inbound_id)
    .where(col(OutboundRow.recipient) == bindparam("to"), col(OutboundRow.kind) == Kind.PROVED)
    .where(col(OutboundRow.id) > bindparam("mail"))
    .order_by(col(OutboundRow.id).desc())
    .limit(MOST)
)


def since(session: Session, mail: OutboundRow) -> list[Answer]:
    """Return the latest answers to proved mail that its reader has got after this mail of ours."""
    rows = session.connection().execute(_SINCE, {"to": mail.recipient, "mail": mail.id})
    return [Answer(game_id, letter, head or b"") for game_id, letter, head in rows]
