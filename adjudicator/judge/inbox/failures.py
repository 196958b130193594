"""Tells masters and players what the judge has left undone, without flooding them."""

import logging
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy.exc import OperationalError
from sqlmodel import Session

from adjudicator.engine.registry import all_games
from adjudicator.judge.inbox.identify import identify
from adjudicator.judge.reading import lines
from adjudicator.judge.request import GameOrder, Sender
from adjudicator.judge.tables import announce
from adjudicator.judge.transaction import Counted, Transaction
from adjudicator.mail.parse import limits
from adjudicator.mail.parse.incoming import Incoming, envelope, read_mail
from adjudicator.notices import News
from adjudicator.store import claims, clocks, counts
from adjudicator.store.tables import (
    ClockRow,
    GameRow,
    InboundRow,
    Kind,
    OutboundRow,
    PendingRow,
    Progress,
)

log = logging.getLogger(__name__)

MOST_ABOUT_STRANGERS = 3  # a day


class Trouble(NamedTuple):
    """Something for the masters, who hear of each `topic` once a day.

    `is_known` is false where any stranger could have caused it.
    """

    topic: str
    text: str
    table_id: int | None = None
    is_known: bool = True


def tell_once(tx: Transaction, trouble: Trouble) -> None:
    topic = trouble.topic if trouble.is_known else f"?{trouble.topic}"
    told = counts.notices(tx.session, tx.now)
    strangers = sum(str(one).startswith("?") for one in told)
    if topic not in told and (trouble.is_known or strangers < MOST_ABOUT_STRANGERS):
        table = tx.table(trouble.table_id) if trouble.table_id else None
        announce.to_masters(tx, table, trouble.text, Counted(Kind.NOTICE, topic))


def set_aside(session: Session, mail_id: int, error: str) -> Trouble | None:
    """Take a mail out of the queue, and stop its seat's clock so that no turn is lost by it."""
    row = session.get_one(InboundRow, mail_id, with_for_update=True)
    if row.state != Progress.WAITING:
        return None  # another worker has seen to it
    row.state, row.outcome = Progress.FAILED, error
    row.sender, row.subject = envelope(row.raw)
    text = f"Mail {row.id}, from {row.sender or 'nobody'}, met an error and is set aside."
    key = _key_of(session, row)
    game = claims.hold(session, key.game_id) if key and key.game_id else None
    if game and game.kind not in all_games():
        text += f" {game.name} is a game of '{game.kind}', which is not installed."
    for pending in clocks.cooling(session, game, key.recipient) if key and game else ():
        pending.runs_at = None  # the mail may have been meant to take it back
    found = clocks.of_seat(session, key.seat_id) if key and key.seat_id else None
    if key and game and found and found[1].address == key.recipient:
        found[0].stop()
        text += f" The deadline of {found[1].nick} in {game.name} is stopped."
    text += (
        f" Nothing in the mail was carried out. At the judge's console, 'adjudicator mail show "
        f"{row.id}' has the error, and 'adjudicator mail retry {row.id}' judges it again."
    )
    topic = f"set aside {row.sender} {game and (game.id, game.head_id)}"
    return Trouble(topic, text, game.id if game else None, is_known=key is not None)


def _key_of(session: Session, row: InboundRow) -> OutboundRow | None:
    for raw in (row.raw, limits.cut(row.raw)):  # the headers may do, if the rest cannot be read
        with suppress(Exception):
            mail = read_mail(raw)
            break
    else:
        return None
    return identify(session, mail).key if mail.sender else None


def stop_clock(session: Session, clock_id: int) -> Trouble | None:
    """Stop a clock that has met an error, so that the others go on."""
    if (clock := session.get(ClockRow, clock_id)) is None:
        return None
    clock.stop()
    game = session.get_one(GameRow, clock.game_id)
    cause = (
        f"A deadline in {game.name} met an error, which is in the log."
        if game.kind in all_games()
        else f"{game.name} is a game of '{game.kind}', which is not installed."
    )
    return Trouble(f"clock {game.name}", f"{cause} Its clock stopped.", game.id)


def stop_cooling(session: Session, pending_id: int) -> Trouble:
    """Stop a cooling move that has met an error, and its seat's clock with it."""
    pending = session.get_one(PendingRow, pending_id)
    pending.runs_at = None
    if found := clocks.of_seat(session, pending.seat_id) if pending.seat_id else None:
        found[0].stop()
    text = (
        f"A mail of {pending.address} in {pending.game_name} met an error when its cooling period "
        "ended. The error is in the log. Nothing was carried out, and their deadline is stopped."
    )
    return Trouble(f"cooling {pending.id}", text, pending.game_id)


def stop_tally(session: Session, game_id: int) -> Trouble:
    (game := session.get_one(GameRow, game_id)).needs_tally = False
    text = (
        f"Noting the result of {game.name} met an error, which is in the log, so it does not count."
    )
    return Trouble(
        f"tally {game.id}",
        text + (" 'league start' goes on with its league." if game.league_id else ""),
    )


def tell_orders_ignored(
    tx: Transaction, mail: Incoming, sender: Sender | None, inbound_id: int
) -> None:
    """Tell a player who was taken for a robot, with their next mail, that orders were ignored."""
    if not (mail.robot and sender and sender.key and sender.key.game_id):
        return
    try:
        table = tx.read_table(tx.session.get_one(GameRow, sender.key.game_id))
        typed = mail.typed(sender.quoted, lines.syntax([table.game]))
        found = [item for line in typed for item in lines.read_line(line, [table.game])]
    except OperationalError:
        raise
    except Exception as error:  # a robot's mail is not worth setting aside
        log.info("Mail %d cannot be read: %s", inbound_id, type(error).__name__)
        return
    if table.seat_of(sender.address) and any(isinstance(one, GameOrder) for one in found):
        text = (
            f"I ignored a reply of yours with orders in it as a robot's, since {mail.robot.why}. "
            "Send them again, without whatever marks it so; or ask the judge's operator to let "
            f"mail {inbound_id} through."
        )
        tx.tell(sender.address, table, News(text, when="next", topic="ignored orders"))
