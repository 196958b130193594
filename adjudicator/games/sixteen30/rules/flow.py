"""The sequence of play. Each method goes on until somebody has a choice to make."""

from dataclasses import dataclass, field

from adjudicator.engine.game import Event, Json, Refusal, Result, Setup
from adjudicator.games.sixteen30.rules import markets, motions, voting
from adjudicator.games.sixteen30.rules.board import Board, Placing
from adjudicator.games.sixteen30.rules.cards import Card, Cards, in_order, without
from adjudicator.games.sixteen30.rules.orders import Take, War
from adjudicator.games.sixteen30.rules.rulebook import Rulebook
from adjudicator.games.sixteen30.rules.state import Answer, Player, State
from adjudicator.games.sixteen30.rules.view import can_swap


def start(setup: Setup) -> Result[State]:
    if setup.seed is None or setup.deal is not None:
        raise Refusal("A game of 1630 Something needs a seed, and takes no deal.")
    rules = Rulebook.of(setup.data, setup.options, len(setup.players), setup.rules_version)
    board = Board.opening(rules, len(setup.players))
    flow = Flow(State(board, players=[Player(name) for name in setup.players], seed=setup.seed))
    flow.deal()
    return Result(flow.state, flow.events)


def _draw_in_turn(state: State) -> list[list[str]]:
    """Draw each seat's counters. One too many of a power is put back."""
    rules, drawn = state.rules, [list[str]() for _ in state.players]
    bag = list(rules.bag)
    for own in drawn:
        while len(own) < rules.column.counters:
            counter = bag[state.below(len(bag))]
            if own.count(counter) < rules.data.limits.same_counter:
                bag.remove(counter)
                own.append(counter)
    return drawn


def _draw_together(state: State) -> list[list[str]]:
    """Add any spares to the bag, and deal it until nobody has too many of a power."""
    rules, each = state.rules, state.rules.column.counters
    spares = state.shuffled(tuple(set(rules.bag)))[: rules.spares] if rules.spares else ()
    while True:
        bag = list(state.shuffled(rules.bag + spares))
        drawn = [bag[seat * each : (seat + 1) * each] for seat in state.clockwise(0)]
        if all(own.count(one) <= rules.data.limits.same_counter for own in drawn for one in own):
            return drawn


def advance(state: State, seat: int, answer: Answer) -> Result[State]:
    flow = Flow(state.copy())
    flow.accept(seat, answer)
    return Result(flow.state, flow.events)


def declared(board: Board, seat: int, round_: int, move: Answer) -> tuple[Board, list[Event]]:
    """Return the board and the events after a turn's specials and motion, which are public."""
    assert move.motion
    events = []
    for special in move.specials:
        power, victim = special.power, special.victim_seat
        facts: Json = {"seat": seat, "round": round_, "card": special.card, "power": power}
        if victim is not None:
            facts |= {"victim": victim, "lost": board.stack(victim, power).cards[-1]}
        board = board.after_special(special.card, power, victim)
        events.append(Event("special", facts))
    facts = {"seat": seat, **move.motion.facts}
    if isinstance(move.motion, War):
        facts["odds"] = board.odds(*move.motion.powers)
    return board, [*events, Event("motion", facts)]


