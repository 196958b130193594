"""Scores a league. Nothing else does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from adjudicator.club.results import Result
from adjudicator.engine.words import listed


@dataclass
class Standing:
    """All but the `place_in_final` count the rounds before the final."""

    person_id: int
    rank: int = 1
    games: int = 0
    wins: int = 0
    points: Fraction = Fraction()
    margin: Fraction = Fraction()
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


def _points(place: int, places: Sequence[int], by_place: Sequence[float]) -> Fraction:
    ahead, level = sum(other < place for other in places), places.count(place)
    if by_place:
        return Fraction(sum(Fraction(str(one)) for one in by_place[ahead : ahead + level]), level)
    return Fraction(2 * (len(places) - ahead) - level - 1, 2 * max(len(places) - 1, 1))


def standings(
    entrants: Mapping[int, float],
    results: Sequence[Result],
    rounds: int,
    by_place: Sequence[float] = (),
) -> list[Standing]:
    """Rank the `entrants`, who are given with their bonus, and whoever else has a result.

    Equals share a rank, and stand in the order in which they entered, substitutes last.
    """
    table = {id_: Standing(id_, points=Fraction(f"{bonus:.2f}")) for id_, bonus in entrants.items()}
    for result in results:
        places, is_final = [one.place for one in result.placings], (result.round or 0) > rounds
        best = max(one.points or 0 for one in result.placings)
        for person_id, place, score in result.placings:
            if person_id is None:
                continue
            own = table.setdefault(person_id, Standing(person_id))
            if is_final:
                own.place_in_final = place
                continue
            own.games, own.wins = own.games + 1, own.wins + (place == 1)
            own.points += _points(place, places, by_place)
            own.margin += Fraction(max(score or 0, 0), best) if best > 0 else 0
        for person_id in () if is_final else result.gave_up:
            table.setdefault(person_id, Standing(person_id)).games += 1

    def key(one: Standing) -> tuple[int | Fraction, ...]:
        if one.place_in_final:
            return 0, one.place_in_final
        first, second = (one.points, one.wins) if by_place else (one.wins, one.points)
        return 1, -first, -second, -one.margin

    ranked = sorted(table.values(), key=key)
    for at, one in enumerate(ranked):
        one.rank = ranked[at - 1].rank if at and key(ranked[at - 1]) == key(one) else at + 1
    return ranked
