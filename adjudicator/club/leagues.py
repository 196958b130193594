"""Leagues as they are stored: who has entered, what has been played, and who sits where next."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

from sqlmodel import Session, col, or_, select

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
TOP, FEW_TABLES = 20, 8  # the ranks and the tables that standings show when they come unasked
OPEN = (Stage.FORMING, Stage.RUNNING)
_IN_PROGRESS = select(LeagueRow).where(col(LeagueRow.stage).in_(OPEN)).order_by(col(LeagueRow.id))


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

    def at_present(self) -> "Season":
        """Return it with only the tables of its present round, and any that has been reopened."""
        tables = [
            one for one in self.tables if one.round == self.round or one.stage == Stage.RUNNING
        ]
        return replace(self, tables=tables if self.stage == Stage.RUNNING else [])

    def in_brief(self, reader: int | None) -> "Season":
        """Return the top of the standings and the reader's line; of many tables, only theirs."""
        own = [one.name for one in self.standings if one.person_id == reader]
        has_results = any(one.games or one.place_in_final for one in self.standings)
        rows = [
            one
            for one in self.standings
            if one.name in own or (has_results and (one.rank <= TOP or one.bonus))
        ]
        tables = self.tables
        if sum(one.round == self.round for one in tables) > FEW_TABLES:
            tables = [one for one in tables if one.round < self.round or {*own} & {*one.players}]
        return replace(self, standings=rows, tables=tables)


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


def in_progress(session: Session) -> Sequence[LeagueRow]:
    """Return the leagues that are forming or running."""
    return session.exec(_IN_PROGRESS).all()


def played_by(session: Session, person: PersonRow) -> Sequence[LeagueRow]:
    """Return the leagues that are not over, and that the person has not left."""
    query = _IN_PROGRESS.join(EntrantRow).filter_by(person_id=person.id, has_left=False)
    return session.exec(query).all()


def entrant(session: Session, league: LeagueRow, person: PersonRow) -> EntrantRow | None:
    query = select(EntrantRow).filter_by(league_id=league.id, person_id=person.id)
    return session.exec(query).first()


def entrants(session: Session, league: LeagueRow) -> Sequence[EntrantRow]:
    query = select(EntrantRow).where(EntrantRow.league_id == league.id)
    return session.exec(query.order_by(col(EntrantRow.id))).all()


def players(session: Session, league: LeagueRow) -> Sequence[PersonRow]:
    """Return those who have entered and not left."""
    query = select(PersonRow).join(EntrantRow).where(EntrantRow.league_id == league.id)
    return session.exec(query.where(~col(EntrantRow.has_left)).order_by(col(EntrantRow.id))).all()


def tables(session: Session, league: LeagueRow, *wanted: Any) -> Sequence[GameRow]:
    query = select(GameRow).where(GameRow.league_id == league.id, *wanted)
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


def _seats(session: Session, league: LeagueRow, *wanted: Any) -> dict[int, list[list[int | None]]]:
    """Return who has had each seat of the league's `wanted` tables, by the table's id."""
    query = select(StintRow.game_id, StintRow.seat, StintRow.person_id).join(GameRow)
    query = query.where(GameRow.league_id == league.id, *wanted)
    seats = dict[int, dict[int, list[int | None]]]()
    for game_id, seat, person_id in session.exec(query.order_by(col(StintRow.id))):
        seats.setdefault(game_id, {}).setdefault(seat, []).append(person_id)
    return {game_id: [*own.values()] for game_id, own in seats.items()}


def waits_for(session: Session, league: LeagueRow) -> Sequence[GameRow]:
    """Return its tables that are being played, here or elsewhere, or have yet to be tallied."""
    reported = select(OutsideRow.label).where(OutsideRow.league_id == league.id)
    is_awaited = or_(
        GameRow.stage == Stage.RUNNING,
        col(GameRow.needs_tally),
        col(GameRow.is_elsewhere) & col(GameRow.name).not_in(reported),
    )
    return tables(session, league, is_awaited)


