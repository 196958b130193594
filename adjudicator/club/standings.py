"""Scores a league. Nothing else does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from adjudicator.club.results import Result
from adjudicator.engine.words import listed

DIGITS = 9  # that are kept of a sum, so that equal sums are equal in any order


@dataclass
class Standing:
    """All but the `place_in_final` count the rounds before the final."""

    person_id: int
    rank: int = 1
    games: int = 0
    wins: int = 0
    points: float = 0.0
    margin: float = 0.0
    place_in_final: int | None = None


def method(by_place: Sequence[float]) -> str:
    """Say how a league with these points for each place is ranked."""
    wins = "wins, where a shared first place counts as a win"
    if by_place:
        each = listed(f"{points:g}" for points in by_place)
        first = f"points, which are {each} by place, and shared in a tie; then by {wins}"
    else:
        first = (
            f"{wins}; then by points, which are the part of your opponents that you beat in each "
            "game, with a half for a tie"
        )
    return (
        f"Players are ranked by {first}; and then by margin, which is your score as a part of the "
        "winner's, added over your games. A final counts in none of these: its players come "
        "first, in its order."
    )


def _points(place: int, places: Sequence[int], by_place: Sequence[float]) -> float:
    ahead, level = sorted(places).index(place), places.count(place)
    if by_place:
        return sum(by_place[ahead : ahead + level]) / level
    beaten = len(places) - ahead - level
    return (beaten + (level - 1) / 2) / max(len(places) - 1, 1)


def standings(
    entrants: Mapping[int, float],
    results: Sequence[Result],
    rounds: int,
    by_place: Sequence[float] = (),
) -> list[Standing]:
    """Rank the `entrants`, who are given with their bonus, and whoever else has a result.

    Equals share a rank, and stand in the order in which they entered, substitutes last.
    """
    table = {id_: Standing(id_, points=round(bonus, 2)) for id_, bonus in entrants.items()}

    def of(person_id: int) -> Standing:
        return table.get(person_id) or table.setdefault(person_id, Standing(person_id))

    for result in results:
        people = [(of(id_), place, score) for id_, place, score in result.placings if id_]
        if (result.round or 0) > rounds:
            for own, place, _ in people:
                own.place_in_final = place
            continue
        places = [one.place for one in result.placings]
        best = max(one.points or 0 for one in result.placings)
        for own, place, score in people:
            own.games, own.wins = own.games + 1, own.wins + (place == 1)
            own.points += _points(place, places, by_place)
            own.margin += score / best if score and score > 0 else 0
        for person_id in result.gave_up:
            of(person_id).games += 1
    for own in table.values():
        own.points, own.margin = round(own.points, DIGITS), round(own.margin, DIGITS)

    def key(one: Standing) -> tuple[float, ...]:
        if one.place_in_final:
            return 0, one.place_in_final
        first, second = (one.points, one.wins) if by_place else (one.wins, one.points)
        return 1, -first, -second, -one.margin

    ranked = sorted(table.values(), key=key)
    for at, one in enumerate(ranked):
        one.rank = ranked[at - 1].rank if at and key(ranked[at - 1]) == key(one) else at + 1
    return ranked
