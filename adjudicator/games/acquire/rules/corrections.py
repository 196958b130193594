"""What a game master may do to a position."""

import re
from collections.abc import Mapping

from adjudicator.engine.chance import Chance
from adjudicator.engine.game import Event, Refusal, Result
from adjudicator.engine.words import money
from adjudicator.games.acquire.rules.board import Chain, in_order
from adjudicator.games.acquire.rules.state import State

_CHANGE = re.compile(r"(?:shares? )?([a-z]+ )?([+-]) ?\$?([0-9][0-9,]{0,8})( [a-z]+)?(?: shares?)?")


def adjust(state: State, seat: int, words: str, chains: Mapping[str, Chain]) -> Result[State]:
    """Apply `cash +500`, `-2 Tower` and the like. Shares come from the bank and go back to it."""
    found = _CHANGE.fullmatch(words.lower())
    names = [name.strip() for name in found.group(1, 4) if name] if found else []
    if "$" in words and not names:
        names = ["cash"]
    if not found or len(names) != 1 or names[0] not in ("cash", *chains):
        chain = state.options.box[0]
        raise Refusal(f"An adjustment is like 'cash +500' or '{chain} -2', always with + or -.")
    what, change = chains.get(names[0], "cash"), int(found[2] + found[3].replace(",", ""))
    state = state.copy()
    player = state.to_change(seat)
    if not change:
        raise Refusal("That changes nothing.")
    if what == "cash":
        if player.cash + change < 0:
            raise Refusal(f"{player.name} has only {money(player.cash)}.")
        if change % 100:
            raise Refusal("Cash comes in hundreds.")
        player.cash += change
    else:
        _check_shares(state, seat, what, change)
        state.transfer(player, what, change)
    # The turn never moves on from here: a preview of that could show the seat's dead tiles.
    return Result(state, [Event("adjust", {"seat": seat, "what": what, "change": change})])


def _check_shares(state: State, seat: int, chain: str, change: int) -> None:
    player = state.players[seat]
    if state.decision is None:
        raise Refusal("The game is over and its shares are sold, so adjust cash.")
    if state.merger and chain in (state.merger.settling, *state.merger.unsettled):
        raise Refusal(f"{chain} is being taken over. Adjust its shares once that is settled.")
    if change > state.bank[chain]:
        raise Refusal(f"The bank has only {state.bank[chain]} {chain}.")
    if -change > player.shares[chain]:
        raise Refusal(f"{player.name} holds only {player.shares[chain]} {chain}.")


def reshuffle(state: State, seed: str) -> State:
    state = state.copy()
    state.bag = tuple(Chance(seed).shuffled(in_order(state.bag)))
    return state
