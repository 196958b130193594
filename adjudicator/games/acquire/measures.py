"""What the playtest lab counts in a game of Acquire."""

from collections import Counter
from statistics import fmean

from adjudicator.engine.game import Event
from adjudicator.engine.study import Measure, Played, Tallies
from adjudicator.games.acquire.rules import market
from adjudicator.games.acquire.rules.state import State

EARLY_ROUNDS = 2
FEW_SHARES = 10
POWERS = {"tiles": "A", "free": "B", "play": "C", "trade": "D", "sell": "E", "buy": "F"}

MEASURES = (
    Measure("no_money", "Turns unable to afford any share on sale", "share"),
    Measure("nothing_to_do", "Turns with no share affordable and no power", "share"),
    Measure("no_shares", "Turns with no share on sale", "share"),
    Measure("sold_out", "Chains sold out before the first merger"),
    Measure("sold_early", "Shares held at the first merger"),
    Measure("first_founder", "The founder of the first chain wins", "win"),
    Measure("early_founders", "Lead in score of founders in rounds 1 and 2", "percent"),
    Measure("mergers", "Mergers in a game"),
    Measure("no_tile", "Turns without a playable tile", "share"),
    Measure("smallest_hand", "Players who end with the smallest hand allowed", "share"),
    Measure("powers", "Powers used in a game"),
    Measure("tested_powers", "Powers used by the bot under test"),
    Measure("tiles_under_c", "Tiles placed under power C"),
    Measure("c_user_wins", "A player who uses power C wins", "win"),
    Measure("late_powers", "Powers used late, in 100 games"),
)

Moment = tuple[Event, State, int]
"""An event, the state before the order that led to it, and the turn that it belongs to."""


def observe(played: Played[State]) -> Tallies:
    moments: list[Moment] = []
    turn = 0
    for before, events in zip([played.states[0], *played.states], played.events, strict=False):
        for event in events:
            turn = event.facts["turn"] if event.kind == "turn" else turn
            moments.append((event, before, turn))
    tallies = _turns(played, moments) | _opening(played, moments)
    return tallies | _powers(played, moments) if played.states[0].options.powers else tallies


def _turns(played: Played[State], moments: list[Moment]) -> Tallies:
    end, kinds = played.states[-1], Counter(event.kind for event, _, _ in moments)
    on_sale = {turn: event.facts["on_sale"] for event, _, turn in moments if event.kind == "no_buy"}
    for state in played.states:  # one who can buy nothing is still asked if he may end the game
        if state.decision == "buy" and not market.can_buy(state):
            on_sale[state.turn] = market.on_sale(state) > 0
    poor = {turn for turn, any_on_sale in on_sale.items() if any_on_sale}
    helped = {t for e, _, t in moments if e.kind == "power" and e.facts["power"] in POWERS}
    limits = [player.hand_limit for player in end.players]
    return {
        "no_money": (len(poor), end.turn),
        "nothing_to_do": (len(poor - helped), end.turn),
        "no_shares": (len(on_sale) - len(poor), end.turn),
        "mergers": (kinds["merger"], 1),
        "no_tile": (kinds["no_tile"], end.turn),
        "smallest_hand": (limits.count(end.options.smallest_hand), len(limits)),
    }


def _opening(played: Played[State], moments: list[Moment]) -> Tallies:
    tallies: Tallies = {}
    if merged := next((state for event, state, _ in moments if event.kind == "merger"), None):
        tallies["sold_out"] = (list(merged.bank.values()).count(0), 1)
        tallies["sold_early"] = (sum(sum(p.shares.values()) for p in merged.players), 1)
    founders = [(event.facts["seat"], turn) for event, _, turn in moments if event.kind == "found"]
    if founders:
        tallies["first_founder"] = (played.wins[founders[0][0]], 1)
    scores = [player.cash for player in played.states[-1].players]
    early = {seat for seat, turn in founders if turn <= EARLY_ROUNDS * len(scores)}
    if 0 < len(early) < len(scores):
        theirs = fmean(scores[seat] for seat in early)
        others = fmean(score for seat, score in enumerate(scores) if seat not in early)
        tallies["early_founders"] = (theirs - others, fmean(scores))
    return tallies


def _powers(played: Played[State], moments: list[Moment]) -> Tallies:
    uses = [
        (event.facts["power"], state)
        for event, state, _ in moments
        if event.kind == "power" and event.facts["power"] in POWERS
    ]
    names, end = [name for name, _ in uses], played.states[-1]
    under_c = {state.turn: state.mover for name, state in uses if name == "play"}
    placed = sum(event.kind == "place" and turn in under_c for event, _, turn in moments)
    late = {
        "in the last round": [s.turn > end.turn - len(end.players) for _, s in uses],
        "with the end in reach": [s.board.can_end for _, s in uses],
        f"under {FEW_SHARES} shares on sale": [market.on_sale(s) < FEW_SHARES for _, s in uses],
    }
    return {
        **{f"powers/{POWERS[name]} ({name})": (names.count(name), 1) for name in end.options.uses},
        **{f"late_powers/{when}": (100 * sum(found), 1) for when, found in late.items()},
        "tested_powers": (sum(state.mover == played.tested for _, state in uses), 1),
        "tiles_under_c": (placed, len(under_c)),
        "c_user_wins": (sum(played.wins[seat] for seat in under_c.values()), len(under_c)),
    }
