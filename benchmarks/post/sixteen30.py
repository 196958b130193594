"""How the 1630 bot writes its mails. Every line comes from the seat's own view."""

from dataclasses import dataclass, replace

from adjudicator.engine.game import bot_mail
from adjudicator.games.sixteen30 import Sixteen30
from adjudicator.games.sixteen30.bot.decisions import Bot
from adjudicator.games.sixteen30.language.grammar import parse
from adjudicator.games.sixteen30.offers import READY_STANCES
from adjudicator.games.sixteen30.rules import checking
from adjudicator.games.sixteen30.rules.cards import without
from adjudicator.games.sixteen30.rules.naming import resolve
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
        is_turn = any(line.startswith(("war", "ally")) for line in lines)
        if is_turn and not self.whole_turns:
            return [line for line in lines if not line.startswith("discard")]
        if self.stances and view.decision == "start":
            lines += READY_STANCES
        if self.lists and is_turn and view.round < view.rules.data.game.rounds:
            lines += _lists(_after(view, lines))
        return lines


def _after(view: View, lines: list[str]) -> View:
    """Return the view with the cards of these orders played and discarded."""
    parts, board = resolve(view, parse(*lines)), view.board
    move = checking.turn(view, parts)
    gone = [*move.cards, *(one.card for one in (*move.placings, *move.specials))]
    return replace(view, board=board.place(view.me, move.placings), hand=without(view.hand, gone))


def _lists(view: View) -> list[str]:
    bot = Bot(view)
    best = bot.best_first(dict.fromkeys(view.rules.deck))
    give = bot.best_first(view.hand)[-1] if view.hand else None
    least = bot.card_worth(view.board, give) if give else 0
    wanted = [card for card in best if give and bot.card_worth(view.board, card) > least]
    swaps = [f"swap {give} for {card}" for card in wanted[:SWAPS]]
    return [*(swaps or ["swap none"]), f"take {' '.join(best[:PICKUPS])}"]
