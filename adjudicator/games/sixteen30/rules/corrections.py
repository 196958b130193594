"""What a game master may do to a position."""

import re

from adjudicator.engine.game import Event, Refusal, Result
from adjudicator.engine.words import counted
from adjudicator.games.sixteen30.rules.state import State

_CHANGE = re.compile(r"(?:points? ([+-] ?[0-9]{1,4})|([+-] ?[0-9]{1,4}) points?)", re.IGNORECASE)


def adjust(state: State, seat: int, words: str) -> Result[State]:
    if not (found := _CHANGE.fullmatch(words)):
        raise Refusal("An adjustment is like 'points +3' or 'points -2', always with + or -.")
    change, state = int((found[1] or found[2]).replace(" ", "")), state.copy()
    player = state.players[seat]
    if not change:
        raise Refusal("That changes nothing.")
    if player.points + change < 0:
        raise Refusal(f"{player.name} has only {counted(player.points, 'point')}.")
    player.points += change
    return Result(state, [Event("adjust", {"seat": seat, "what": "points", "change": change})])


def reshuffle(state: State, seed: str) -> State:
    state = state.copy()
    state.seed, state.draws = seed, 0
    state.deck = state.shuffled(state.deck)
    return state
