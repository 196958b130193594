"""Reads a mail, and alone says whether its move is final.

A move is final when every word of the mail is accounted for, and the words have one best reading.
A word is accounted for in one of three ways:

- it stands in the frame: the writer's signature, or a mail program's or a firm's notice (`frame`);
- it is plain courtesy, such as a greeting or thanks (`courtesy`);
- it is a word of the game (`dictionary`), and the orders depend on it.

Any other word is left out, and a move with a word left out needs a yes. `choosing` only finds the
likeliest orders, by any means. They are checked here, so a fault there can cost a mail but never a
move. Only the writer's own view of the game is used, so a reading can show no secret.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import groupby

from adjudicator.engine.game import Order
from adjudicator.engine.language import clauses, english, frame
from adjudicator.engine.language.choosing import Chooser, Fit, Fits
from adjudicator.engine.language.clauses import (
    CORRECTION,
    Clause,
    Mark,
    Passage,
    Said,
    parts_of,
    without_chat,
)
from adjudicator.engine.language.dictionary import Language, Meaning, Part
from adjudicator.engine.language.frame import Line, Writer
from adjudicator.engine.plans.orders import PlanWord

SHORTEST_WITH_STOP_WORD = 12  # words in a line that can be learnt, such as a firm's notice


class Certainty(Enum):
    FINAL = auto()
    """Every word is accounted for."""
    CHAT = auto()
    """The orders are exact, and what is left out has no piece, number, question or stop word."""
    GUESS = auto()
    """The orders can only be proposed."""
    UNREAD = auto()
    """The words speak of the game, and make no orders."""


@dataclass
class Reading:
    orders: Sequence[Order] = ()
    certainty: Certainty = Certainty.FINAL
    left_out: list[Clause] = field(default_factory=list)
    """The clauses with a word that is not accounted for."""
    places: list[int] = field(default_factory=list)
    """The lines that the orders come from."""
    frame: set[int] = field(default_factory=set)
    """The lines of the signature and of notices."""
    learnable: list[str] = field(default_factory=list)
    """The digests of left-out lines that a yes would make the writer's own greeting or closing."""

    @property
    def passages(self) -> list[Passage]:
        """The lines of free text from which something is left out."""
        return list(dict.fromkeys(clause.passage for clause in self.left_out))


def read(
    lines: Sequence[Line],
    language: Language,
    fit: Fits,
    writer: Writer,
    corrected: Sequence[Order] = (),
) -> Reading:
    """Return the best reading of the lines. They may be a correction of the `corrected` orders."""
    in_frame = frame.find(lines, language, writer)
    before: list[Said] = [*corrected, CORRECTION] if corrected else []
    for cut in clauses.cuts(lines, in_frame, language, writer, is_below_order=bool(corrected)):
        said = [*before, *cut]
        if (choice := Chooser(language, fit).best(said)).is_legal:
            break

    orders, of_game = tuple(choice.orders or ()), without_chat(said, language)
    is_exact = _is_only_reading(orders, of_game, language, fit)
    unused = {*_idle_values(orders, of_game, language)} if is_exact else choice.unused_words
    accounted_for = [one for one in choice.used if one.is_exact and one.words.isdisjoint(unused)]
    left_out = [one for one in said if isinstance(one, Clause) and one not in accounted_for]

    if choice.orders is None:
        certainty = Certainty.UNREAD
    elif not is_exact or any(one in of_game or not one.is_harmless for one in left_out):
        certainty = Certainty.GUESS
    elif left_out:
        certainty = Certainty.CHAT
    else:
        certainty = Certainty.FINAL

    places = {at for at, line in enumerate(lines) if line.orders and at not in in_frame}
    places |= {at for clause in choice.used for at in clause.passage.places}
    body = [*places, *(at for at, line in enumerate(lines) if line.is_command)]
    learnable = _learnable(left_out, range(min(body), max(body) + 1)) if body else []
    return Reading(orders, certainty, left_out, sorted(places), in_frame, learnable)


def _is_only_reading(
    orders: tuple[Order, ...], said: Sequence[Said], language: Language, fit: Fits
) -> bool:
    """Return whether the orders are what all the words of the game plainly mean, as they stand."""
    proper = tuple(one for one in said if isinstance(one, Order))
    loose = [one for one in said if isinstance(one, Clause)]
    if any(isinstance(one, Mark) for one in said):  # something is corrected or taken back
        return False
    if not loose:
        return orders == proper
    if not all(clause.is_exact for clause in loose):
        return False
    if any(isinstance(order, PlanWord) for order in proper):  # a plan must be spelt properly
        return False
    best = _best_meaning(parts_of(said), language)
    return best == Meaning(orders, is_sure=True) and _keeps(proper, orders, language, fit)


def _keeps(proper: Sequence[Order], orders: Sequence[Order], language: Language, fit: Fits) -> bool:
    """Return whether loose words only complete what is spelt properly, if that is legal alone."""
    if not proper or (fits := fit(proper)) is Fit.ILLEGAL:
        return True
    meaning = _best_meaning(proper, language)
    alone = set(meaning.orders if meaning else proper)
    return alone == set(orders) if fits is Fit.WHOLE else alone <= set(orders)


def _idle_values(
    orders: tuple[Order, ...], said: Sequence[Said], language: Language
) -> Iterator[str]:
    """Yield each name, number or piece for which another would give the same orders."""

    def means_the_same(parts: Sequence[Part]) -> bool:
        best = _best_meaning(parts, language)
        return best is not None and best.is_sure and best.orders == orders

    parts = parts_of(said)
    for place, part in enumerate(parts):
        if isinstance(part, Order):
            continue
        for at, token in enumerate(part):
            changed = [[*part[:at], one, *part[at + 1 :]] for one in language.others_like(token)]
            tries = ([*parts[:place], one, *parts[place + 1 :]] for one in changed)
            if changed and all(map(means_the_same, tries)):
                yield token.word


def _best_meaning(parts: Sequence[Part], language: Language) -> Meaning | None:
    return next((one for one in language.meanings(parts) if one.orders), None)


def _learnable(left_out: Sequence[Clause], body: range) -> list[str]:
    """Return the digests of the lines around the body that could never be about a move."""
    found = []
    for passage, group in groupby(left_out, key=lambda clause: clause.passage):
        is_short = len(passage.text.split()) < SHORTEST_WITH_STOP_WORD
        is_warning = is_short and (english.has_stop_word(passage.text) or "?" in passage.text)
        has_piece = any(clause.pieces for clause in group)
        if not (passage.places[0] in body or is_warning or has_piece or passage.text.isdecimal()):
            found.append(passage.digest)
    return found
