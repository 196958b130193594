"""Sid Sackson's Acquire, classic and with the Special Powers variant."""

from collections.abc import Sequence
from functools import lru_cache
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
from adjudicator.games.acquire import offers
from adjudicator.games.acquire.ahead.planner import AcquirePlanner
from adjudicator.games.acquire.bot import decisions, drafting, greedy
from adjudicator.games.acquire.language import grammar
from adjudicator.games.acquire.language.dictionary import AcquireLanguage
from adjudicator.games.acquire.rules import (
    choices,
    corrections,
    invariants,
    market,
    mergers,
    setup,
    steps,
    view,
)
from adjudicator.games.acquire.rules.boxes import REMEMBERED_BOXES, Box
from adjudicator.games.acquire.rules.options import Options
from adjudicator.games.acquire.rules.state import State
from adjudicator.games.acquire.rules.view import View


class _Bot(Bot[View]):
    def choose(self, view: View) -> Move:
        return (decisions.decide(view.imagined),)

    def choose_simply(self, view: View) -> Move:
        return (greedy.as_a_beginner(view.imagined),)

    def draft(self, view: View) -> Sequence[Order]:
        assert view.seat is not None
        return (
            drafting.draft_round(view) if view.round else drafting.draft(view.imagined, view.seat)
        )


class _Corrections(Corrections[State]):
    reshuffle = staticmethod(corrections.reshuffle)

    def __init__(self, box: Box) -> None:
        self.examples = ("cash +500", f"{box[0]} -2")

    def adjust(self, state: State, seat: int, words: str) -> Result[State]:
        return corrections.adjust(state, seat, words, grammar.words_for(state.options.box))


class Acquire(Game[State, View]):
    info = Info(
        "acquire",
        "Acquire",
        range(2, 7),
        options=Options,
        seating=setup.seating,
        audit=invariants.audit,
        round_of=lambda turn, players: (turn - 1) // players + 1,
        study=lambda: import_module(f"{__name__}.study").STUDY,
    )
    language, bot = AcquireLanguage, _Bot()

    start = staticmethod(setup.start)
    prompts = staticmethod(view.prompts)
    view = staticmethod(View.of)
    disguise = staticmethod(invariants.disguise)

    # For this game's own templates
    ranks, most_tradable = staticmethod(ranks), staticmethod(mergers.most_tradable)
    ready_plan, ready_round = staticmethod(offers.ready_plan), staticmethod(offers.ready_round)

    def __init__(self, options: Options | None = None) -> None:
        options = options or Options()
        self._options, self.box, self.grammar = options, options.box, grammar.of(options)
        self.planner, self.corrections = AcquirePlanner(self.grammar), _Corrections(self.box)

    def with_options(self, options: Json) -> "Acquire":
        checked = Options.of(options)
        return self if grammar.of(checked) is self.grammar else _at_table(checked)

    def read_step(self, text: str) -> Move:
        return grammar.read_step(self._options, text)

    def guide(self) -> Guide[State, View]:
        # NumPy is slow to load, and only a search needs it.
        from adjudicator.games.acquire.bot.guide import AcquireGuide

        return AcquireGuide(self)

    def apply(self, state: State, seat: int, move: Move) -> Result[State]:
        if len(move) > 1:
            raise Refusal("A step of Acquire is one order.")
        return steps.apply(state, seat, move[0])

    def turn(self, state: State) -> int:
        return state.turn

    def scores(self, state: State) -> list[Score]:
        worth = market.worth(state)
        return list(map(Score, (player.cash for player in state.players), ranks(worth), worth))

    def choices(self, view: View) -> Sequence[Move]:
        return [(order,) for order in choices.legal(view.imagined)]

    def default(self, view: View) -> Move:
        return (choices.default(view.imagined),)


_at_table = lru_cache(REMEMBERED_BOXES)(Acquire)
