"""Opens the ballots of a vote, fights the war and turns the voters' stacks."""

from adjudicator.engine.game import Event
from adjudicator.games.sixteen30.rules.cards import without
from adjudicator.games.sixteen30.rules.state import State


def resolve(state: State, events: list[Event]) -> None:
    assert state.motion
    attacker, defender = state.motion.attacker, state.motion.defender
    voters = [seat for seat in state.clockwise(state.mover) if seat in state.sealed]
    count = {"yes": 0, "no": 0, "abstain": 0}
    for seat in voters:
        ballot, player = state.sealed[seat], state.players[seat]
        player.hand = without(player.hand, (placing.card for placing in ballot.placings))
        player.show(tuple(placing.old for placing in ballot.placings if placing.old))
        state.board = state.board.place(seat, ballot.placings)
        influence = state.board.influence(seat, attacker)
        count[str(ballot.side)] += influence
        plays = [list(placing) for placing in ballot.placings]
        facts = {"seat": seat, "side": ballot.side, "plays": plays, "influence": influence}
        events.append(Event("ballot", facts))
    passed = count["yes"] > count["no"]
    facts = {"yes": count["yes"], "no": count["no"], "passed": passed}
    events.append(Event("count", facts, urgent=len(voters) > 1))
    won = passed and _fight(state, attacker, defender, events)
    for seat in voters:
        side, stack = state.sealed[seat].side, state.board.stack(seat, attacker)
        descendant = (side == "yes") != won
        if side != "abstain" and stack.cards and stack.descendant != descendant:
            turned = stack._replace(descendant=descendant)
            state.board = state.board.with_stack(seat, attacker, turned)
            facts = {"seat": seat, "power": attacker, "descendant": descendant}
            events.append(Event("favour", facts))


def _fight(state: State, attacker: str, defender: str, events: list[Event]) -> bool:
    """Whether the attacker wins."""
    war, board = state.rules.data.war, state.board
    rolls = [sum(1 + state.below(war.die_sides) for _ in range(war.dice)) for _ in range(2)]
    events.append(Event("dice", {"rolls": rolls}, chance=True))
    strengths = [board.strength(attacker), board.strength(defender)]
    won = rolls[0] + strengths[0] > rolls[1] + strengths[1]
    winner, loser = (attacker, defender) if won else (defender, attacker)
    plundered = won and board.would_plunder(attacker, defender)
    plunder = state.rules.data.options.germany.plunder_status * plundered
    board = board.changed(winner, status=war.winner_status + plunder)
    state.board = board = board.changed(loser, status=-plunder, army=-war.loser_army)
    facts = {
        "attacker": attacker,
        "defender": defender,
        "strengths": strengths,
        "totals": [roll + strength for roll, strength in zip(rolls, strengths, strict=True)],
        "winner": winner,
        "loser": loser,
        "status": board.powers[winner].status,
        "army": board.powers[loser].army,
        "plundered_to": board.powers[loser].status if plundered else None,
    }
    events.append(Event("war", facts))
    return won
