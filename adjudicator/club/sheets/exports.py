"""Writes the club's members, results and standings as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator

from sqlmodel import Session

from adjudicator.club import leagues, members, results
from adjudicator.store.tables import LeagueRow

Rows = Iterator[Iterable[object]]


def as_csv(rows: Rows) -> str:
    """Return the rows with a quote before any text that a spreadsheet would run as a formula."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(_safe, row) for row in rows)
    return out.getvalue()


def named(session: Session, what: str, league_id: int | None) -> str:
    if league_id:
        return as_csv(of_standings(session, session.get_one(LeagueRow, league_id)))
    return as_csv(of_members(session) if what == "members" else of_results(session))


def _safe(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@")) else cell


def of_members(session: Session) -> Rows:
    yield "name", "address", "notes"
    for one in members.everyone(session):
        yield one.name, one.address if "@" in one.address else "", ", ".join(members.marks(one))


def of_results(session: Session) -> Rows:
    """Yield a row for each person in each game that two people or more have finished."""
    names, seasons = members.names(session), {one.id: one.name for one in leagues.every(session)}
    yield "game", "date", "kind", "player", "score", "place", "league"
    for game in results.finished(session):
        people = [(id_, place, score) for id_, place, score in game.placings if id_]
        for id_, place, score in people if people[1:] else ():
            name = f"{members.ERASED} {id_}" if names[id_] == members.ERASED else names[id_]
            league = seasons.get(game.league_id or 0)
            yield game.name, game.ended_at.date(), game.kind, name, score, place, league


def of_standings(session: Session, league: LeagueRow) -> Rows:
    yield (
        "rank",
        "player",
        "place in final",
        "games",
        "wins",
        "points",
        "bonus",
        "margin",
        "has left",
    )
    for one in leagues.ranking(session, league).standings:
        counts = (one.games, one.wins, one.points, one.bonus, one.margin)
        yield one.rank, one.name, one.place_in_final, *counts, "yes" if one.has_left else ""
