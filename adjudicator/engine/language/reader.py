"""Reads a mail, and says whether its move is final.

A move is final when every word of the mail is accounted for, and the words have one best reading.
A word is accounted for in one of three ways:

- it stands in the frame: the writer's signature, or a mail program's or a firm's notice (`frame`);
- it is plain courtesy, such as a greeting or thanks (`courtesy`);
- it is a word of the game (`dictionary`), in a clause that the reading uses (`choosing`).

Any other word is left out, and a move with a word left out needs a yes. Only the writer's own view
of the game is used, so a reading can show no secret.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import groupby

from adjudicator.engine.game import Order
from adjudicator.engine.language import clauses, english, frame
from adjudicator.engine.language.choosing import Chooser, Fits
from adjudicator.engine.language.clauses import CORRECTION, Clause, Said
from adjudicator.engine.language.dictionary import Language
from adjudicator.engine.language.frame import Line, Writer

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


def read(
    lines: Sequence[Line],
    language: Language,
    fit: Fits,
    writer: Writer,
    corrected: Sequence[Order] = (),
) -> Reading:
    """Return the best reading of the lines. They may be a correction of the `corrected` orders."""
    in_frame = frame.find(lines, language, writer)
    chooser = Chooser(language, fit)
    before: list[Said] = [*corrected, CORRECTION] if corrected else []
    for cut in clauses.cuts(lines, in_frame, language, writer, is_below_order=bool(corrected)):
        said = [*before, *cut]
        if (choice := chooser.best(said)).is_legal:
            break
    left_out = [one for one in said if isinstance(one, Clause) and not choice.accounts_for(one)]
    places = [at for at, line in enumerate(lines) if line.orders and at not in in_frame]
    places += [at for clause in choice.used for at in clause.passage.places]

    if choice.orders is None:
        certainty = Certainty.UNREAD
    elif not choice.is_sure or not all(clause.is_harmless for clause in left_out):
        certainty = Certainty.GUESS
    elif left_out:
        certainty = Certainty.CHAT
    else:
        certainty = Certainty.FINAL
    asking = [*places, *(at for at, line in enumerate(lines) if line.is_command)]
    learnable = _learnable(left_out, range(min(asking), max(asking) + 1)) if asking else []
    return Reading(choice.orders or (), certainty, left_out, sorted({*places}), in_frame, learnable)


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
