"""Leagues as they are stored: who has entered, what has been played, and who sits where next."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from adjudicator.club import members, results, seating
from adjudicator.club.seating import Round
from adjudicator.club.standings import method, standings
from adjudicator.engine.game import Refusal
from adjudicator.engine.registry import find_game, title_of
from adjudicator.engine.words import closest, listed
from adjudicator.store.tables import (
    EntrantRow,
    GameRow,
    LeagueRow,
    OutsideRow,
    PersonRow,
    Stage,
    StintRow,
)

FEWEST_PLAYERS, MOST_PLAYERS, MOST_ROUNDS, LONGEST_NAME = 3, 200, 20, 20
OPEN = (Stage.FORMING, Stage.RUNNING)
_TO_WAKE = select(LeagueRow).where(col(LeagueRow.wake_at) <= bindparam("moment")).limit(1)


@dataclass(frozen=True)
class Row:
    """A line of the standings. `margin` is in percent, and `points` include the `bonus`."""

    rank: int
    name: str
    games: int
    wins: int
    points: float
    margin: int
    place_in_final: int | None
    has_left: bool
    person_id: int
    bonus: float = 0


@dataclass(frozen=True)
class LeagueTable:
    """Its `stage` is None while it is only planned. `places` are by player, once it is over."""

    round: int
    game: str
    players: list[str]
    stage: str | None = None
    places: list[int] = field(default_factory=list)
    is_elsewhere: bool = False


@dataclass(frozen=True)
class Season:
    """All that anyone may know of a league. It is not over while one of its games is being played.

    `champions` have won it, and `by_place` are its own points.
    """

    name: str
    title: str
    stage: str
    round: int
    rounds: int
    seats: int
    has_final: bool
    standings: list[Row]
    tables: list[LeagueTable]
    is_listed: bool = True
    champions: list[str] = field(default_factory=list)
    by_place: list[float] = field(default_factory=list)

    @property
    def method(self) -> str:
        return method(self.by_place)

    @property
    def verdict(self) -> str:
        """Say who has won and why, or nothing if nobody has."""
        if not self.champions:
            return ""
        has_final, names = self.standings[0].place_in_final, listed(self.champions)
        if len(self.champions) > 1:
            return (
                f"{names} share the title, level {'in the final' if has_final else 'at the top'}."
            )
        if not has_final:
            return f"{names} wins it, at the top of the standings."
        return f"{names} wins it, with the best place in the final."


def named(session: Session, name: str) -> LeagueRow | None:
    return session.exec(select(LeagueRow).where(LeagueRow.name == name.lower())).first()


def find(session: Session, name: str) -> LeagueRow:
    """Return the league, locked against other workers, or raise `Refusal`."""
    if league := named(session, name):
        return held(session, league.id)
    guess = closest(name.lower(), (one.name for one in every(session) if one.is_listed))
    raise Refusal(f"There is no league named '{name}'.{f' Did you mean {guess}?' if guess else ''}")


def held(session: Session, league_id: int) -> LeagueRow:
    session.flush()
    return session.get_one(LeagueRow, league_id, with_for_update=True, populate_existing=True)


def every(session: Session) -> Sequence[LeagueRow]:
    return session.exec(select(LeagueRow).order_by(col(LeagueRow.id))).all()


def entered_by(session: Session, person: PersonRow) -> Sequence[LeagueRow]:
    query = select(LeagueRow).join(EntrantRow).where(EntrantRow.person_id == person.id)
    return session.exec(query.order_by(col(LeagueRow.id))).all()


def played_by(session: Session, person: PersonRow) -> list[LeagueRow]:
    """Return the leagues that are not over, and that the person has not left."""
    entered = (one for one in entered_by(session, person) if one.stage in OPEN)
    return [one for one in entered if person in players(session, one)]


def entrants(session: Session, league: LeagueRow) -> Sequence[EntrantRow]:
    query = select(EntrantRow).where(EntrantRow.league_id == league.id)
    return session.exec(query.order_by(col(EntrantRow.id))).all()


def players(session: Session, league: LeagueRow) -> Sequence[PersonRow]:
    """Return those who have entered and not left."""
    query = select(PersonRow).join(EntrantRow).where(EntrantRow.league_id == league.id)
    return session.exec(query.where(~col(EntrantRow.has_left)).order_by(col(EntrantRow.id))).all()


def tables(session: Session, league: LeagueRow) -> Sequence[GameRow]:
    query = select(GameRow).where(GameRow.league_id == league.id)
    return session.exec(query.order_by(col(GameRow.id))).all()


def table_name(league: LeagueRow, round_: int, number: int) -> str:
    return f"{league.name}-final" if round_ > league.rounds else f"{league.name}-r{round_}t{number}"


def planned_names(league: LeagueRow) -> list[str]:
    """Return the names of the tables that have yet to begin."""
    rounds = enumerate(league.schedule, league.round + 1)
    names = [table_name(league, at, n + 1) for at, tables in rounds for n in range(len(tables))]
    is_final_to_come = league.has_final and league.round <= league.rounds
    return [*names, table_name(league, league.rounds + 1, 1)] if is_final_to_come else names


def mastered_by(session: Session, address: str) -> Sequence[LeagueRow]:
    return session.exec(select(LeagueRow).where(LeagueRow.master == address)).all()


def sizes(league: LeagueRow, count: int) -> list[int]:
    """Return the sizes of a round's tables, or none if so many cannot play."""
    allowed = find_game(league.kind).info.seats
    return seating.table_sizes(count, league.seats, allowed) if count > 1 else []


