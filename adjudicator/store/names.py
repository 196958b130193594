"""Finds which of some words are the names of members, tables and leagues."""

from collections.abc import Collection, Sequence

from sqlmodel import Session, col, select

from adjudicator.store.tables import GameRow, LeagueRow, PersonRow


def among(
    session: Session, words: Collection[str]
) -> tuple[list[str], Sequence[GameRow], Sequence[str]]:
    """Return the members' names, the tables, and the leagues' names. The words are folded."""
    members = session.exec(select(PersonRow.name).where(col(PersonRow.folded).in_(words)))
    tables = session.exec(select(GameRow).where(col(GameRow.name).in_(words)))
    leagues = session.exec(select(LeagueRow.name).where(col(LeagueRow.name).in_(words)))
    return [name for name in members if name], tables.all(), leagues.all()
