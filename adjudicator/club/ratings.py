"""Ratings for each game. None is stored: they are worked out afresh, so a correction mends them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import exp, sqrt
from typing import NamedTuple

from sqlmodel import Session, col, select

from adjudicator.club import members
from adjudicator.club.results import Result, finished
from adjudicator.store.tables import PersonRow

START, DOUBT = 1750.0, 250.0
"""A newcomer's skill, and how unsure that is. A rating is the skill less three times the doubt."""
LUCK = DOUBT  # since a game has several opponents, and much of it is chance
DRIFT = DOUBT / 100  # of a skill, from one game to the next
LEAST_KEPT = 0.0001  # of a skill's variance, after one game

METHOD = (
    "A rating starts at 1000, and moves with each place that you take against the others' ratings. "
    "It is cautious, so it also rises as it becomes surer. Games that began with a bot, and "
    "unlisted games, do not count. Whoever resigns comes last. "
    "On time is the part of your deadlines that you met, in all your games."
)


@dataclass(slots=True)
class _Skill:
    mean: float = START
    variance: float = DOUBT**2
    games: int = 0
    wins: int = 0

    @property
    def rating(self) -> float:
        return self.mean - 3 * sqrt(self.variance)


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


def of_members(session: Session, results: Iterable[Result] | None = None) -> dict[str, list[Row]]:
    """Return each game's list. Whoever has been erased or banned is left out of it."""
    query = select(PersonRow).where(col(PersonRow.name).is_not(None), ~col(PersonRow.is_banned))
    known, lists = {one.id: one for one in session.exec(query)}, dict[str, list[Row]]()
    for kind, rated in ratings(results or finished(session)).items():
        rows = lists[kind] = []
        for person_id, rating, games, wins in (one for one in rated if one.person_id in known):
            rank = rows[-1].rank if rows and rows[-1].rating == rating else len(rows) + 1
            name, on_time = str(known[person_id].name), members.on_time_ratio(known[person_id])
            rows.append(Row(rank, name, rating, games, wins, on_time, person_id))
    return lists


def _rated_places(result: Result) -> dict[int, int]:
    """Return the places of those whom a game rates. A bot that stood in is left out."""
    if result.has_bot or not result.is_listed:
        return {}
    people = [(person_id, place) for person_id, place, _ in result.placings if person_id]
    places = dict(people)
    if len(places) < len(people):  # someone has had two seats
        return {}
    for person_id in result.gave_up:
        places.setdefault(person_id, len(result.placings) + 1)
    return places if len(places) > 1 else {}


def _rate(table: Sequence[tuple[_Skill, int]]) -> None:
    """Move the skills of one game's players, who are given with their places.

    This is Algorithm 1 of Weng and Lin, "A Bayesian Approximation Method for Online Ranking"
    (2011): the Bradley-Terry model, in which each player has met each other one.
    """
    before = [(skill, skill.mean, skill.variance + DRIFT**2, place) for skill, place in table]
    for skill, mean, variance, place in before:
        learnt = 0.0
        for other, their_mean, their_variance, their_place in before:
            if other is skill:
                continue
            spread = sqrt(variance + their_variance + 2 * LUCK * LUCK)
            expected = 1 / (1 + exp((their_mean - mean) / spread))
            scored = 1.0 if place < their_place else 0.5 if place == their_place else 0.0
            skill.mean += variance / spread * (scored - expected)
            learnt += expected * (1 - expected) / (spread * spread * spread)
        skill.variance = variance * max(1 - learnt * variance * sqrt(variance), LEAST_KEPT)
        skill.games += 1
        if place == 1:
            skill.wins += 1


def ratings(results: Iterable[Result]) -> dict[str, list[Rating]]:
    """Return each game's ratings, best first. The results are in the order in which they came."""
    skills = defaultdict[tuple[str, int], _Skill](_Skill)
    for result in results:
        _rate([(skills[result.kind, id_], place) for id_, place in _rated_places(result).items()])
    found: dict[str, list[Rating]] = {}
    for (kind, person_id), skill in sorted(skills.items(), key=lambda one: -one[1].rating):
        rating = Rating(person_id, round(skill.rating), skill.games, skill.wins)
        found.setdefault(kind, []).append(rating)
    return found