def _seats(session: Session, league: LeagueRow) -> dict[int, list[list[StintRow]]]:
    """Return the stints of each seat, by the game's id."""
    query = select(StintRow).join(GameRow).where(GameRow.league_id == league.id)
    seats = dict[int, dict[int, list[StintRow]]]()
    for stint in session.exec(query.order_by(col(StintRow.seat), col(StintRow.id))):
        seats.setdefault(stint.game_id, {}).setdefault(stint.seat, []).append(stint)
    return {game_id: [*own.values()] for game_id, own in seats.items()}


def waits_for(session: Session, league: LeagueRow) -> list[GameRow]:
    """Return its tables that are being played, here or elsewhere, or have yet to be tallied."""
    query = select(OutsideRow.label).where(OutsideRow.league_id == league.id)
    reported = set(session.exec(query))
    return [
        row
        for row in tables(session, league)
        if row.stage == Stage.RUNNING
        or row.needs_tally
        or (row.is_elsewhere and row.name not in reported)
    ]


def plan(session: Session, league: LeagueRow) -> None:
    """Seat the rounds that are still to come, for those who are in the league now."""
    past, seats = dict[int | None, Round](), _seats(session, league)
    for row in tables(session, league):
        past.setdefault(row.round, []).append([own[0].person_id or 0 for own in seats[row.id]])
    ids = [person.id for person in players(session, league)]
    own_sizes, count = sizes(league, len(ids)), max(league.rounds - league.round, 0)
    apart = [(one.person_id, id_) for one in entrants(session, league) for id_ in one.apart_from]
    league.schedule = (
        seating.seat_rounds(ids, own_sizes, count, [*past.values()], apart) if own_sizes else []
    )


def _tables_of(
    session: Session, league: LeagueRow, played: Sequence[results.Result], names: dict[int, str]
) -> list[LeagueTable]:
    """A finished table shows those for whom it counts, and any other those who sit there."""

    def named(ids: Iterable[int | None]) -> list[str]:
        return [names[one] if one else "a bot" for one in ids]

    found = [
        LeagueTable(
            one.round or 0,
            one.name,
            named(placing.person_id for placing in one.placings),
            Stage.OVER,
            [placing.place for placing in one.placings],
            one.is_elsewhere,
        )
        for one in played
    ]
    seats, over, rows = (
        _seats(session, league),
        {one.name for one in played},
        tables(session, league),
    )
    for row in (one for one in rows if one.name not in over):
        stage = Stage.RUNNING if row.is_elsewhere else row.stage
        players = named(own[-1].person_id for own in seats[row.id])
        found.append(LeagueTable(row.round or 0, row.name, players, stage, [], row.is_elsewhere))
    order = {row.name: row.id for row in rows}
    return sorted(found, key=lambda one: (one.round, order.get(one.game, 0))) + [
        LeagueTable(round_, table_name(league, round_, number), named(table))
        for round_, planned in enumerate(league.schedule, league.round + 1)
        for number, table in enumerate(planned, 1)
    ]


def season(session: Session, league: LeagueRow) -> Season:
    names, entered = members.names(session), entrants(session, league)
    left = {one.person_id for one in entered if one.has_left}
    bonuses = {one.person_id: sum(bonus["points"] for bonus in one.bonuses) for one in entered}
    played = results.finished(session, league.id)
    rows = [
        Row(
            *(one.rank, names[one.person_id], one.games, one.wins, round(float(one.points), 2)),
            *(round(100 * one.margin), one.place_in_final, one.person_id in left, one.person_id),
            round(bonuses.get(one.person_id, 0), 2),
        )
        for one in standings(bonuses, played, league.rounds, league.points)
    ]
    is_reopened = league.stage == Stage.OVER and waits_for(session, league)
    stage = Stage.RUNNING if is_reopened else league.stage
    best = (one.name for one in rows if one.rank == 1 and (one.games or one.place_in_final))
    return Season(
        league.name,
        title_of(league.kind),
        stage,
        standings=rows,
        tables=_tables_of(session, league, played, names),
        champions=list(best) if stage == Stage.OVER else [],
        by_place=league.points,
        **league.model_dump(include={"round", "rounds", "seats", "has_final", "is_listed"}),
    )


def next_to_wake(session: Session, moment: datetime) -> LeagueRow | None:
    return session.exec(_TO_WAKE, params={"moment": moment}).first()
