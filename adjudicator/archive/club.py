"""The pages of the club: one for each league, and one for each member who has a result."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from statistics import fmean
from typing import NamedTuple

from sqlalchemy import select
from sqlmodel import Session, col

from adjudicator.archive.folder import File
from adjudicator.club import leagues, members, ratings, results
from adjudicator.club.leagues import Row as Ranked
from adjudicator.club.leagues import Season
from adjudicator.club.ratings import Row as Rated
from adjudicator.engine.registry import all_games, title_of
from adjudicator.reports.render import Renderer
from adjudicator.store.tables import GameRow, Stage, StintRow


class Opponent(NamedTuple):
    """`person_id` is None for a bot, or for someone who is no longer a member."""

    nick: str
    person_id: int | None


class Played(NamedTuple):
    """A member's part in a finished game. They made `moves` of their seat's `all_moves`.

    `words` is the folder of templates that spells a score, and `opponents` stand best first.
    """

    game: str
    title: str
    nick: str
    place: int
    moves: int
    all_moves: int
    is_credited: bool
    ended: date
    words: str
    points: int | None
    opponents: list[Opponent]
    is_elsewhere: bool


@dataclass
class Member:
    """`ratings` are by the title of the game."""

    id: int
    name: str
    on_time: int | None
    played: list[Played] = field(default_factory=list)
    ratings: list[tuple[str, Rated]] = field(default_factory=list)
    leagues: list[tuple[str, str, Ranked]] = field(default_factory=list)

    @property
    def places(self) -> list[int]:
        return [one.place for one in self.played if one.is_credited]


class Club(NamedTuple):
    """All of it comes from listed games and leagues."""

    seasons: list[Season]
    members: dict[int, Member]
    ratings: list[tuple[str, list[Rated]]]
    names: dict[int, str]
    """Those of the members who have a page or a seat. They are stored among the public files."""

    @property
    def results(self) -> list[tuple[str, list[tuple[Member, list[int]]]]]:
        """By the title of the game, each member's places, the most wins first."""
        places = dict[str, dict[int, list[int]]]()
        for member in self.members.values():
            for one in (one for one in member.played if one.is_credited):
                places.setdefault(one.title, {}).setdefault(member.id, []).append(one.place)
        return [
            (title, sorted(((self.members[id_], own) for id_, own in by_id.items()), key=_rank))
            for title, by_id in sorted(places.items())
        ]


def _rank(row: tuple[Member, list[int]]) -> tuple[int, float, str]:
    return -row[1].count(1), fmean(row[1]), row[0].name


def read(session: Session) -> Club:
    people = members.everyone(session)
    known = {one.id: Member(one.id, str(one.name), members.on_time_ratio(one)) for one in people}
    finished = results.finished(session)
    for person_id, played in _played(session, finished, known):
        known[person_id].played.append(played)
    lists = [(title_of(kind), rows) for kind, rows in ratings.of_members(session, finished).items()]
    for title, rows in lists:
        for rating in rows:
            known[rating.person_id].ratings.append((title, rating))
    shown = (
        one for one in leagues.every(session) if one.is_listed and one.stage != Stage.ABANDONED
    )
    seasons = [leagues.season(session, league) for league in shown][::-1]
    for season in seasons:
        for row in (one for one in season.standings if one.person_id in known):
            known[row.person_id].leagues.append((season.name, season.stage, row))
    with_pages = {id_: one for id_, one in known.items() if one.played or one.leagues}
    public = {*with_pages, *_seated(session)} & known.keys()
    return Club(seasons, with_pages, lists, {id_: known[id_].name for id_ in public})


def _seated(session: Session) -> set[int]:
    """Return those who have had a seat in a listed game that has no result."""
    query = select(col(StintRow.person_id), col(GameRow.table_rules)).join_from(GameRow, StintRow)
    seats = session.connection().execute(query.where(col(GameRow.stage) != Stage.OVER))
    return {person_id for person_id, rules in seats if person_id and rules.get("listed", True)}


class _Stint(NamedTuple):
    seat: int
    person_id: int | None
    name: str
    place: int | None
    points: int | None
    moves: int = 0
    is_credited: bool = True


def _played(
    session: Session, finished: list[results.Result], known: Collection[int]
) -> Iterator[tuple[int, Played]]:
    """Yield each member's part in each listed game, the newest first."""
    query = select(col(GameRow.name), *(getattr(StintRow, name) for name in _Stint._fields))
    query = query.join_from(GameRow, StintRow).where(col(GameRow.stage) == Stage.OVER)
    hosted, names = defaultdict[str, list[_Stint]](list), members.names(session)
    for name, *fields in session.connection().execute(query.order_by(col(StintRow.id))):
        hosted[name].append(_Stint(*fields))
    for game in reversed([one for one in finished if one.is_listed]):
        stints = _stints_elsewhere(game, names) if game.is_elsewhere else hosted[game.name]
        yield from _parts(game, sorted(stints, key=lambda one: one.place or 0), known)


def _stints_elsewhere(game: results.Result, names: dict[int, str]) -> list[_Stint]:
    return [
        _Stint(seat, id_, names.get(id_ or 0, ""), place, points)
        for seat, (id_, place, points) in enumerate(game.placings)
    ]


def _parts(
    game: results.Result, stints: list[_Stint], known: Collection[int]
) -> Iterator[tuple[int, Played]]:
    title, words = title_of(game.kind), game.kind if game.kind in all_games() else "any-game"
    table = {
        one.seat: Opponent(one.name, one.person_id if one.person_id in known else None)
        for one in stints
        if one.is_credited
    }
    for own in stints:
        if own.person_id and own.person_id in known:
            played = Played(
                game=game.name,
                title=title,
                nick=own.name,
                place=own.place or 0,
                moves=own.moves,
                all_moves=sum(one.moves for one in stints if one.seat == own.seat),
                is_credited=own.is_credited,
                ended=game.ended_at.date(),
                words=words,
                points=own.points,
                opponents=[one for seat, one in table.items() if seat != own.seat],
                is_elsewhere=game.is_elsewhere,
            )
            yield own.person_id, played


def games_of(session: Session, people: Collection[int]) -> list[str]:
    """Return the names of the games in which any of them has had a seat."""
    query = select(col(GameRow.name)).join_from(GameRow, StintRow).distinct()
    return list(session.scalars(query.where(col(StintRow.person_id).in_(people))))


def files(renderer: Renderer, club: Club) -> Iterator[File]:
    def maker(template: str, **facts: object) -> Callable[[], str]:
        return partial(renderer.templates.get_template(f"archive/{template}").render, facts)

    for season in club.seasons:
        make = maker("league.html.j2", season=season, members=club.members)
        yield File(f"leagues/{season.name}/index.html", (season, sorted(club.members)), make)
    for id_, member in club.members.items():
        yield File(f"players/{id_}/index.html", member, maker("player.html.j2", member=member))
