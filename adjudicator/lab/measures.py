"""The measures that every game has, and the way to a game's own."""

from statistics import fmean
from typing import Any

from adjudicator.engine.game import AnyGame
from adjudicator.engine.study import Measure, Played, Study, Tallies

TESTED = (
    Measure("wins", "Wins of the bot under test", "win"),
    Measure("score", "Its score, above the table's average", "percent"),
)
OTHER_WINNER = Measure("other_winner", "Deals with another winner than in the first set", "share")
COMMON = (
    Measure("decisions", "Decisions in a game"),
    Measure("turns", "Turns in a game"),
    Measure("seat_wins", "Wins by seat", "win"),
    Measure("leader_wins", "The leader at half time wins", "win"),
    Measure("comeback", "The last at half time wins", "win"),
    Measure("recovery", "The last at half time does not end last", "share"),
    Measure("spread", "Gap from first to last, of the average score", "percent"),
)


def study_of(game: AnyGame) -> Study:
    """Return what the game's package offers the lab, if anything."""
    study: Study = game.info.study() if game.info.study else Study()
    return study


def measures_of(game: AnyGame) -> dict[str, Measure]:
    every = (*TESTED, OTHER_WINNER, *COMMON, *study_of(game).measures)
    return {measure.key: measure for measure in every}


def observe(game: AnyGame, played: Played[Any]) -> Tallies:
    end, wins = played.states[-1], played.wins
    scores, turns = [score.points for score in game.scores(end)], game.turn(end)
    average = fmean(scores)
    tallies: Tallies = {
        "wins": (wins[played.tested], 1),
        "score": (scores[played.tested] - average, average),
        "decisions": (len(played.states) - 1, 1),
        "turns": (turns, 1),
        "spread": (max(scores) - min(scores), average),
        **{f"seat_wins/seat {seat}": (won, 1) for seat, won in enumerate(wins, 1)},
    }
    # A multiple of the seats, so that where they take turns each has had as many.
    half = turns // (2 * len(wins)) * len(wins)
    middle = next((state for state in played.states if game.turn(state) > half), end)
    worth = [score.charted for score in game.scores(middle)]
    if min(worth) < max(worth):
        leaders = [seat for seat, has in enumerate(worth) if has == max(worth)]
        trailers = [seat for seat, has in enumerate(worth) if has == min(worth)]
        places = [score.place for score in game.scores(end)]
        tallies["leader_wins"] = (fmean(wins[seat] for seat in leaders), 1)
        tallies["comeback"] = (fmean(wins[seat] for seat in trailers), 1)
        tallies["recovery"] = (fmean(places[seat] < max(places) for seat in trailers), 1)
    return tallies | study_of(game).observe(played)
