"""A stored game in the shape of a record, for the judge and the archive alike."""

from collections.abc import Sequence

from sqlmodel import Session

from adjudicator.store import games
from adjudicator.store.tables import GameRow, Json


def content(session: Session, game: GameRow) -> Json:
    """Return the record as it is now. It has the seed and every sealed order, but no address
    and no master's reason.
    """
    return content_at(session, game, game.head_id, None)


def content_at(session: Session, game: GameRow, head: int | None, corrected: int | None) -> Json:
    """Return the record as it was at that head of the log, with so many of its corrections."""
    names = [seat.nick for seat in games.seats(session, game)]

    def entries(line: Sequence[games.Entry]) -> list[Json]:
        return [
            {"player": names[e.seat], "order": e.order, "by": e.by, "at": e.at.isoformat()}
            for e in line
        ]

    corrections = []
    for made in games.corrections(session, game)[:corrected]:
        old, new = (games.line_to(session, game, at) for at in (made.old_head_id, made.new_head_id))
        shared = len(set(old) & set(new))
        corrections.append(
            {
                "kind": made.kind,
                "summary": made.summary,
                "player": made.nick,
                "at": made.at.isoformat(),
                "after_step": shared,
                "superseded": entries(old[shared:]),
            }
        )
    return {
        "game": game.kind,
        "rules_version": game.rules_version,
        "options": game.options,
        "players": names,
        "seed": game.seed,
        "deal": game.deal,
        "data": game.data,
        "log": entries(games.line_to(session, game, head)),
        "corrections": corrections,
    }