def plan(session: Session, league: LeagueRow) -> None:
    """Seat the rounds that are still to come, for those who are in the league now."""
    past, seats = dict[int | None, Round](), _seats(session, league)
    query = select(GameRow.id, GameRow.round).where(GameRow.league_id == league.id)
    for game_id, round_ in session.exec(query.order_by(col(GameRow.id))):
        past.setdefault(round_, []).append([own[0] or 0 for own in seats[game_id]])
    ids = [person.id for person in players(session, league)]
    own_sizes, count = sizes(league, len(ids)), max(league.rounds - league.round, 0)
    apart = [(one.person_id, id_) for one in entrants(session, league) for id_ in one.apart_from]
    league.schedule = (
        seating.seat_rounds(ids, own_sizes, count, [*past.values()], apart) if own_sizes else []
    )


def _tables_of(
    session: Session, league: LeagueRow, played: Sequence[results.Result]
) -> list[LeagueTable]:
    """Return its tables, with those for whom a finished one counts, or who sit at any other."""
    over, order = {one.name for one in played}, _table_ids(session, league)
    unfinished = col(GameRow.id).in_([id_ for name, id_ in order.items() if name not in over])
    sitting = {
        id_: [own[-1] for own in seats]
        for id_, seats in _seats(session, league, unfinished).items()
    }
    counted = ([placing.person_id for placing in one.placings] for one in played)
    seated = chain(*counted, *sitting.values(), *chain(*league.schedule))
    names = members.names(session, {*seated})

    def named(ids: Iterable[int | None]) -> list[str]:
        return [names[one] if one else "a bot" for one in ids]

    found = []
    for one in played:
        ids, places, _ = zip(*one.placings, strict=True)
        found.append(
            LeagueTable(
                one.round or 0, one.name, named(ids), Stage.OVER, [*places], one.is_elsewhere
            )
        )
    for row in tables(session, league, unfinished):
        stage, players = Stage.RUNNING if row.is_elsewhere else row.stage, named(sitting[row.id])
        found.append(LeagueTable(row.round or 0, row.name, players, stage, [], row.is_elsewhere))
    return sorted(found, key=lambda one: (one.round, order.get(one.game, 0))) + [
        LeagueTable(round_, table_name(league, round_, number), named(table))
        for round_, planned in enumerate(league.schedule, league.round + 1)
        for number, table in enumerate(planned, 1)
    ]


def _table_ids(session: Session, league: LeagueRow) -> dict[str, int]:
    query = select(GameRow.name, GameRow.id).where(GameRow.league_id == league.id)
    return dict(session.exec(query).all())


def outline(session: Session, league: LeagueRow, played: Sequence[results.Result] = ()) -> Season:
    """Return the league without its tables, ranked by the games `played`."""
    entered = entrants(session, league)
    left = {one.person_id for one in entered if one.has_left}
    bonuses = {one.person_id: sum(bonus["points"] for bonus in one.bonuses) for one in entered}
    ranked = standings(bonuses, played, league.rounds, league.points)
    names = members.names(session, [one.person_id for one in ranked])
    rows = [
        Row(
            rank=one.rank,
            name=names[one.person_id],
            games=one.games,
            wins=one.wins,
            points=round(float(one.points), 2),
            margin=round(round(100 * one.margin, 6)),
            place_in_final=one.place_in_final,
            has_left=one.person_id in left,
            person_id=one.person_id,
            bonus=round(bonuses.get(one.person_id, 0), 2),
        )
        for one in ranked
    ]
    is_reopened = league.stage == Stage.OVER and waits_for(session, league)
    stage = Stage.RUNNING if is_reopened else league.stage
    best = (one.name for one in rows if one.rank == 1 and (one.games or one.place_in_final))
    return Season(
        league.name,
        title_of(league.kind),
        stage,
        standings=rows,
        tables=[],
        champions=list(best) if stage == Stage.OVER else [],
        by_place=league.points,
        **league.model_dump(include={"round", "rounds", "seats", "has_final", "is_listed"}),
    )


def ranking(session: Session, league: LeagueRow) -> Season:
    """Return the league with its standings, but without its tables."""
    return outline(session, league, results.finished(session, league.id))


def season(session: Session, league: LeagueRow) -> Season:
    played = results.finished(session, league.id)
    return replace(outline(session, league, played), tables=_tables_of(session, league, played))
