"""Which mail a worker may judge next. Workers claim games, never single mails.

A mail is filed under the game of the key in its headers. One without such a key could be about any
game, so it waits for all before it, and all after it wait for it.
"""

from sqlmodel import Session, col, or_, select

from adjudicator.store.tables import GameRow, InboundRow, Progress
from adjudicator.store.workers import is_shared

LOOK_AHEAD = 100

_WAITING = InboundRow.state == Progress.WAITING
_OLDEST = select(InboundRow).where(_WAITING).order_by(col(InboundRow.id)).limit(1)


def next_inbound(session: Session) -> InboundRow | None:
    """Claim the oldest mail that no other worker stands in the way of, until the commit."""
    if not is_shared(session):
        return session.exec(_OLDEST).first()
    queue = select(InboundRow.id, InboundRow.game_id).where(_WAITING).order_by(col(InboundRow.id))
    tried: set[int] = set()
    for mail_id, game_id in session.exec(queue.limit(LOOK_AHEAD)).all():
        if game_id is None and tried:
            break
        if game_id in tried:
            continue
        if game_id is None or _try_game(session, game_id):
            # Another worker may have judged it since the queue was read.
            mine = _OLDEST.where(InboundRow.id == mail_id).with_for_update(skip_locked=True)
            if (row := session.exec(mine).first()) or game_id is None:
                return row
        tried.add(game_id)
    return None


def _try_game(session: Session, game_id: int) -> bool:
    query = select(GameRow.id).where(GameRow.id == game_id)
    return session.exec(query.with_for_update(skip_locked=True, key_share=True)).first() is not None


def hold(session: Session, game_id: int) -> GameRow:
    """Return the game as it is now, and keep other workers from changing it until the commit."""
    if not is_shared(session):
        return session.get_one(GameRow, game_id)
    session.flush()
    return session.get_one(
        GameRow, game_id, with_for_update={"key_share": True}, populate_existing=True
    )


def has_waiting_mail(session: Session, game_id: int) -> bool:
    about = or_(InboundRow.game_id == game_id, col(InboundRow.game_id).is_(None))
    return session.exec(select(InboundRow.id).where(_WAITING, about).limit(1)).first() is not None
