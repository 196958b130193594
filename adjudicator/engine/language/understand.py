"""Accounts for every word of a mail, and says how sure that makes the move.

The move is final only if all else is courtesy. Beside chat it can go ahead after a while. Anything
that may bear on it makes it a proposal, and where no reading is good there is none. Only the
writer's view is used, and the cost grows with the length of the mail.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from adjudicator.engine.game import Order
from adjudicator.engine.language import alternatives, courtesy
from adjudicator.engine.language.clause import ORDERS, Clause, Kind, pieces_of
from adjudicator.engine.language.interpreter import Interpreter, Meaning
from adjudicator.engine.language.passages import Line, Passage, passages
from adjudicator.engine.language.reader import Fit, Reader, Said
from adjudicator.engine.language.remarks import Remarks
from adjudicator.engine.language.sentence import LineReader

MOST_TOKENS = 80  # of free text that are read as orders

_DOUBTS = frozenset(Kind) - {
    Kind.COURTESY,
    Kind.NAME,
    Kind.CHAT,
    Kind.ORDER,
    Kind.LOOSE,
    Kind.PUT_OFF,
}
_UNDOING = frozenset((Kind.CORRECTION, Kind.RETRACTION))
_STOPS = frozenset((Kind.WITHHELD, Kind.CONDITION))


class Certainty(Enum):
    SURE = auto()
    CHAT = auto()
    DOUBT = auto()
    NONE = auto()


@dataclass
class Understood:
    """With `Certainty.NONE` nothing is to be done or proposed, and `question` may say what lacks.

    `chat` and `unread`, which caused doubt, are by the places of their lines. `places` are those of
    the lines that the orders come from. A mail `has_lead_in` if a condition stands above all else.
    """

    orders: Sequence[Order] = ()
    certainty: Certainty = Certainty.SURE
    chat: dict[int, str] = field(default_factory=dict)
    unread: dict[int, str] = field(default_factory=dict)
    places: list[int] = field(default_factory=list)
    signature: set[int] = field(default_factory=set)
    kinds: set[Kind] = field(default_factory=set)
    names_piece: bool = False
    has_lead_in: bool = False
    question: str = ""


def understand(
    lines: Sequence[Line],
    interpreter: Interpreter | None,
    fit: Callable[[Sequence[Order]], Fit],
    own: Collection[str],
    others: Collection[str],
) -> Understood:
    """`own` are the words of the writer's name, and `others` those of the other players'."""
    result, clauses = Understood(), LineReader(interpreter, own, others)
    text, signature = passages(lines, clauses)
    result.signature = set(signature)
    result.chat = {at: lines[at].text for at, is_sure in signature.items() if not is_sure}
    said = _said(lines, text, Remarks.beside(lines, text, clauses), result)
    kinds = result.kinds = {one.kind for one in said if isinstance(one, Clause)}
    proper = [one for one in said if isinstance(one, Order)]
    free = [one for one in said if isinstance(one, Clause) and one.tokens]
    result.names_piece = any(one.kind is Kind.ORDER or pieces_of(one.tokens) for one in free)
    result.orders, is_sure = proper, not kinds & _DOUBTS
    is_long = sum(len(one.tokens) for one in free) > MOST_TOKENS
    if is_long or (interpreter and free) or kinds & (ORDERS | _STOPS | _UNDOING):
        found = _best(Reader(interpreter, fit), said) if interpreter and not is_long else None
        if found is None:
            tokens = [token for one in free for token in one.tokens]
            result.question = interpreter.question(tokens) if interpreter else ""
            result.certainty = Certainty.NONE
            read = {at: lines[at].text for at in result.places if not lines[at].orders}
            result.unread = dict(sorted((read | result.unread).items()))
            return result
        result.orders, is_sure = found.orders, is_sure and found.is_sure
        # Proper lines that make a whole move are never changed without a yes.
        if is_sure and interpreter and proper and _spelt(proper) != _spelt(result.orders):
            alone = next(interpreter.meanings(proper), Meaning(tuple(proper))).orders
            its_fit, is_kept = fit(proper), set(alone) <= set(result.orders)
            if its_fit is Fit.WHOLE and _spelt(alone) == _spelt(result.orders):
                result.orders = proper
            else:
                is_sure = its_fit is Fit.ILLEGAL or (its_fit is Fit.PART and is_kept)
    put_off = {one.tokens[0].word for one in free if one.kind is Kind.PUT_OFF}
    is_sure &= put_off.isdisjoint(order.answers for order in result.orders)
    chatty = Certainty.CHAT if result.chat or kinds & {Kind.LOOSE, Kind.PUT_OFF} else Certainty.SURE
    result.certainty = chatty if is_sure else Certainty.DOUBT
    return result


def _spelt(orders: Sequence[Order]) -> list[str]:
    return sorted(map(str, orders))


def _best(reader: Reader, said: Sequence[Said]) -> Meaning | None:
    """An idle remark stops no proposal, and one that seems to be a change must change something."""

    def read(some: Sequence[Said]) -> Meaning | None:
        is_stopped = any(isinstance(one, Clause) and one.kind in _STOPS for one in some)
        return None if is_stopped else alternatives.best(reader, some)

    clauses = {at: one for at, one in enumerate(said) if isinstance(one, Clause)}
    idle = {at for at, one in clauses.items() if one.seems == "idle"}
    found = read(said)
    if idle and not (found and reader.is_legal(found.orders)):
        rest = read([one for at, one in enumerate(said) if at not in idle])
        if rest and reader.is_legal(rest.orders):
            found = Meaning(rest.orders, is_sure=False)
    if found and any(one.seems == "a change" for one in clauses.values()):
        first = min(
            at for at, one in clauses.items() if one.seems == "a change" or one.kind in _UNDOING
        )
        before = read([one for at, one in enumerate(said) if at < first or at not in clauses])
        return None if before and _spelt(before.orders) == _spelt(found.orders) else found
    return found


def _said(
    lines: Sequence[Line], text: Sequence[Passage], remarks: Remarks, result: Understood
) -> list[Said]:
    """Return all that was said, from the top, and note in `result` what became of each line."""
    said, ending_at = list[Said](), {one.places[-1]: one for one in text}
    for at, line in enumerate(lines):
        said += line.orders
        result.places += [at] * bool(line.orders)
        if (passage := ending_at.get(at)) is None:
            continue
        said += (found := [one for each in passage.sentences for one in remarks.weighed(each)])
        kinds = {clause.kind for clause in found}
        if kinds & ORDERS:
            result.places += passage.places
        result.has_lead_in |= Kind.CONDITION in kinds and not passage.is_below_order
        if kinds & _DOUBTS:
            result.unread[at] = passage.text
        elif kinds & ORDERS and Kind.CHAT in kinds:
            result.chat[at] = ", ".join(one.text for one in found if one.kind is Kind.CHAT)
        elif Kind.CHAT in kinds or (Kind.NAME in kinds and not _is_greeting(passage.text)):
            result.chat[at] = passage.text
    return said


def _is_greeting(text: str) -> bool:
    return bool(courtesy.GREETING.search(text.lower()) or courtesy.SIGN_OFF.search(text.lower()))
