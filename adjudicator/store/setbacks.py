"""What is noted when the database is restored, and put right when the clock has been ahead."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlmodel import Session, col, func, select, update

from adjudicator.store import mails, upkeep
from adjudicator.store.tables import (
    ClockRow,
    CursorRow,
    GameRow,
    InboundRow,
    OutboundRow,
    PendingRow,
    PersonRow,
    PostRow,
    SeatRow,
    Stage,
)

SLACK = timedelta(hours=12)  # a clock that goes back by less only lengthens a deadline a little
_RESTORED = "restored"


class Ahead(NamedTuple):
    """What a seat has sent ahead, as it is stored. `held` is None while a proposal is open."""

    held: Any
    standing: Sequence[str]


class Standing(NamedTuple):
    """How a game stands: the key of its newest mail, which is new with every change to it."""

    key: str | None
    stage: str
    players: dict[str, Ahead]
    """By address."""


def standings(session: Session) -> dict[str, Standing]:
    newest = select(OutboundRow.key).where(OutboundRow.game_id == GameRow.id)
    key = newest.order_by(col(OutboundRow.id).desc()).limit(1).scalar_subquery()
    found = {
        name: Standing(its_key, stage, {})
        for name, its_key, stage in session.exec(select(GameRow.name, key, GameRow.stage))
    }
    seats = select(GameRow.name, SeatRow.address, SeatRow.held, SeatRow.standing).join(SeatRow)
    proposals = select(PendingRow.game_name, PendingRow.address)
    in_doubt = set(session.exec(proposals.filter_by(is_reading=True, answered=False)))
    for name, address, held, standing in session.exec(seats):
        if address and (name, address) in in_doubt:
            found[name].players[address] = Ahead(None, standing)
        elif address:
            found[name].players[address] = Ahead(held, standing)
    return found


def note_restored(
    session: Session, before: Mapping[str, Standing], tells: bool, forgets_after: int | None
) -> None:
    """Note which games may have gone back, and who has lost a seat, for the worker to tell.

    Unless it `tells`, only games count that are known to have gone on since the backup.
    `forgets_after` is what `erasures.repeat` has returned.
    """
    after, is_open = standings(session), (Stage.FORMING, Stage.RUNNING)
    games = [
        name
        for name, one in after.items()
        if one.stage in is_open and one != before.get(name) and (tells or name in before)
    ]
    dropped = [
        [address, name] for name in games for address in _drop_changed(session, name, before)
    ]
    lost = [
        [address, name]
        for name, one in before.items()
        for address in one.players
        if tells and one.stage in is_open and not (name in after and address in after[name].players)
    ]
    note = {"games": games, "lost": lost, "dropped": dropped, "is_quiet": not tells}
    is_needed = games or lost or forgets_after is not None
    mails.move_cursor(
        session, _RESTORED, note | {"forgets_after": forgets_after} if is_needed else {}
    )


def _drop_changed(session: Session, name: str, before: Mapping[str, Standing]) -> list[str]:
    """Take back what was sent ahead and has changed since the backup. Return whose it was."""
    addresses = []
    for seat in session.exec(select(SeatRow).join(GameRow).where(GameRow.name == name)):
        if name in before and (latest := before[name].players.get(seat.address or "")):
            standing = [one for one in seat.standing if one in latest.standing]
            held = seat.held if seat.held == latest.held else []
            if (held, standing) != (seat.held, seat.standing):
                seat.held, seat.standing = held, standing
                addresses.append(str(seat.address))
    return addresses


def restored(session: Session) -> CursorRow | None:
    """Return that note, unless all of it has been told."""
    row = session.exec(select(CursorRow).where(CursorRow.name == _RESTORED)).first()
    return row if row and row.cursor else None


def was_ahead(session: Session, now: datetime) -> bool:
    sent = session.exec(select(func.max(OutboundRow.sent_at))).one()
    return max(sent or now, upkeep.last_poll(session) or now) > now + SLACK


def clocks_ahead(session: Session, now: datetime) -> list[ClockRow]:
    """Return the clocks of seats that were written to at a time that is yet to come."""
    seats = select(OutboundRow.seat_id).where(col(OutboundRow.sent_at) > now + SLACK)
    query = select(ClockRow).where(col(ClockRow.seat_id).in_(seats))
    return list(session.exec(query.order_by(col(ClockRow.game_id))))


def set_back(session: Session, now: datetime) -> None:
    """Bring to the present what has been stamped with a later time, or is to follow soon after."""
    stamps: list[Any] = [InboundRow.received_at, PendingRow.created_at, GameRow.created_at]
    stamps += [GameRow.ended_at, GameRow.paused_at, SeatRow.asked_at, PersonRow.erase_at]
    for queue in (OutboundRow, PostRow):
        stamps += [queue.queued_at, queue.sent_at, queue.retry_at]
    waits: list[Any] = [PendingRow.runs_at, PersonRow.digest_at, SeatRow.offer_at]
    for columns, latest in ((stamps, now), (waits, now + timedelta(days=3))):
        for column in columns:
            change = update(column.class_).where(column > latest).values({column.key: now})
            session.connection().execute(change)
