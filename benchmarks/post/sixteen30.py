"""How the 1630 bot writes its mails. Every line comes from the seat's own view."""

from dataclasses import dataclass, replace
from itertools import groupby

from adjudicator.engine.game import bot_mail
from adjudicator.games.sixteen30 import Sixteen30
from adjudicator.games.sixteen30.bot.decisions import Bot
from adjudicator.games.sixteen30.language.conditions import percent
from adjudicator.games.sixteen30.language.grammar import parse
from adjudicator.games.sixteen30.rules import checking
from adjudicator.games.sixteen30.rules.cards import without
from adjudicator.games.sixteen30.rules.naming import resolve
from adjudicator.games.sixteen30.rules.orders import War
from adjudicator.games.sixteen30.rules.view import View
from benchmarks.post.rounds import Mail

GAME = Sixteen30()
SWAPS, PICKUPS = 8, 16  # entries in a list that is sent before the markets are seen


@dataclass(frozen=True)
class Habits:
    """With `turns_ahead`, a turn is sent as soon as its round has begun."""

    whole_turns: bool = True
    stances: bool = False
    lists: bool = False
    turns_ahead: bool = False

    def __call__(self, mail: Mail) -> list[str]:
        view: View = mail.view
        if mail.is_awaited:
            lines = bot_mail(GAME, view)
        elif self.turns_ahead and view.turns_to_go and not view.decision and not mail.ahead.held:
            (turn,) = Bot(replace(view, mover=view.seat)).turns()
            lines = [*map(str, turn), "discard lowest"]
        else:
            return []
        is_turn = any(line.startswith("war") for line in lines)
        if is_turn and not self.whole_turns:
            return [line for line in lines if not line.startswith("discard")]
        if is_turn or view.decision == "start":
            after = _after(view, lines)
            lines += _stances(after) if self.stances else []
            is_last = view.round == view.rules.data.game.rounds
            lines += _lists(after) if self.lists and is_turn and not is_last else []
        return lines


def _after(view: View, lines: list[str]) -> View:
    """Return the view with the cards of these orders played and discarded."""
    parts, board = resolve(view, parse(*lines)), view.board
    if view.decision == "start":
        return replace(view, hand=without(view.hand, checking.answer(view, parts).cards))
    move = checking.turn(view, parts)
    gone = [*move.cards, *(one.card for one in (*move.placings, *move.specials))]
    return replace(view, board=board.place(view.me, move.placings), hand=without(view.hand, gone))


def _stances(view: View) -> list[str]:
    """Give a side for each war of a power where the seat has a stack, by the odds that it has."""
    lines = ["stance clear", "stance all abstain"]
    for attacker in view.board.stacks[view.me] or view.interests:
        for defender in view.rules.neighbours[attacker]:
            ballots = [_ballot(view, War(attacker, defender), shift) for shift in (2, 0, -2)]
            runs = [list(run) for _, run in groupby(ballots, key=lambda one: one[0])]
            for run in runs:
                side, best, odds = run[0][0], any(one[1] for one in run), run[-1][2]
                when = "at any odds" * (side == "yes")
                when = when if run is runs[-1] else f"if the odds are at least {odds}%"
                lines.append(f"stance {attacker} {defender} {side} {'best ' * best}{when}")
    return lines[:70]


def _ballot(view: View, war: War, shift: int) -> tuple[str, bool, int]:
    """Return the side, whether to play cards, and the odds one step worse, with a changed army."""
    power = view.board.powers[war.attacker]
    board = view.board.with_power(war.attacker, power._replace(army=power.army + shift))
    rivals = [seat for seat in board.holders(war.attacker) if seat != view.seat]
    mover = max(rivals, key=lambda seat: board.influence(seat, war.attacker), default=view.me - 1)
    asked = replace(view, board=board, motion=war, decision="vote", mover=mover % len(view.names))
    vote, *cards = Bot(asked).decide()
    return (
        str(vote),
        bool(cards),
        percent(view.rules.odds(board.margin(war.attacker, war.defender) - 1)),
    )


def _lists(view: View) -> list[str]:
    bot = Bot(view)
    best = bot.best_first(dict.fromkeys(view.rules.deck))
    give = bot.best_first(view.hand)[-1] if view.hand else None
    least = bot.card_worth(view.board, give) if give else 0
    wanted = [card for card in best if give and bot.card_worth(view.board, card) > least]
    swaps = [f"swap {give} for {card}" for card in wanted[:SWAPS]]
    return [*(swaps or ["swap none"]), f"take {' '.join(best[:PICKUPS])}"]
