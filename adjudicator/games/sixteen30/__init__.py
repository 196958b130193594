"""Martin Wallace's 1630 Something under Danny Stevens' variant. The base game is reconstructed."""

from collections.abc import Sequence
from importlib import import_module

from adjudicator.engine import (
    Bot,
    Corrections,
    Game,
    Guide,
    Info,
    Move,
    Order,
    Refusal,
    Result,
    Score,
)
from adjudicator.engine.game import Json
from adjudicator.engine.words import ranks
from adjudicator.games.sixteen30.ahead.planner import Sixteen30Planner
from adjudicator.games.sixteen30.bot import beginner, decisions
from adjudicator.games.sixteen30.language import spelling
from adjudicator.games.sixteen30.language.dictionary import Sixteen30Language
from adjudicator.games.sixteen30.language.grammar import GRAMMAR
from adjudicator.games.sixteen30.offers import Menu
from adjudicator.games.sixteen30.rules import (
    cards,
    checking,
    choices,
    corrections,
    flow,
    invariants,
    motions,
    naming,
    orders,
    view,
)
from adjudicator.games.sixteen30.rules.data import NEWEST, SEATS, as_stored, built_in, from_toml
from adjudicator.games.sixteen30.rules.orders import Part
from adjudicator.games.sixteen30.rules.rulebook import Options, Rulebook, edition
from adjudicator.games.sixteen30.rules.state import State
from adjudicator.games.sixteen30.rules.view import View


def _data(text: str | None) -> Json:
    return as_stored(built_in() if text is None else from_toml(text))


class _Bot(Bot[View]):
    def choose(self, view: View) -> Move:
        return tuple(decisions.Bot(view).decide())

    def choose_simply(self, view: View) -> Move:
        return tuple(beginner.decide(view))

    def draft(self, view: View) -> Sequence[Order]:
        return spelling.as_mail(view, decisions.Bot(view).decide())


class _Corrections(Corrections[State]):
    examples = ("points +3", "points -2")
    adjust = staticmethod(corrections.adjust)
    reshuffle = staticmethod(corrections.reshuffle)


class Sixteen30(Game[State, View]):
    info = Info(
        "1630",
        "1630 Something",
        SEATS,
        rules_version=NEWEST,
        options=Options,
        data=_data,
        edition=edition,
        audit=invariants.audit,
        round_of=view.round_of,
        study=lambda: import_module(f"{__name__}.study").STUDY,
    )
    grammar, language = GRAMMAR, Sixteen30Language
    planner, bot, corrections = Sixteen30Planner(GRAMMAR), _Bot(), _Corrections()

    start = staticmethod(flow.start)
    prompts = staticmethod(view.prompts)
    view = staticmethod(View.of)
    disguise = staticmethod(invariants.disguise)

    # For this game's own templates
    menu, motions, cards, orders = Menu, motions, cards, orders
    rulebook = staticmethod(Rulebook.of)

    def guide(self) -> Guide[State, View]:
        # NumPy is slow to load, and only a search needs it.
        from adjudicator.games.sixteen30.bot.guide import Sixteen30Guide

        return Sixteen30Guide(self)

    def apply(self, state: State, seat: int, move: Move) -> Result[State]:
        seen, parts = View.of(state, seat), [part for part in move if isinstance(part, Part)]
        if len(parts) < len(move):
            raise Refusal("A step of 1630 Something has no conditions or alternatives.")
        return flow.advance(state, seat, checking.answer(seen, naming.resolve(seen, parts)))

    def turn(self, state: State) -> int:
        return state.turn

    def scores(self, state: State) -> list[Score]:
        ties = [
            (player.points, player.last_score, sum(stack.influence for stack in stacks.values()))
            for player, stacks in zip(state.players, state.board.stacks, strict=True)
        ]
        return list(map(Score, (player.points for player in state.players), ranks(ties)))

    def choices(self, view: View) -> Sequence[Move]:
        return [tuple(order) for order in choices.legal(view)]

    def default(self, view: View) -> Move:
        return tuple(choices.default(view))
