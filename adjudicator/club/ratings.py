"""Ratings for each game. None is stored: they are worked out afresh, so a correction mends them."""

from collections.abc import Iterable
from typing import NamedTuple

from openskill.models import BradleyTerryFull, BradleyTerryFullRating
from sqlmodel import Session, col, select

from adjudicator.club import members
from adjudicator.club.results import Result, finished
from adjudicator.store.tables import PersonRow

START, DOUBT = 1750.0, 250.0
"""A newcomer's skill, and how unsure that is. A rating is the skill less three times the doubt."""

METHOD = (
    "A rating starts at 1000, and moves with each place that you take against the others' ratings. "
    "It is cautious, so it also rises as it becomes surer. Games that began with a bot, and "
    "unlisted games, do not count. Whoever resigns comes last. "
    "On time is the part of your deadlines that you met, in all your games."
)

# Beta equals the doubt because a game has several opponents and much luck. Plackett-Luce, the
# library's usual model, would give two joint winners the gain of third place.
_MODEL = BradleyTerryFull(mu=START, sigma=DOUBT, beta=DOUBT, tau=DOUBT / 100)


class Rating(NamedTuple):
    person_id: int
    rating: int
    games: int
    wins: int


class Row(NamedTuple):
    """A line of the club's list. `on_time` is in percent, over all of the member's games."""

    rank: int
    name: str
    rating: int
    games: int
    wins: int
    on_time: int | None
    person_id: int


def of_members(
    session: Session,
    results: Iterable[Result] | None = None,
) -> dict[str, list[Row]]:
    """Return each game's list. Whoever has been erased or banned is left out of it."""
    query = select(PersonRow).where(col(PersonRow.name).is_not(None), ~col(PersonRow.is_banned))
    known, lists = {one.id: one for one in session.exec(query)}, dict[str, list[Row]]()
    for kind, rated in ratings(results or finished(session)).items():
        rows = lists[kind] = []
        for person_id, rating, games, wins in (one for one in rated if one.person_id in known):
            rank = rows[-1].rank if rows and rows[-1].rating == rating else len(rows) + 1
            person = known[person_id]
            rows.append(
                Row(
                    rank,
                    str(person.name),
                    rating,
                    games,
                    wins,
                    members.on_time_ratio(person),
                    person_id,
                )
            )
    return lists


def _rated_places(result: Result) -> dict[int, int]:
    """Return the places of those whom a game rates. A bot that stood in is left out."""
    people = [(one.person_id, one.place) for one in result.placings if one.person_id]
    is_each_once = len(dict(people)) == len(people)
    places = dict.fromkeys(result.gave_up, len(result.placings) + 1) | dict(people)
    is_rated = result.is_listed and not result.has_bot and is_each_once and len(places) > 1
    return places if is_rated else {}


def ratings(results: Iterable[Result]) -> dict[str, list[Rating]]:
    """Return each game's ratings, best first. The results are in the order in which they came."""
    skills: dict[tuple[str, int], BradleyTerryFullRating] = {}
    places: dict[tuple[str, int], list[int]] = {}
    for result in results:
        if not (taken := _rated_places(result)):
            continue
        keys = [(result.kind, person_id) for person_id in taken]
        teams = [[skills.get(key) or _MODEL.rating()] for key in keys]
        rated = _MODEL.rate(teams, ranks=[*taken.values()])
        for key, (skill,), place in zip(keys, rated, taken.values(), strict=True):
            skills[key] = skill
            places.setdefault(key, []).append(place)
    found: dict[str, list[Rating]] = {}
    for (kind, person_id), skill in sorted(skills.items(), key=lambda one: -one[1].ordinal()):
        own = places[kind, person_id]
        found.setdefault(kind, []).append(
            Rating(person_id, round(skill.ordinal()), len(own), own.count(1))
        )
    return found
