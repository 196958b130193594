"""Opens the ballots of a vote, carries the motion out and turns the voters' stacks."""

from adjudicator.engine.game import Event, Json
from adjudicator.games.sixteen30.rules import motions
from adjudicator.games.sixteen30.rules.cards import without
from adjudicator.games.sixteen30.rules.orders import Ally, Motion
from adjudicator.games.sixteen30.rules.state import Setback, State


def resolve(state: State, events: list[Event]) -> None:
    motion, mover = state.motion, state.mover
    assert motion and mover is not None
    voters = [seat for seat in state.clockwise(mover) if seat in state.sealed]
    count = {"yes": state.rules.free_votes, "no": 0, "abstain": 0}
    for seat in voters:
        ballot, player = state.sealed[seat], state.players[seat]
        player.hand = without(player.hand, (placing.card for placing in ballot.placings))
        player.show(tuple(placing.old for placing in ballot.placings if placing.old))
        state.board = state.board.place(seat, ballot.placings)
        influence = motions.votes(state.board, motion, seat, str(ballot.side))
        count[str(ballot.side)] += influence
        plays = [list(placing) for placing in ballot.placings]
        facts: Json = {"seat": seat, "side": ballot.side, "plays": plays, "influence": influence}
        facts["free"] = state.rules.free_votes if seat == mover else 0
        events.append(Event("ballot", facts))
    passed = count["yes"] > count["no"]
    # A reader's news may begin after the motion, so these events name it and its mover again.
    about = {"seat": mover, **motion.facts}
    facts = {"yes": count["yes"], "no": count["no"], "passed": passed}
    events.append(Event("count", about | facts, urgent=len(voters) > 1))
    is_won = passed
    if passed and isinstance(motion, Ally):
        events.append(Event("alliance", about | _join(state, motion)))
    elif passed:
        facts = _fight(state, motion, events)
        events.append(Event("war", about | facts))
        is_won = facts["winner"] == motion.first
    if not is_won:
        state.setbacks = (*state.setbacks, Setback(mover, motion, state.round))
    for seat in voters:
        side, stack = state.sealed[seat].side, state.board.stack(seat, motion.first)
        descendant = (side == "yes") != is_won
        if side != "abstain" and stack.cards and stack.descendant != descendant:
            turned = stack._replace(descendant=descendant)
            state.board = state.board.with_stack(seat, motion.first, turned)
            facts = {"seat": seat, "power": motion.first, "descendant": descendant}
            events.append(Event("favour", facts))


def _join(state: State, alliance: Motion) -> Json:
    """Make the alliance, and return its facts."""
    (outcome,), before = motions.outcomes(state.board, alliance), state.board.powers
    state.board = motions.after(state.board, alliance, outcome)
    was, joiner = before[alliance.first], state.board.powers[alliance.first]
    return {
        "side": joiner.side,
        "left": was.side if was.side != joiner.side else None,
        "status": joiner.status,
        "gain": joiner.status - was.status,
    }


def _fight(state: State, war: Motion, events: list[Event]) -> Json:
    """Fight the war, and return its facts. `status` is the winner's, and `army` the loser's."""
    dice, board = state.rules.data.war, state.board
    rolls = [sum(1 + state.below(dice.die_sides) for _ in range(dice.dice)) for _ in range(2)]
    events.append(Event("dice", {"rolls": rolls}, chance=True))
    strengths = [board.strength(code) for code in war.powers]
    totals = [roll + strength for roll, strength in zip(rolls, strengths, strict=True)]
    won, lost = motions.outcomes(board, war)
    is_won = totals[0] > totals[1]
    winner, loser = war.powers if is_won else war.powers[::-1]
    state.board = after = motions.after(board, war, won if is_won else lost)
    return {
        "strengths": strengths,
        "totals": totals,
        "winner": winner,
        "loser": loser,
        "status": after.powers[winner].status,
        "army": after.powers[loser].army,
        "loser_status": after.powers[loser].status,
        "fall": board.powers[loser].status - after.powers[loser].status,
        "is_upset": board.powers[loser].status > board.powers[winner].status,
    }