@dataclass
class Flow:
    """Changes its state in place, and gathers the events."""

    state: State
    events: list[Event] = field(default_factory=list)

    def tell(self, kind: str, **facts: object) -> None:
        self.events.append(Event(kind, facts))

    def accept(self, seat: int, answer: Answer) -> None:
        state = self.state
        match state.phase:
            case "shed":
                self._shed(seat, answer.cards[0])
                self._shed_and_draw(seat)
            case "turn":
                self._move(seat, answer)
            case "discard":
                self._discard(seat, answer.cards)
            case "swap":
                self.events += markets.exchange(state, seat, answer.swaps or ())
                self._ask_exchange(self._after(seat))
            case "take":
                self.events += markets.pick_up(state, seat, answer.take or Take())
                self._ask_pickup(self._after(seat))
            case "start" | "vote" | "market" as phase:
                # A sealed answer makes no event, so nobody can tell how or how often it was given.
                state.sealed[seat] = answer
                opening = {"start": self._reveal, "vote": self._count, "market": self._trade}
                if not state.awaited:
                    opening[phase]()

    def _after(self, seat: int) -> list[int]:
        """Return the seats that follow this one in the round."""
        order = self.state.order_of_play
        return order[order.index(seat) + 1 :]

    def _next_turn(self, mover: int | None) -> None:
        state = self.state
        state.turn, state.mover = state.turn + 1, mover
        self.tell("turn", turn=state.turn, round=state.round, mover=mover)

    # Set-up

    def deal(self) -> None:
        state, rules = self.state, self.state.rules
        self.tell("turn", turn=state.turn, round=0, mover=None)
        draw = _draw_in_turn if rules.data.version == 1 else _draw_together
        for seat, (player, counters) in enumerate(zip(state.players, draw(state), strict=True)):
            player.counters = tuple(sorted(counters))
            facts = {"seat": seat, "counters": list(player.counters)}
            self.events.append(Event("counters", facts, only=seat, chance=True))
        state.deck = state.shuffled(rules.deck)
        for seat in state.clockwise(0):
            self._draw(seat, rules.hand_limit(1))
        state.ask("start", *state.clockwise(0))

    def _reveal(self) -> None:
        state = self.state
        for seat, player in enumerate(state.players):
            cards = state.sealed.pop(seat).cards
            player.hand = without(player.hand, cards)
            state.board = state.board.place(seat, map(Placing, cards))
            self.tell("start", seat=seat, cards=sorted(cards))
        rolling = state.clockwise(0)
        while len(rolling) > 1:
            rolls = [1 + state.below(state.rules.data.war.die_sides) for _ in rolling]
            self.events.append(Event("rolls", {"seats": rolling, "rolls": rolls}, chance=True))
            rolling = [s for s, roll in zip(rolling, rolls, strict=True) if roll == max(rolls)]
        self._begin_round(rolling[0])

    # A player's turn

    def _begin_round(self, first: int) -> None:
        self.state.first = first
        self.tell("first", seat=first, round=self.state.round)
        self._begin_turn(first)

    def _begin_turn(self, seat: int) -> None:
        self._next_turn(seat)
        self.state.due = self.state.rules.data.game.shed_per_turn
        self._shed_and_draw(seat)

    def _shed_and_draw(self, seat: int) -> None:
        state = self.state
        while state.due and (descending := state.board.descending(seat)):
            if len(descending) > 1:
                state.ask("shed", seat)
                return
            self._shed(seat, descending[0])
        state.due = 0
        self._draw(seat, state.rules.column.draw)
        state.ask("turn", seat)

    def _shed(self, seat: int, card: Card) -> None:
        state = self.state
        state.board, state.due = state.board.lose(seat, card), state.due - 1
        state.players[seat].show((card,))
        self.tell("shed", seat=seat, card=card)

    def _draw(self, seat: int, count: int) -> None:
        state = self.state
        if len(state.deck) < count and state.pile:
            self.tell("new_deck", size=len(state.pile))
            state.deck, state.pile = state.deck + state.shuffled(state.pile), ()
        cards, state.deck = state.deck[:count], state.deck[count:]
        state.players[seat].gain(cards)
        facts = {"seat": seat, "cards": sorted(cards)}
        self.events.append(Event("draw", facts, only=seat, chance=True))
        if len(cards) < count:
            self.tell("short_draw", seat=seat, count=len(cards))

    def _move(self, seat: int, move: Answer) -> None:
        assert move.motion
        state, player = self.state, self.state.players[seat]
        state.board, events = declared(state.board, seat, state.round, move)
        self.events += events
        for event in events:
            if "victim" in event.facts:
                state.players[event.facts["victim"]].show((event.facts["lost"],))
        played = [special.card for special in move.specials]
        player.hand, state.pile = without(player.hand, played), in_order((*state.pile, *played))
        state.motion = move.motion
        state.sealed[seat] = Answer(move.cards, side="yes", placings=move.placings)
        state.ask("vote", *motions.voters(state.board, move.motion, seat))
        if not state.asked:
            self._count()

    def _count(self) -> None:
        state, seat = self.state, self.state.mover
        assert seat is not None
        voting.resolve(state, self.events)
        named = state.sealed[seat].cards
        state.sealed, state.motion = {}, None
        state.due = state.rules.discards_due(state.round, len(state.players[seat].hand))
        self._discard(seat, named)

    def _discard(self, seat: int, cards: Cards) -> None:
        state, player = self.state, self.state.players[seat]
        if state.due == len(player.hand):
            cards = player.hand
        if cards:
            player.hand, state.due = without(player.hand, cards), state.due - len(cards)
            player.hidden = in_order(player.hidden + cards)
            self.tell("discard", seat=seat, count=len(cards))
            self.events.append(Event("discarded", {"seat": seat, "cards": sorted(cards)}, seat))
        if state.due:
            state.ask("discard", seat)
        elif following := self._after(seat):
            self._begin_turn(following[0])
        else:
            self._end_round()

    # The end of a round

    def _end_round(self) -> None:
        state, players = self.state, self.state.players
        self._next_turn(None)
        self._score()
        if state.round == state.rules.data.game.rounds:
            self.tell("end", counters=[list(player.counters) for player in players])
            state.ask("over")
            return
        for player in players:
            player.shown, player.hidden = in_order(player.shown + player.hidden), ()
        self.tell("markets", cards=[sorted(player.shown) for player in players])
        if state.rules.strict or not markets.on_sale(state):
            self._ask_exchange(state.order_of_play)
        else:
            state.ask("market", *state.clockwise(0))

    def _score(self) -> None:
        state, private = self.state, []
        for seat, player in enumerate(state.players):
            counters = sorted(player.counters + state.rules.open_counters)
            points = [state.board.earns(seat, counter) for counter in counters]
            player.last_score = sum(points)
            player.points += player.last_score
            facts = {"seat": seat, "counters": counters, "points": points}
            private.append(Event("earned", facts, only=seat))
        board = state.board
        self.tell(
            "score",
            round=state.round,
            scores=[player.last_score for player in state.players],
            totals=[player.points for player in state.players],
            status={code: board.scoring_status(code) for code in board.powers},
            influence=[{code: own[code].influence for code in own} for own in board.stacks],
        )
        self.events += private

    def _trade(self) -> None:
        state, lists = self.state, self.state.sealed
        order, state.sealed = state.order_of_play, {}
        for seat in order:
            self.events += markets.exchange(state, seat, lists[seat].swaps or ())
        got = {one.facts["seat"]: one.facts["card"] for one in self.events if one.kind == "swap"}
        for seat in order:
            self.events += markets.pick_up(state, seat, lists[seat].take or Take(), got.get(seat))
        self._clear()

    def _ask_exchange(self, seats: list[int]) -> None:
        state = self.state
        if able := [seat for seat in seats if can_swap(state, seat)]:
            state.ask("swap", able[0])
        else:
            self._ask_pickup(state.order_of_play)

    def _ask_pickup(self, seats: list[int]) -> None:
        if seats and markets.on_sale(self.state):
            self.state.ask("take", seats[0])
        else:
            self._clear()

    def _clear(self) -> None:
        state, left = self.state, markets.on_sale(self.state)
        state.pile = in_order((*state.pile, *left))
        for player in state.players:
            player.shown = ()
        markers = any(power.leader or power.unrest for power in state.board.powers.values())
        truces = [code for code, power in state.board.powers.items() if power.truce == 1]
        self.tell("clear", discarded=len(left), markers=markers, truces=truces)
        state.board, state.round = state.board.cleared(), state.round + 1
        self._begin_round(state.order_of_play[-1])
